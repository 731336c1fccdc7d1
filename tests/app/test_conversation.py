"""Text that is spoken as it arrives, and the states of a conversation."""

import re
from itertools import pairwise

import numpy as np
import pytest

import ecakit
from ecakit_core.feedback import BlockProgress, Prediction, WordProgress
from ecakit_core.speech import SpeechRequest
from ecakit_registry import Registry
from performing import Take, bml, needs_shared

ANSWER = (
    "Of course, I can explain that. The *first* step is very simple, and it takes only a minute. "
    "Then you add a huge amount of water, and you wait until everything boils."
)


class Scene:
    """A realizer that keeps its steps."""

    def __init__(self, fps=15, **settings):
        self.realizer = ecakit.Realizer(**{"avatar": "mannequin", "tts": "espeak", "seed": 1} | settings)
        self.fps, self.steps = fps, []
        self.camera = self.realizer.stage.camera.position

    def run(self, seconds):
        self.steps += [self.realizer.step(1 / self.fps) for _ in range(round(seconds * self.fps))]

    def write(self, stream, text, rate=15):
        for token in re.findall(r"\s*\S{1,4}", text):
            stream.push(token)
            self.run(1 / rate)

    def finish(self):
        self.run(0.1)
        while self.realizer.busy:
            self.run(0.1)

    def take(self):
        return Take(self.steps, self.realizer.stage.characters[0].skeleton)

    def heard(self, kind):
        return [message for step in self.steps for message in step.feedback if isinstance(message, kind)]

    def words(self):
        return [word.text for word in self.heard(WordProgress)]


@pytest.fixture
def scenes():
    made = []
    yield lambda **settings: made.append(Scene(**settings)) or made[-1]
    for scene in made:
        scene.realizer.close()


@pytest.fixture
def scene(scenes):
    return scenes()


def nods(take):
    """When the head sets out down by more than it sways."""
    fast = np.diff(take.pitch("skullbase")) / np.diff(take.times) > 12
    times = take.times[1:][fast]
    return times[np.diff(times, prepend=-9) > 1]


def test_speech_starts_at_the_first_clause_and_goes_on_without_gaps(scene):
    with scene.realizer.text_stream() as stream:
        scene.write(stream, ANSWER)
    assert not stream.done
    scene.finish()
    take = scene.take()
    spans = [take.syncs("s1", block) for block in stream.blocks]
    assert spans[0]["start"] < 0.8 and len(spans) >= 3
    assert all(-1e-6 < after["start"] - before["end"] < 0.5 for before, after in pairwise(spans))
    assert stream.spoken == ANSWER.replace("*", "") and stream.done and not stream.cancelled and not take.warnings


def test_the_hand_stays_up_from_one_piece_to_the_next(scene):
    with scene.realizer.text_stream() as stream:
        scene.write(stream, "Look [beat] here, [beat] and there. [beat] Then [beat] stop.")
    scene.finish()
    take = scene.take()
    strokes = [m.global_time for m in take.feedback if getattr(m, "sync", "") == "stroke" and m.behavior[0] == "g"]
    lift = np.max([take.place(f"{side}_wrist")[:, 1] - take.place(f"{side}_wrist")[0, 1] for side in "lr"], 0)
    assert len(stream.blocks) == 3 and len(strokes) >= 3
    assert lift[take.during(strokes[0], strokes[-1])].min() > 0.08 and not take.warnings


def test_what_is_spoken_does_not_depend_on_the_tokens(scenes):
    text = "Dr. Smith [nod] paid $1,234.50, *really* 😀. See https://example.com/a.b now.\n```\nx = 1. Y\n```\nBye."
    halves = [chr(unit) for unit in np.frombuffer(text.encode("utf-16-le"), "<u2")]
    results = []
    for tokens in ([text], halves):
        scene = scenes(fps=10)
        with scene.realizer.text_stream() as stream:
            for token in tokens:
                stream.push(token)
        scene.finish()
        results.append((stream.spoken, scene.heard(WordProgress), scene.take().rotations.tobytes()))
    assert results[0] == results[1]
    assert "Dr. Smith paid $1,234.50, really" in results[0][0] and not re.search(r"nod|\*|x = 1", results[0][0])


