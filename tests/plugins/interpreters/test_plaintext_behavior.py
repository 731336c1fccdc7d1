"""What plain text is given to do, as it is read and as it is played."""

import json
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

import ecakit
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit_core.behavior import Speech
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_registry import Registry

FIXTURES = Path(__file__).parents[2] / "fixtures"
PARAGRAPHS = tomllib.loads((FIXTURES / "paragraphs.toml").read_text(encoding="utf-8"))
REGISTRY = Registry()
SCENE = """
[characters.ada]
position = [-0.5, 0, 0]
facing = 25
[characters.bob]
position = [0.5, 0, 0]
facing = -25
[objects.door]
position = [-1.5, 1.1, 1]
[objects.red_ball]
position = [0.8, 1.1, 1]
[objects.window]
position = [0, 1.5, -3]
[objects.cup]
position = [-0.7, 1.2, 0]
"""


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "scene.toml"
    path.write_text(SCENE)
    return path


def reader(**settings):
    return ScriptReader(REGISTRY, Settings(interpreter="text", **settings))


def spoken(script):
    return " ".join(each.text for block in script.blocks for each in block.behaviors if isinstance(each, Speech))


def done(script, *kinds):
    """Each behavior's name, with the word that it is tied to."""
    found = []
    for block in script.blocks:
        speeches = [each for each in block.behaviors if isinstance(each, Speech)]
        words = {mark.id: each.text[mark.offset :].split()[0] for each in speeches for mark in each.marks}
        for each in block.behaviors:
            if each.kind in kinds or (not kinds and each.kind != "speech"):
                name = getattr(each, "lexeme", None) or each.target
                found.append((name, words.get(each.ties[0].ref.sync) if each.ties else None))
    return found


def played(text, tmp_path, **settings):
    plan = tmp_path / "plan.json"
    assert ecakit.render(text, tmp_path / "out.vtt", plan=plan, tts="espeak", **settings) == []
    blocks = json.loads(plan.read_text())["blocks"]
    return [each | {"who": block["character"]} for block in blocks for each in block["behaviors"]]


def times(behaviors, prefix, sync):
    return sorted(each["syncs"][sync] for each in behaviors if each["id"].startswith(prefix))


@pytest.mark.parametrize("style", PARAGRAPHS)
def test_a_paragraph_gets_a_stroke_every_few_seconds_and_is_not_held_up(style, tmp_path):
    behaviors = played(PARAGRAPHS[style], tmp_path)
    strokes, starts, ends = (
        times(behaviors, "gesture", "stroke"),
        *(times(behaviors, "s1", s) for s in ("start", "end")),
    )
    assert all(1.5 <= later - earlier <= 4 for earlier, later in pairwise(strokes))
    assert strokes[0] < 4 and ends[-1] - strokes[-1] < 4
    assert starts[0] == 0 and all(0 < start - end < 0.7 for end, start in zip(ends, starts[1:], strict=False))


def test_a_seed_repeats_the_choices_and_no_gesture_follows_itself():
    text = " ".join(PARAGRAPHS.values()) + " It is big." * 12
    scripts = [reader(seed=seed).read(text) for seed in (0, 0, 1)]
    assert scripts[0] == scripts[1] != scripts[2]
    assert all(a != b for script in scripts for (a, _), (b, _) in pairwise(done(script, "gesture")))
    assert read_bml(Source(write_bml(scripts[0].blocks))) == scripts[0].blocks
    assert len(scripts[0].blocks[0].behaviors[0].text) < 120


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At the fountain you must turn left.", ("turn_left", "left.")),
        ("The shop has exactly three floors.", ("count_3", "three")),
        ("The tower is really very tall.", ("height", "tall.")),
        ("That would not be wise.", ("SHAKE", "not")),
        ("Das ist leider nicht möglich.", ("SHAKE", "nicht")),
        ("Yes, that works.", ("NOD", None)),
        ("Is it?", ("RAISE_BROWS", None)),
        ("Please close the old door.", ("door", "door.")),
        ("Somebody has lost a ball.", ("red_ball", "ball.")),
        ("Somebody opened the window.", ("behind", "window.")),
    ],
)
def test_words_call_for_their_behaviors(text, expected, scene):
    assert expected in done(reader(scene=scene).read(text), "gesture", "pointing", "head", "faceLexeme")


def test_what_is_denied_is_not_shown():
    assert not {"big", "size"} & {name for name, _ in done(reader().read("The room is not very big."))}


@pytest.mark.parametrize(
    ("text", "voice"),
    [
        ("冰川是一条流动得非常缓慢的河流。雪落在高处，它的重量把下面的雪压成了冰。", "zh"),
        ("こおりの かわは ゆっくりと うごいています。やまにふったゆきが、ながいじかんをかけてこおりになります。", "ja"),
        ("Jäätikkö liikkuu vain muutaman metrin vuodessa. Lumi painaa vanhemmat kerrokset yhteen.", "fi"),
    ],
)
def test_other_languages_get_beats_gaze_and_head_movement(text, voice, tmp_path):
    behaviors = played(text, tmp_path, voice=voice)
    strokes = times(behaviors, "gesture", "stroke")
    assert len(strokes) >= 2 and all(1.2 < later - earlier < 5 for earlier, later in pairwise(strokes))
    assert times(behaviors, "gaze", "start") and times(behaviors, "head", "start")


