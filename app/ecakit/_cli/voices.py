"""`ecakit voices`."""

import sys
from json import dumps
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._cli.columns import aligned


def voices(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]...", hidden=True)] = None,
    tts: Annotated[str | None, typer.Option(metavar="NAME", help="Only this engine's voices.")] = None,
    json: options.Json = False,
) -> None:
    """List the voices of the speech engines, the most natural first.

    WORDS are a language, a gender, an age or part of a name: ecakit voices de female
    """
    from ecakit._speech.listing import find_voices

    found = find_voices(words or (), tts, lambda message: print(message, file=sys.stderr))
    fields = [
        {"name": voice.name, "engine": engine, "language": voice.language, "gender": voice.gender, "age": voice.age}
        for engine, voice in found
    ]
    if json:
        print(dumps(fields, indent=2))
    else:
        rows = [[value or "" for value in each.values()] for each in fields]
        print(aligned([("NAME", "ENGINE", "LANGUAGE", "GENDER", "AGE"), *rows]))