def test_a_slow_model_is_spoken_by_the_clause_and_a_stalled_one_by_the_word(scene):
    stream = scene.realizer.text_stream()
    scene.write(stream, "Yes. If it rains, we stay in the extra")
    assert len(stream.blocks) == 2
    scene.run(5)
    assert stream.spoken == "Yes. If it rains, we stay in the" and not scene.realizer.busy and not stream.done
    stream.push("ordinary house.")
    scene.run(5)
    assert stream.spoken.endswith("in the extraordinary house.")


def test_a_model_that_trickles_is_not_spoken_word_by_word(scenes):
    scene = scenes(fps=10)
    stream = scene.realizer.text_stream()
    scene.write(stream, "we can go to the sea if you like it", rate=1)
    assert 2 <= len(stream.blocks) <= 3 and stream.spoken.startswith("we can go")


@pytest.mark.parametrize("way", ["cancel", "block", "all", "replace"])
def test_after_an_interruption_late_tokens_are_not_spoken(scene, way):
    realizer = scene.realizer
    stream = realizer.text_stream()
    stream.push("One two three four five six seven eight. Nine ten. Eleven")
    while len(scene.words()) < 3:
        scene.run(1 / 15)
    {
        "cancel": stream.cancel,
        "block": lambda: realizer.interrupt(stream.blocks[0]),
        "all": realizer.interrupt,
        "replace": lambda: realizer.submit(bml('<wait id="w" duration="0.1"/>', composition="REPLACE")),
    }[way]()
    stream.push(" twelve. Thirteen. ")
    stream.close()
    scene.run(1.5)
    assert (stream.spoken, stream.cancelled, stream.done) == ("One two three", True, True)
    assert len(scene.words()) == 3 and not realizer.busy
    for block in stream.blocks:
        assert [sync for sync, _ in scene.take().block(block)] == ["start", "end"]
    with realizer.text_stream() as second:
        second.push("Bob.")
    scene.finish()
    take = scene.take()
    speech = take.syncs("s1", second.blocks[0])
    assert second.spoken == "Bob." and take.weight("viseme_PP")[take.during(speech["start"], speech["end"])].max() > 0.5


def test_a_paused_stream_waits_and_goes_on(scene):
    stream = scene.realizer.text_stream()
    stream.push("One two three. Four")
    scene.run(0.4)
    scene.realizer.pause()
    heard = len(scene.words())
    scene.write(stream, " five. Six.")
    stream.close()
    scene.run(2)
    assert len(scene.words()) == heard
    scene.realizer.resume()
    scene.finish()
    assert stream.spoken == "One two three. Four five. Six." and not scene.take().warnings


def test_a_script_between_two_pieces_costs_no_words(scene):
    with scene.realizer.text_stream() as stream:
        stream.push("One two. Three")
        scene.realizer.submit("Excuse me.")
        stream.push(" <3 four.")
    scene.finish()
    assert [word.strip(".") for word in scene.words()][:5] == ["One", "two", "Excuse", "me", "Three"]
    assert not scene.take().warnings


def test_misuse_is_explained(scene):
    realizer = scene.realizer
    with pytest.raises(ecakit.EcakitError, match='did you mean "listening"'):
        realizer.set_state("listenin")
    with pytest.raises(ecakit.EcakitError, match="nobody"):
        realizer.text_stream("nobody")
    with realizer.text_stream() as stream:
        with pytest.raises(ecakit.EcakitError, match="already has a text stream"):
            realizer.text_stream()
        with pytest.raises(ecakit.EcakitError, match="not NoneType"):
            stream.push(None)
        stream.push(" \n")
    assert stream.done and not stream.blocks
    with pytest.raises(ecakit.EcakitError, match="closed"):
        stream.push("more")


def test_a_listener_looks_at_the_user_and_nods_at_irregular_times_unannounced(scenes):
    scene = scenes(fps=10)
    scene.realizer.set_state("listening")
    for _ in range(40):
        scene.run(1)
        assert not scene.realizer.busy
    take = scene.take()
    assert 0.75 < (take.eye_miss(scene.camera) < 4).mean() < 1
    assert len(nods(take)) >= 5 and np.diff(nods(take)).std() > 0.4
    assert take.weight("mouthSmileLeft").max() > 0.15 and not take.feedback


