"""Several characters: who looks at whom, and who nods."""

import numpy as np
import pytest

from ecakit_core.speech import SpeechRequest
from ecakit_registry import Registry
from onlooking import arms_down, onsets, states, watch
from performing import needs_shared

TEXT = (
    "First we go left, past the old mill. Then there is a bridge, a narrow one. Cross it, and keep to the path. "
    "After a while, you will see a church. The house is behind it, on the right."
)
CAMERA = (0, 1.5, 5)
GROUP = f"""
[camera]
position = {list(CAMERA)}
[characters.ada]
position = [-0.7, 0, 0]
facing = 70
[characters.bea]
position = [0.7, 0, 0]
facing = -40
[characters.cat]
position = [0.1, 0, -1.1]
"""


def says(who, more="", text=TEXT):
    return f'<bml id="{who}" characterId="{who}"><speech id="s"><text>{text}</text></speech>{more}</bml>'


def looking(take, other):
    eyes = (other.place("l_eyeball_joint") + other.place("r_eyeball_joint")) / 2
    return take.eye_miss(eyes) < 5


def nods(take):
    """Quick dips of the head that the eyes do not go along with."""
    dipping = np.diff(take.pitch("skullbase")) / np.diff(take.times) > 15
    steady = np.convolve(np.abs(np.diff(take.pitch("l_eyeball_joint"))) > 3, np.ones(21), "same") == 0
    return take.times[onsets(dipping & steady)]


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    (scene := tmp_path_factory.mktemp("group") / "scene.toml").write_text(GROUP)
    return scene


@pytest.fixture(scope="module")
def talk(group):
    return watch(19, 30, [(1, says("ada"))], scene=group)


def test_listeners_look_at_the_speaker_with_breaks_and_then_let_go(talk):
    end = talk["ada"].syncs("s")["end"]
    for name in ("bea", "cat"):
        looks = looking(talk[name], talk["ada"])
        assert not looks[talk[name].during(0, 1)].any()
        assert 0.7 < looks[talk[name].during(2, end)].mean() < 0.99
        assert not looks[talk[name].during(end + 4, end + 4.5)].any()
        assert arms_down(talk[name]).all()


def test_listeners_nod_while_it_is_said_each_in_its_own_way(talk):
    first, second = nods(talk["bea"]), nods(talk["cat"])
    for times in (first, second):
        assert len(times) >= 3
        assert 1 < times.min() < times.max() < talk["ada"].syncs("s")["end"] + 2
    assert np.mean(np.abs(first[:, None] - second).min(1) < 0.05) < 0.5


def test_a_speaker_looks_at_those_whom_it_faces(talk):
    speaking = talk["ada"].during(2, talk["ada"].syncs("s")["end"])
    assert 0.55 < (looking(talk["ada"], talk["bea"]) | looking(talk["ada"], talk["cat"]))[speaking].mean() < 0.99


@needs_shared
def test_a_conversation_is_within_human_limits(talk):
    assert [take.faults() for take in talk.values()] == [[], [], []]


def test_a_speaker_who_faces_the_camera_looks_at_it_and_only_a_few_of_a_crowd_listen(tmp_path):
    row = "".join(f"[characters.c{n}]\nposition = [{(n + 1) // 2 * 0.6 * (-1) ** n}, 0, 0]\n" for n in range(12))
    (tmp_path / "row.toml").write_text(f"[camera]\nposition = {list(CAMERA)}\n{row}")
    takes = watch(3, 5, [(0, says("c0", text="Good evening to you all."))], scene=tmp_path / "row.toml")
    speaker = takes.pop("c0")
    assert speaker.eye_miss(CAMERA).max() < 2
    assert [name for name, take in takes.items() if looking(take, speaker).any()] == [f"c{n}" for n in range(1, 7)]