def test_density_and_mood():
    text = PARAGRAPHS["legal"]
    counts = [len(done(reader(density=density).read(text), "gesture")) for density in (0.5, 1, 2)]
    assert 0 < counts[0] < counts[1] < counts[2]
    assert done(reader(density=0).read(text)) == []
    assert "SADNESS" in dict(done(reader(mood="sad").read(text)))
    with pytest.raises(InputError, match='did you mean "happy"'):
        reader(mood="hapy").read(text)


@pytest.mark.parametrize(
    ("text", "said", "expected"),
    [
        (
            "[wave] Hello! It is *over there* [point door] 🙂",
            "Hello! It is over there",
            [("wave", "Hello!"), ("JOY", "there"), ("door", "there")],
        ),
        ("Hi [wave]. Next", "Hi. Next", [("wave", "Hi.")]),
        ("Good job! 👍🏽 Next 🦄👨‍👩‍👧", "Good job! Next", [("thumbs_up", "job!")]),
        ("*waves* Hi (nods) there", "Hi there", [("wave", "Hi"), ("NOD", "there")]),
        ("[Shakes head slowly] No [look at the red ball] way", "No way", [("SHAKE", "No"), ("red_ball", "way")]),
        ("She *smiles*, and the *waves* are high.", "She smiles, and the waves are high.", []),
        ("See [1], a[i], 2*3*4 and snake_case_name.", "See [1], a[i], 2*3*4 and snake_case_name.", []),
        ("# Title\n- **one**\n- [two](http://a.org/b)\n\n`x` \\[wave\\]", "Title. one. two. x [wave]", []),
        ("<think>\nhm\n</think>\n```\nHello\n```", "Hello", []),
        ("Note: this stays.", "Note: this stays.", []),
        ("你好[wave]，世界。", "你好，世界。", [("wave", "你好，世界。")]),
    ],
)
def test_tags_and_markdown(text, said, expected, scene):
    script = reader(scene=scene, density=0).read(text)
    assert (spoken(script), done(script), script.warnings) == (said, expected, ())


def test_what_is_left_out_is_warned_of_at_its_line(scene):
    script = reader(scene=scene).read("[wafe] One.\nTwo [point dor].\n```python\nx = 1\n```\n*adjusts glasses* Three.")
    assert spoken(script) == "One. Two. Three."
    assert [warning.location.line for warning in script.warnings] == [1, 2, 3, 6]
    assert 'mean "wave"' in script.warnings[0].message and 'mean "door"' in script.warnings[1].message


def test_a_tag_is_on_its_word_and_a_pause_is_heard(tmp_path):
    behaviors = played("[wave] Hello, it is a huge [pause 1] and very old [shrug] house.", tmp_path)
    words = {word["text"]: word for word in behaviors[0]["words"]}
    for name in "Hello", "house":
        assert min(abs(time - words[name]["start"]) for time in times(behaviors, "gesture", "stroke")) < 0.01
    assert words["and"]["start"] - words["huge"]["end"] > 0.9


def test_a_dialogue_takes_turns(scene, tmp_path):
    text = "Ada: Is the cup by the window?\n**Bob:** No, it is not.\nNote: I moved it.\nada (smiling): Thank you."
    speeches = [each for each in played(text, tmp_path, scene=scene) if each["id"] == "s1"]
    assert [each["who"] for each in speeches] == ["ada", "bob", "ada"]
    assert all(0 < b["syncs"]["start"] - a["syncs"]["end"] < 1 for a, b in pairwise(speeches))
    assert "Note" in [word["text"] for word in speeches[1]["words"]]


def test_a_text_in_pieces_keeps_its_rhythm_whoever_reads_it():
    pieces = PARAGRAPHS["story"].replace(", ", ",|").replace(". ", ".|").split("|")
    steady = reader()
    scripts = [steady.read(piece, before=pieces[:n]) for n, piece in enumerate(pieces)]
    names = [name for script in scripts for name, _ in done(script, "gesture")]
    assert 5 <= len(names) <= 9 and all(a != b for a, b in pairwise(names))
    assert reader().read(pieces[-1], before=pieces[:-1]).blocks[0].behaviors == scripts[-1].blocks[0].behaviors
    assert spoken(steady.read("x = 1\n```\nDone.", before=["Here:\n```python\n"])) == "Done."


def test_the_users_rules_add_to_ours_and_replace_them():
    own = reader(rules=(FIXTURES / "rules.toml",), mood="host")
    assert {("rise", "rocket"), ("point_up", "rocket")} & set(done(own.read("We watched the rocket leave.")))
    assert "wave" not in dict(done(own.read("Hello!")))
    assert {"bow", "rise"} <= set(dict(done(own.read("*doffs* Off we go 🚀"))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[rules.a]\nwords = "x"\ngesture = "wafe"', ':3: no tag "wafe"; did you mean "wave"'),
        ('[rules.a]\nwrods = "x"', ':2: .*did you mean "words"'),
        ('[rules.a]\nface = "smile"', ":1: .*needs words"),
        ("[moods.a]\nextent = 9", ":2: extent must be from"),
        ("version = 2", ":1: these rules are version 2"),
    ],
)
def test_a_fault_in_rules_has_its_line(text, message, tmp_path):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        reader(rules=(tmp_path / "r.toml",)).read("Hello")


def test_an_automatic_gesture_gives_way_without_a_warning():
    with ecakit.Realizer(avatar="mannequin") as realizer:
        realizer.submit("Let me explain how this works, and why the big wheel turns.")
        realizer.step(0.2)
        realizer.submit('<bml><gesture id="g" lexeme="clap"/></bml>')
        said = [message.to_xml() for message in realizer.step(20).feedback]
    assert any(":g:stroke" in message for message in said)
    assert not any("warningFeedback" in message for message in said)
