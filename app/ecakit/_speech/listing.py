"""Looking voices up by words."""

from collections.abc import Callable, Sequence
from contextlib import closing

from ecakit._speech.cache import SpeechCache
from ecakit._speech.casting import Casting
from ecakit._speech.wishes import Wish
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.speech import Voice
from ecakit_registry import Registry


def find_voices(words: Sequence[str], tts: str | None, notify: Callable[[str], None]) -> list[tuple[str, Voice]]:
    """The voices that every word fits, each with its engine. Raises `InputError` if words are given and none does."""
    offered: dict[str, Sequence[Voice]] = {}
    with closing(Casting(Registry(), tts, SpeechCache(), notify)) as casting:
        for engine in casting.engines:
            try:
                offered[engine.name] = engine.list_voices()
            except SpeechError as error:
                if len(casting.engines) == 1:
                    raise
                notify(f"{engine.name} cannot list its voices: {error}")
    wanted = " ".join(words).replace(",", " ").replace(":", " ").lower().split()
    everyone = [voice for voices in offered.values() for voice in voices]
    # A short word that is no voice's language, such as "amy", is part of a name.
    wishes = {word: wish for word in wanted if (wish := Wish.parse(word, ())).described}
    wishes = {word: wish for word, wish in wishes.items() if not wish.language or any(map(wish.fits, everyone))}
    found = [
        (engine, voice)
        for engine, voices in offered.items()
        for voice in voices
        if all(wishes[w].fits(voice) if w in wishes else w == engine or w in voice.name.lower() for w in wanted)
    ]
    if wanted and not found:
        raise InputError(unknown("voice", " ".join(words), (voice.name for voice in everyone)))
    return found
