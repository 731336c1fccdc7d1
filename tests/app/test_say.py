"""`ecakit say`, and the prompt for language models."""

import json

import pytest
import typer
from typer.testing import CliRunner

from ecakit._cli.say import say
from ecakit._prompt import prompt_for
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit_core.errors import InputError
from ecakit_registry import Registry

SCENE = "[characters.ada]\n[characters.bob]\nposition = [1, 0, 0]\n[objects.door]\nposition = [-1, 1, 1]\n"


def test_say_writes_a_file(tmp_path):
    app = typer.Typer()
    app.command()(say)
    captions, plan = tmp_path / "out.vtt", tmp_path / "plan.json"
    words = ["[wave] Hello,", "<b>there</b> 🙂"]
    result = CliRunner().invoke(app, [*words, "-o", str(captions), "--plan", str(plan), "--tts", "espeak", "--strict"])
    assert result.exit_code == 0, result.output
    assert "Hello," in captions.read_text() and "wave" not in captions.read_text() and "wave" in plan.read_text()


DEEDS = {
    "walk": "locomotion",
    "take": "grasp",
    "put": "put",
    "give": "put",
    "sit": "postureShift",
    "stand": "postureShift",
}


def test_everything_that_the_prompt_teaches_is_understood(tmp_path):
    (scene := tmp_path / "scene.toml").write_text(SCENE + "\n[objects.table]\nposition = [1, 0.4, 0]\n")
    reader, prompt = ScriptReader(Registry(), Settings(scene=scene, density=0)), prompt_for(scene=scene)
    fields = prompt.schema["properties"]["parts"]["items"]["properties"]
    assert fields["speaker"]["enum"] == ["ada", "bob"] and "door" in fields["target"]["enum"]
    for field in "gesture", "target", "face":
        for value in fields[field]["enum"][1:]:
            part = {
                "speaker": "bob",
                "text": "Here.",
                "gesture": "none",
                "target": "none",
                "face": "none",
                field: value,
            }
            if value in DEEDS:
                part |= {"target": "door", "to": {"give": "ada", "put": "table"}.get(value, "none")}
            script = reader.read(f"```json\n{json.dumps({'parts': [part]})}\n```")
            (block,) = script.blocks
            speech, first, *_ = sorted(block.behaviors, key=lambda each: each.kind != "speech")
            assert (block.character, speech.text, script.warnings) == ("bob", "Here.", ()) and value in prompt.text
            assert value not in DEEDS or DEEDS[value] in [each.kind for each in block.behaviors]
            assert field != "gesture" or value in ("point", "look", *DEEDS) or first.lexeme.lower() == value
    example = next(line for line in prompt.text.split("\n") if line.startswith("Example: "))
    assert [each.kind for each in reader.read(example).blocks[0].behaviors[1:]] == ["gesture", "faceLexeme", "pointing"]
    assert len(prompt_for(brief=True).text) < len(prompt.text) / 4


def test_an_answer_that_was_cut_short_is_not_read_aloud():
    with pytest.raises(InputError, match="cut short"):
        ScriptReader(Registry(), Settings()).read('{"parts": [{"text": "Hel')