def test_scripted_gaze_wins(group):
    shift = '<bml id="b" characterId="bea"><gazeShift id="g" target="camera" start="2"/></bml>'
    glance = '<bml id="c" characterId="cat"><gaze id="g" target="camera" start="1" relax="5"/></bml>'
    own = says("ada", '<gaze id="g" target="camera" start="0" relax="s:end"/>')
    takes = watch(9, 20, [(0, own), (1, shift), (1, glance)], scene=group)
    for name, start, end in (("ada", 1, 9), ("bea", 3.3, 9), ("cat", 2.3, 6)):
        assert takes[name].eye_miss(CAMERA)[takes[name].during(start, end)].max() < 2
    assert looking(takes["cat"], takes["ada"])[takes["cat"].during(7, 9)].any()
    assert not (nods(takes["bea"]) > 4.5).any()


def test_streamed_speech_is_listened_to(group):
    tts = Registry().tts("espeak").factory()
    sound = tts.synthesize(SpeechRequest("Go left. Then right. Cross the bridge. Keep on. There it is.")).sound
    tts.close()

    def speak(realizer):
        with realizer.stream(character="ada", rate=sound.rate) as stream:
            stream.push(sound.samples)

    takes = watch(sound.duration + 1, 30, [(0, speak)], scene=group)
    assert looking(takes["bea"], takes["ada"])[30:].mean() > 0.6
    assert len(nods(takes["bea"])) + len(nods(takes["cat"])) >= 2


def test_listening_can_be_turned_off(group):
    take = watch(5, 5, [(0, says("ada"))], scene=group, idle="none,accents=1")
    assert not np.ptp(take["bea"].rotations, axis=0).any()
    assert np.ptp(take["ada"].pitch("skullbase")) > 2


def test_speech_and_someone_walking_up_end_the_wait(tmp_path):
    (tmp_path / "rules.toml").write_text('calm = 3\n[states.cross]\npose = "ARMS_CROSSED"\nseconds = 99\nweight = 9999')
    pair = '[characters.ada]\nwaiting = "rules.toml"\n[characters.bea]\nposition = [2, 0, 3]\nfacing = 200'
    (tmp_path / "scene.toml").write_text(pair)
    walk = '<bml id="w" characterId="bea"><locomotion id="l" target="ada"/></bml>'
    takes = watch(32, 5, [(8, says("bea", text="Hello.")), (24, walk)], scene=tmp_path / "scene.toml")
    ada, arrived = takes["ada"], takes["bea"].syncs("l")["end"]
    assert states(ada)["arms crossed"][[ada.at(8), ada.at(24)]].all()
    assert arms_down(ada)[[ada.at(9.5), ada.at(arrived)]].all()
    assert looking(ada, takes["bea"])[ada.at(arrived)]


def test_a_character_in_a_state_of_conversation_does_not_fidget(tmp_path):
    (tmp_path / "rules.toml").write_text('calm = 0\n[states.cross]\npose = "ARMS_CROSSED"\nweight = 9999')
    (tmp_path / "scene.toml").write_text('[characters.ada]\nwaiting = "rules.toml"')
    take = watch(25, 4, [(0, lambda realizer: realizer.set_state("listening"))], scene=tmp_path / "scene.toml")["ada"]
    assert arms_down(take).all()


def test_an_answer_is_addressed_to_the_one_who_asked(group):
    talk = watch(9, 15, [(0, says("bea", text="Which way is it?")), (2.5, says("cat"))], scene=group)
    answering = talk["cat"].during(3.5, 9)
    assert looking(talk["cat"], talk["bea"])[answering].mean() > 0.6
    assert not looking(talk["cat"], talk["ada"])[answering].any()


def test_a_look_stays_on_the_eyes_of_one_who_shifts_weight(tmp_path):
    (scene := tmp_path / "pair.toml").write_text(
        "[characters.ada]\n[characters.bea]\nposition = [0, 0, 1]\nfacing = 180"
    )
    script = '<bml id="b" characterId="ada"><gazeShift id="g" target="bea"/></bml>'
    talk = watch(70, 4, [(0, script)], scene=scene, idle="none,weight=1")
    eyes = (talk["bea"].place("l_eyeball_joint") + talk["bea"].place("r_eyeball_joint")) / 2
    assert np.ptp(eyes[:, 0]) > 0.06
    assert talk["ada"].eye_miss(eyes)[4:].max() < 2
