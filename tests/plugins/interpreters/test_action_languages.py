"""NUMACK, MPML3D, PML and calls, which share their names, verbs and schedules."""

import re
import wave
from collections import Counter
from functools import cache, partial
from importlib import import_module

import numpy as np
import pytest

from ecakit_core import behavior as b
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError
from ecakit_core.feedback import BlockProgress, WarningFeedback
from ecakit_core.source import Context, Source
from ecakit_core.speech import Markup
from ecakit_registry import Registry
from performing import GESTICON, SHARED, needs_shared, perform

LANGUAGES = ("calls", "mpml3d", "numack", "pml")
PLUGINS = {name: import_module(f"ecakit_{name}").ecakit_interpreter() for name in LANGUAGES}
CONTEXT = Context(gestures=tuple(GESTICON), characters=("ada", "ben"), objects=("ball",))
TWO = "version = 1\n[characters.ada]\nposition = [-0.5, 0, 0]\n[characters.ben]\nposition = [0.5, 0, 0]\n"


def read(language, text, interpreter=None):
    script = (interpreter or PLUGINS[language].factory()).interpret(Source(text, "a.txt", "new", CONTEXT))
    assert read_bml(Source(write_bml(script.blocks))) == script.blocks
    return script


def behaviors(language, text):
    script = read(language, text)
    assert script.warnings == ()
    return [each for block in script.blocks for each in block.behaviors]


@pytest.fixture
def play(tmp_path):
    def play(text, **settings):
        (tmp_path / "script").write_text(text, encoding="utf-8")
        return perform(tmp_path / "script", fps=settings.pop("fps", 10), idle="none", **settings)

    return play


def action(kind, **properties):
    inside = "".join(f'<Property name="{name}">{value}</Property>' for name, value in properties.items())
    return f'<Action class="{kind}">{inside}</Action>'


def actions(content, schedule="", attributes='id="act"'):
    schedule = schedule and f"<schedule>{schedule}</schedule>"
    return f'<actions {attributes}><character refId="Ada">{content}</character>{schedule}</actions>'


def utterance(content):
    return f'<UTTERANCE SPEAKER="Ada" HEARER="Ben"><CHUNK><TREE-SPEC>{content}</TREE-SPEC></CHUNK></UTTERANCE>'


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ('Say("Hi")', "calls"),
        ('My script\nSay("Hi")\nWait(1)', "calls"),
        ('Say("Never closed', "calls"),
        ('Here it is:\n```python\nSay("Hi")\n```\nEnjoy!', "calls"),
        ('Say("A <bml> and a </b>")', "calls"),
        ('Say ("cheese") and smile.', "text"),
        ('Say("Hi") is how a call looks.', "text"),
        ("Wait (5 minutes)", "text"),
        ("Wait(ing) is hard.", "text"),
        ('print("Hi")', "text"),
        ('<bml><speech>\nSay("Hi")\n</speech></bml>', "bml"),
        ('<parallel><static slot="HandShape" value="BSfist"/></parallel>', "murml"),
        ("<utterance><specification>One chunk.</specification></utterance>", "murml"),
        (f"<!-- <bml> --><parallel>{action('wait', duration=1)}</parallel>", "mpml3d"),
        ("<utterance><chunk>Hi</chunk></utterance>", "numack"),
        ("<DEFINITIONS/>", "pml"),
    ],
)
def test_each_language_is_told_from_the_others(text, language):
    registry = Registry()
    assert registry.interpreter_for(Source(text)) is registry.interpreter(language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_letter_case_curly_quotes_and_fences_change_nothing(language):
    for name, text in PLUGINS[language].samples().items():
        if name.startswith("error"):
            continue
        clean = read(language, text)
        if language == "calls":
            spellings = [re.sub(r"\w+(?=[(=])", lambda word: word[0].upper(), text)]
        else:
            spellings = [re.sub(r"</?[\w-]+|\w+=", lambda word: word[0].swapcase(), text)]
            spellings.append(re.sub(r'(?i)(class|direction|bodypart|type)="\w+"', lambda m: m[0].swapcase(), text))
        for spelling in (*spellings, re.sub(r'"([^"]*)"', r"“\1”", text), f"Sure:\n```\n{text}\n```\nEnjoy!"):
            assert read(language, spelling) == clean


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("BowVeryPolite", b.Gesture(id="gesture", lexeme="bow")),
        ("BOWVERYPOLITE", b.Gesture(id="gesture", lexeme="bow")),
        ("anim_wave_left_02", b.Gesture(id="gesture", lexeme="wave", mode="LEFT_HAND")),
        (r"Make\_a\_left", b.Gesture(id="gesture", lexeme="turn_left")),
        ("Headnod", b.Head(id="head", lexeme="NOD")),
        ("Crying", b.FaceLexeme(id="face", lexeme="TEARS", amount=0.7)),
        ("i1", b.Gesture(id="gesture", lexeme="i1")),
    ],
)
def test_names_become_the_nearest(name, meant):
    assert behaviors("calls", f'Gesture("{name}")') == [meant]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("'That's it'", "That's it"),
        (r'"a \"b\" \\ c"', r'a "b" \ c'),
        ('"He said "no", and left"', 'He said "no", and left'),
        ("“A “b”, c”", "A “b”, c"),
        ('"1 < 2 & 3 > 2; ok (yes) # no"', "1 < 2 & 3 > 2; ok (yes) # no"),
        ('"two\n  lines&nbsp;here"', "two lines here"),
        ("\"__import__('os').getcwd()\"", "__import__('os').getcwd()"),
    ],
)
def test_the_words_of_a_call_stay_words(written, spoken):
    speech, _ = behaviors("calls", f'Say({written}) &\n Gesture("wave")')
    assert speech.text == spoken


