"""Hours of use leave nothing behind, and a long queue costs no more for each block than a short one."""

import gc
import math
from collections import Counter

import pytest

from ecakit import Realizer
from ecakit_core.feedback import BlockProgress, Prediction
from ecakit_core.rig import FACE_INDEX

SCENE = """
[characters.ada]
position = [-0.7, 0, 0]
[characters.ben]
position = [0.7, 0, 0]
[objects.ball]
position = [0, 1.2, 2]
"""


@pytest.fixture
def realizer(tmp_path):
    (tmp_path / "two.toml").write_text(SCENE)
    with Realizer(tts="espeak", avatar="mannequin", scene=tmp_path / "two.toml", seed=1) as realizer:
        yield realizer


def play(realizer):
    feedback = [*realizer.step(0.5).feedback]
    while realizer.busy:
        feedback += realizer.step(2).feedback
    return feedback


def converse(realizer, rounds):
    for _ in range(rounds):
        realizer.set_state("listening", "ben")
        realizer.submit('<bml><speech><text>Look.</text></speech><gaze target="ben"/></bml>', "ada")
        realizer.submit('<bml><gesture lexeme="beat"/><head lexeme="NOD"/></bml>', "ada")
        play(realizer)
        with realizer.text_stream("ben") as stream:
            stream.push("That is a ball.")
        realizer.step(0.4)
        realizer.interrupt(character="ben")
        for x in (1, 0):
            realizer.move_object("ball", (x, 1.2, 2), 0.5)
            play(realizer)
        realizer.set_state("idle", "ben")
        realizer.step(3)


def retained():
    gc.collect()
    return Counter(type(each).__name__ for each in gc.get_objects() if "ecakit" in str(type(each).__module__))


def test_a_conversation_leaves_no_objects_behind(realizer):
    converse(realizer, 18)  # By now the text reader remembers as many texts as it will.
    before = retained()
    converse(realizer, rounds := 30)
    # Waiting characters still find new fidgets, whose few phases are kept.
    assert {name: count for name, count in (retained() - before).items() if count >= rounds and name != "Phase"} == {}


def queue_up(realizer, count):
    script = '<bml composition="APPEND"><wait duration="1"/></bml>' * count
    return realizer.submit(script, "ada")


def test_interrupting_a_queue_block_by_block_does_not_predict_the_rest_each_time(realizer):
    blocks = queue_up(realizer, 100)
    realizer.step(0)
    for block in blocks[:60]:
        realizer.interrupt(block)
    predictions = [each for each in realizer.step(0.01).feedback if isinstance(each, Prediction)]
    assert len(predictions) < 5 * len(blocks)
    starts = {each.block: each.global_start for each in predictions}
    assert [starts[block] for block in blocks[60:]] == pytest.approx(list(range(40)))
    ends = {each.block: each for each in play(realizer) if isinstance(each, BlockProgress) and each.sync == "end"}
    assert [ends[block].global_time for block in blocks[60:]] == pytest.approx(list(range(1, 41)))


def test_a_request_just_after_an_interruption_finds_the_whole_queue_scheduled(realizer):
    blocks = queue_up(realizer, 30)
    realizer.interrupt(blocks[0])
    (last,) = queue_up(realizer, 1)
    feedback = [each for each in realizer.step(0).feedback if each.block == last]
    assert [each.global_start for each in feedback] == pytest.approx([29])


def test_a_walk_at_the_end_of_many_moves_goes_to_where_the_last_leaves_its_target(realizer):
    move = '<bml composition="APPEND"><object target="ball" position="{} 1.2 2" start="0" end="1"/></bml>'
    walk = '<bml composition="APPEND"><locomotion target="ball"/></bml>'
    realizer.submit("".join(move.format(-n / 10) for n in range(31)) + walk, "ada")
    play(realizer)
    x, _, z = realizer.step(0).frames[0].root
    assert math.dist((x, z), (-3, 2)) < 0.7


def test_every_behavior_of_a_long_block_shows_on_time(realizer):
    starts = range(10, 300, 35)
    face = '<faceLexeme lexeme="OPEN_MOUTH" amount="1" start="{}" end="{}"/>'
    realizer.submit(f"<bml>{''.join(face.format(start, start + 4) for start in starts)}</bml>", "ada")
    for start in starts:
        before, during = (realizer.step(time - realizer.time).frames[0].face for time in (start - 1, start + 2))
        assert during[FACE_INDEX["jawOpen"]] > before[FACE_INDEX["jawOpen"]] + 0.3