def test_a_listener_nods_at_the_pauses_that_it_is_told_of(scenes):
    scene, pauses = scenes(fps=10), []
    scene.realizer.set_state("listening")
    for seconds in (2.5, 4, 3, 4.5, 3.5, 3):
        scene.realizer.hear(talking=True)
        scene.run(seconds)
        scene.realizer.hear(talking=False)
        pauses.append(scene.realizer.time)
        scene.run(1)
    scene.run(10)
    times = nods(scene.take())
    assert len(times) >= 4 and all(any(0 < time - pause < 0.9 for pause in pauses) for time in times)


def test_a_thinker_looks_away_then_answers_at_once_and_listens(scenes):
    scene = scenes(fps=10)
    scene.realizer.set_state("thinking")
    scene.run(6.5)
    take = scene.take()
    assert (take.eye_miss(scene.camera)[take.during(0.6, 6.5)] > 10).mean() > 0.95
    at_chin = take.place("r_wrist")[:, 1] > take.place("vt6")[:, 1]
    assert at_chin[-1] and not at_chin[take.during(0, 2.5)].any()
    assert np.abs(take.yaw("skullbase")[-5:]).max() < 6
    script = '<speech id="s"><text>Yes.</text></speech><gaze id="e" target="user"/><gesture id="g" lexeme="beat"/>'
    scene.realizer.submit(bml(script, composition="APPEND"))
    scene.run(14)
    take = scene.take()
    assert [message.global_start for message in scene.heard(Prediction)] == [pytest.approx(6.5)]
    assert {message.block for message in scene.heard(BlockProgress)} == {"b"} and not take.warnings
    assert (take.eye_miss(scene.camera)[take.during(10, 20)] < 4).mean() > 0.75 and nods(take)[-1] > 10


def test_a_script_has_the_gaze_while_the_listener_goes_on_smiling(scenes):
    scene = scenes(fps=10)
    scene.realizer.set_state("listening")
    scene.run(1)
    scene.realizer.submit(bml('<gazeShift id="e" target="1 1.5 2"/>'))
    scene.run(14)
    take = scene.take()
    assert take.eye_miss((1, 1.5, 2))[take.during(2, 15)].max() < 4 and len(nods(take)) and not take.warnings


def test_a_speaker_of_streamed_sound_glances_away_only_in_a_conversation(scenes):
    voice = Registry().tts("espeak").factory()
    spoken, misses = voice.synthesize(SpeechRequest(ANSWER.replace("*", ""))).sound, []
    voice.close()
    for state in ("idle", "listening"):
        scene = scenes(fps=10)
        scene.realizer.set_state(state)
        with scene.realizer.stream(spoken.rate) as sound:
            sound.push(spoken.samples[: 5 * spoken.rate])
        scene.run(5)
        misses.append(scene.take().eye_miss(scene.camera).max())
    assert misses[0] < 4 and misses[1] > 8


def test_the_seed_decides_and_idle_none_is_still(scenes):
    takes = []
    for settings in ({"seed": 1}, {"seed": 1}, {"seed": 2}, {"idle": "none"}):
        scene = scenes(fps=10, **settings)
        scene.realizer.set_state("thinking")
        scene.run(6)
        takes.append(scene.take().rotations)
    assert np.array_equal(takes[0], takes[1]) and np.abs(takes[0] - takes[2]).max() > 0.1
    assert not np.ptp(takes[3], axis=0).any()


@needs_shared
def test_a_whole_exchange_moves_as_a_person_can(scenes):
    scene = scenes(fps=60)
    for state, seconds in (("listening", 3), ("thinking", 6)):
        scene.realizer.set_state(state)
        scene.run(seconds)
    scene.write(scene.realizer.text_stream(), ANSWER, rate=10)
    scene.realizer.interrupt()
    scene.run(2)
    assert scene.take().faults() == []