def test_a_gesture_call_takes_parameters_or_an_object():
    size, grasp, mime, gaze, pointing = behaviors(
        "calls", 'Gesture(size("large")); Gesture(grab("Ball")); Gesture(grab(user)); Gesture(point(ball))'
    )
    assert (size.parameters, mime.lexeme, grasp.kind) == ((("size", "large"),), "grasp", "grasp")
    assert (grasp.target, gaze.target, pointing.target) == ("ball", "user", "ball")


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("calls", 'Wait(1)\nSay("a) & Gesture("wave")', "not closed"),
        ("calls", 'Wait(1)\nSay("a") Gesture("wave")', '"&" between calls'),
        ("calls", "Wait(1)\nWait(1,5)", "decimals with a point"),
        ("calls", "Wait(1)\nWait(nan)", "must be a number"),
        ("calls", 'Wait(1)\nSay(open("x"))', "not the call open"),
        ("calls", 'Wait(1)\nGesture("wave", hnad="left")', 'did you mean "hand"'),
        ("calls", 'Wait(1)\nSay("<emphasis>a")', "close each one"),
        ("calls", "Wait(1)\n" + "a(" * 2000, "too deeply"),
        ("mpml3d", f"<Task>\n{action('speak', txt='Hi')}</Task>", 'is "txt" meant'),
        ("mpml3d", f"<Task>\n{action('speek', text='Hi')}</Task>", 'did you mean "speak"'),
        (
            "mpml3d",
            f'{action("wait", duration=1)}\n<Task startOn="key">{action("wait", duration=1)}</Task>',
            "no event",
        ),
        ("numack", utterance("a\n<HEADNODD>b</HEADNODD>"), 'did you mean "HEADNOD"'),
        ("numack", utterance("a\n<GESTURE>b</GESTURE>"), "needs a MURML form"),
        ("pml", actions('\n<speak id="a">Hi</speak>', "<seq/>"), "not in the schedule"),
        ("pml", actions('<speak id="a">Hi</speak>', '\n<action refId="a" begin="1.5"/>'), "milliseconds"),
        ("pml", actions('\n<hide id="a"/>'), "only an object can <hide>"),
        ("pml", actions('\n<startIdleList refId="rest"/>'), "<definitions> first"),
        ("pml", '<message>\n<state refId="a" type="started"/></message>', "only informs"),
        ("pml", '<definitions><character id="a">\n<voice refId="Zork16"/></character></definitions>', "keeps its own"),
    ],
)
def test_what_is_left_out_has_a_warning_with_its_line(language, text, cause):
    (warning,) = read(language, text).warnings
    assert (warning.location.line, cause in warning.message) == (2, True), warning


def test_a_source_with_nothing_usable_is_an_error():
    with pytest.raises(InputError, match=r'a\.txt:1: .*did you mean "Say"'):
        read("calls", 'Sey("Hi")')


def test_an_emotion_lasts_for_the_words_and_lines_take_turns(play):
    take = play('ShowEmotion("Smile") & Say("This sentence is a good deal longer than a smile.")\nSay("Next.")')
    end = take.syncs("speech", "block1")["end"]
    assert take.warnings == []
    assert take.weight("mouthSmileLeft")[take.at(end)] > 0.4
    assert take.syncs("speech", "block1_2")["start"] >= end


def test_a_sequence_waits_for_the_longest_part_and_survives_an_unknown_gesture(play):
    together = f"<Parallel>{action('speak', text='One.')}{action('wait', duration=1.5)}</Parallel>"
    take = play(f"<Sequential>{together}{action('gesture', type='Zzz')}{action('speak', text='Two.')}</Sequential>")
    assert [warning.id for warning in take.warnings] == ["block1:gesture"]
    assert take.syncs("speech_2")["start"] == pytest.approx(1.5)


def test_characters_take_turns_within_a_script_and_after_it(play, tmp_path):
    (tmp_path / "two.toml").write_text(TWO)
    ada = '<character refId="Ada"><speak id="a">One.</speak><speak id="c">Three.</speak></character>'
    ben = '<character refId="Ben"><speak id="b">Two.</speak></character>'
    order = '<schedule><seq><action refId="a"/><action refId="b"/><action refId="c" begin="200"/></seq></schedule>'
    scripts = "".join(f'<actions id="{name}">{ada}{ben}{order}</actions>' for name in ("x", "y"))
    take = play(scripts, scene=tmp_path / "two.toml")
    assert take.warnings == []
    reached = 0
    for name in "xy":
        for behavior, block, gap in (("a", "ada", 0), ("b", "ben", 0), ("c", "ada_2", 0.2)):
            times = take.syncs(behavior, f"{name}_{block}")
            assert times["start"] == pytest.approx(reached + gap, abs=1e-3)
            reached = times["end"]
        assert dict(take.block(name))["end"] == pytest.approx(reached, abs=1e-3)


def test_numack_tags_go_with_the_words_that_they_enclose():
    speech, gaze, gesture = behaviors(
        "numack",
        utterance("""<GAZE DIRECTION="AWAY_FROM_HEARER">Is it</GAZE> <INTONATION_TONE ENDTONE="H-H%"><SYNC>
        <INTONATION_ACCENT>very big</INTONATION_ACCENT><GESTURE_LEFT NAME="big-building"/></SYNC></INTONATION_TONE>"""),
    )
    offsets = {mark.id: mark.offset for mark in speech.marks}
    words = [speech.text[slice(*(offsets[tie.ref.sync] for tie in each.ties))] for each in (gaze, gesture)]
    assert words == ["Is it", "very big"]
    assert (gaze.target, gaze.offset_angle > 0, gesture.lexeme, gesture.mode) == ("ben", True, "big", "LEFT_HAND")
    assert speech.markup == (Markup("emphasis", 6, 14), Markup("prosody", 11, 14, (("pitch", "+25%"),)))


def test_definitions_serve_later_files_and_an_idle_list_runs_until_it_is_stopped():
    player = PLUGINS["pml"].factory()
    definitions = """<definitions><character id="Ada"><voice refId="Mike16"/>
      <multiPoses id="m1" src="anims\\Wave.wrl" dur="2500"/>
      <idlePoses id="rest"><multiPoses refId="m1"/><multiPoses refId="yawn"/></idlePoses></character></definitions>"""
    assert read("pml", definitions, player).warnings == ()
    _, idle = read("pml", actions('<startIdleList refId="rest"/>'), player).blocks
    assert [each.lexeme for each in idle.behaviors] == ["wave", "yawn"]
    later = actions('<animate><multiPoses refId="m1"/></animate><speak>Hi</speak><stopIdleList/>')
    (block,) = read("pml", later, player).blocks
    gesture, speech, _ = block.behaviors
    assert (gesture.lexeme, gesture.ties[-1].ref.offset, speech.voice) == ("wave", 2.5, "en-us male")
    assert block.interrupts == (idle.id,)


def test_commands_start_held_actions_and_stop_them():
    player = PLUGINS["pml"].factory()
    held = read("pml", actions("<speak>Hi</speak>", attributes='id="act" start="false"'), player)
    assert (held.blocks[0].behaviors, len(held.warnings)) == ((), 1)
    command = '<message><command type="{}" refId="act"/></message>'
    assert read("pml", command.format("start"), player).blocks[0].behaviors[0].text == "Hi"
    assert read("pml", command.format("stop"), player).blocks[0].interrupts == ("act",)


def test_feedback_as_state_messages():
    events = (BlockProgress("a<", "start", 0), BlockProgress("a", "end", 1), WarningFeedback("a:b", "X", "no"))
    reply = partial(Registry().interpreter("pml").factory().reply, Source("<actions/>"))
    states = [re.search(r'refId="(.*)" type="(\w+)"', line).groups() for event in events for line in reply(event)]
    assert states == [("a&lt;", "started"), ("a", "finished"), ("a:b", "failed")]
    assert reply(WarningFeedback("a", "X", "only an attribute")) is None


def test_complexion_shows_in_turn_and_the_last_one_stays(play):
    skins = "".join(f'<complexion id="{name}" refId="{name}" intensity="1"/>' for name in ("red", "pale", "crying"))
    order = '<seq><action refId="red" dur="1500"/><action refId="pale" dur="1500"/><action refId="crying"/></seq>'
    take = play(actions(skins, order))
    shown = [[take.weight(name)[take.at(time)] for name in ("blush", "pallor", "tears")] for time in (0.7, 2.2, 9)]
    np.testing.assert_allclose(shown, np.eye(3), atol=0.02)


def test_the_lips_follow_a_phoneme_list(play, tmp_path):
    with wave.open(str(tmp_path / "hum.wav"), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes((8000 * np.sin(np.arange(19200) / 10)).astype("<i2").tobytes())
    phonemes = "".join(f'<phoneme refId="{label}" dur="400"/>' for label in ("a", "m", "a"))
    take = play(actions(f'<speak id="s"><audio src="hum.wav">{phonemes}</audio></speak>'))
    assert take.warnings == []
    assert [take.weight("viseme_PP")[take.at(time)] > 0.5 for time in (0.2, 0.6, 1.0)] == [False, True, False]


@cache
def figures():
    thesis = (SHARED / "papers" / "ecat-thesis.txt").read_text(encoding="utf-8")
    greetings = thesis[thesis.index("*Example input:*") :]
    found = dict(zip(("mpml3d", "bml", "murml"), greetings.split("```")[1::2], strict=False))
    # The page ends in the middle of this figure, and its open tags are closed there.
    first, _, second, *_ = thesis[thesis.index("<UTTERANCE HEARER") :].split("```")
    return found | {
        "calls": re.search(r"-Say.*", greetings)[0],
        "4": re.search(r"-Say.*?(?=Figure 4)", thesis, re.DOTALL)[0],
        "10": re.search(r"<Task .*?</Task>", thesis, re.DOTALL)[0],
        "34": first[: first.index("</dynamicElement>")] + second,
    }


@needs_shared
@pytest.mark.parametrize("form", ["bml", "mpml3d", "calls", "murml"])
def test_every_form_of_the_greeting_speaks_and_waves(play, form):
    take = play(figures()[form])
    words = [each.text for each in take.feedback if hasattr(each, "index")]
    assert words == ["Hello", "my", "name", "is", "John"]
    assert (take.place("r_wrist")[:, 1] - take.place("r_elbow")[:, 1]).max() > 0.15


@needs_shared
@pytest.mark.parametrize("figure", ["10", "34"])
def test_the_other_figures_play_as_a_person_moves(play, figure):
    take = play(figures()[figure], fps=60)
    assert (take.warnings, take.faults()) == ([], [])
    assert "stroke" in take.syncs("gesture")


@needs_shared
def test_every_call_of_the_thesis_is_read():
    kinds = Counter(each.kind for each in behaviors("calls", figures()["4"]))
    assert kinds == {"speech": 7, "gesture": 3, "faceLexeme": 2, "head": 1, "posture": 1, "gazeShift": 1, "grasp": 1}
