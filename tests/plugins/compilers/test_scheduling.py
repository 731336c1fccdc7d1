"""Sync references, constraints and what happens when they cannot hold."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from performing import bml, perform

SPEECH = '<speech id="s"{}><text><sync id="a"/>Put the <sync id="b"/>big one over <sync id="c"/>there.</text></speech>'
FREE, AT_ZERO = SPEECH.format(""), SPEECH.format(' start="0"')
STROKED = ["start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"]


def schedule(script, **more):
    return perform(script, fps=4, **more)


def only_warning(take):
    (warning,) = take.warnings
    return warning


def test_untimed_behaviors_start_together():
    take = schedule(FREE + '<head id="h" lexeme="NOD"/><gesture id="g" lexeme="BEAT"/>')
    assert [take.syncs(name)["start"] for name in "shg"] == [0, 0, 0]
    assert list(take.syncs("g")) == list(take.syncs("h")) == STROKED
    assert list(take.syncs("s")) == ["start", "a", "b", "c", "end"]


def test_speech_waits_for_a_preparation():
    take = schedule(FREE + '<gesture id="g" lexeme="wave" stroke="s:a"/>')
    assert take.syncs("g")["start"] == 0
    assert take.syncs("s")["a"] == approx(take.syncs("g")["stroke"])
    assert take.syncs("s")["start"] > 0.5


def test_a_tie_works_both_ways():
    take = schedule('<head id="h" lexeme="NOD" start="s:b-2" end="s:b"/>' + FREE)
    assert (take.syncs("h")["start"], take.syncs("h")["end"], take.syncs("s")["b"]) == approx((0, 2, 2))


def test_extra_time_goes_into_the_hold():
    natural = schedule('<pointing id="p" target="bluebox"/>').syncs("p")
    long = schedule('<pointing id="p" target="bluebox" start="0" end="9"/>').syncs("p")
    assert long["stroke"] < 1.4 * natural["stroke"]
    assert long["relax"] - long["strokeEnd"] > 6


def test_the_second_stroke_can_be_referred_to():
    take = schedule('<head id="h" lexeme="NOD" repetition="3"/><wait id="w" start="h:stroke:2"/>')
    assert take.syncs("h")["stroke"] < take.syncs("w")["start"] < take.syncs("h")["strokeEnd"]
    assert list(take.syncs("h")) == STROKED


def test_wait_and_the_blocks_own_end():
    take = schedule('<wait id="w" duration="3.5"/><gaze id="z" target="bluebox" start="1" end="bml:end"/>')
    assert take.syncs("z")["end"] == approx(take.block()[1][1])
    assert take.syncs("w")["end"] == approx(3.5)


@pytest.mark.parametrize(("kind", "ref", "sync"), [("after", "h:start", "c"), ("before", "h:end", "a")])
def test_before_and_after(kind, ref, sync):
    rule = f'<constraint><{kind} ref="s:{sync}"><sync ref="{ref}"/></{kind}></constraint>'
    take = schedule(FREE + '<head id="h" lexeme="NOD"/>' + rule)
    assert take.syncs("h")[ref[2:]] == approx(take.syncs("s")[sync])
    assert not take.warnings


def test_a_reference_into_another_block():
    take = schedule(bml(FREE, "one"), later=[(0.25, bml('<wait id="w" start="one:s:c+0.5"/>', "two"))])
    assert take.syncs("w")["start"] == approx(take.syncs("s")["c"] + 0.5)


@pytest.mark.parametrize(
    ("behavior", "kind", "cause"),
    [
        ('<gesture id="x" lexeme="wafe"/>', "CANNOT_CREATE_BEHAVIOR", 'no gesture "wafe"; did you mean "wave"?'),
        ('<head id="x" lexeme="NOB"/>', "CANNOT_CREATE_BEHAVIOR", 'did you mean "NOD"?'),
        ('<faceLexeme id="x" lexeme="RAISE_BROW"/>', "CANNOT_CREATE_BEHAVIOR", 'did you mean "RAISE_BROWS"?'),
        ('<faceFacs id="x" au="99"/>', "CANNOT_CREATE_BEHAVIOR", "no action unit 99"),
        ('<gaze id="x" target="bluebx"/>', "NO_SUCH_TARGET", 'no target "bluebx"; did you mean "bluebox"?'),
        ('<pointing id="x" target="1 2"/>', "NO_SUCH_TARGET", "not three numbers"),
        ('<pointing id="x" target="nan 1 1"/>', "NO_SUCH_TARGET", "no target"),
        ('<put id="x" target="bluebox"/>', "CANNOT_CREATE_BEHAVIOR", "in no hand"),
        ('<locomotion id="x" target="greenbox"/>', "NO_SUCH_TARGET", "greenbox"),
        ('<head id="x" lexeme="NOD" start="ss:end"/>', "IMPOSSIBLE_TO_SCHEDULE", 'no behavior "ss"; did you mean "s"?'),
        ('<head id="x" lexeme="NOD" start="s:ned"/>', "IMPOSSIBLE_TO_SCHEDULE", 'no sync point "ned"'),
        ('<head id="x" lexeme="NOD" start="old:s:end"/>', "IMPOSSIBLE_TO_SCHEDULE", 'no earlier block "old"'),
        ('<gesture id="x" lexeme="wave" stroke="s:a"/>', "IMPOSSIBLE_TO_SCHEDULE", 'stroke="s:a" misses by 0.'),
        ('<head id="x" lexeme="NOD" start="x:end"/>', "IMPOSSIBLE_TO_SCHEDULE", "timing cycle"),
        ('<speech id="x"><text>Me too.</text></speech>', "IMPOSSIBLE_TO_SCHEDULE", 'same time as "s"'),
    ],
)
def test_what_cannot_be_done_is_named_and_the_rest_plays(behavior, kind, cause, tmp_path):
    (file := tmp_path / "mine.bml").write_text(bml(f"\n{AT_ZERO}\n{behavior}"))
    take = schedule(file)
    warning = only_warning(take)
    assert (warning.id, warning.type) == ("b:x", kind)
    assert str(warning).startswith(f"{file}:3: ")
    assert cause in warning.message
    assert "end" in take.syncs("s")
    assert not take.syncs("x")


def test_a_cycle_names_its_members():
    waits = [("one", "three"), ("two", "one"), ("three", "two")]
    take = schedule("\n".join(f'<head id="{a}" lexeme="NOD" start="{b}:end"/>' for a, b in waits))
    assert "timing cycle: three waits for two waits for one waits for three" in only_warning(take).message
    assert only_warning(take).location.line == 3
    assert take.syncs("two")["start"] == approx(take.syncs("one")["end"])


def test_speech_loses_its_timing_but_never_its_words():
    take = schedule(SPEECH.format(' start="1" end="1.2"'))
    assert "ignored" in only_warning(take).message
    assert take.syncs("s")["start"] == 1
    assert take.syncs("s")["end"] > 2


def test_a_behavior_tied_to_a_lost_one_still_plays():
    take = schedule('<gesture id="g" lexeme="nothing"/><head id="h" lexeme="NOD" start="g:stroke"/>')
    assert only_warning(take).id == "b:g"
    assert list(take.syncs("h")) == STROKED


@pytest.mark.parametrize(
    "required",
    [
        '<gesture id="g" lexeme="nothing"/>',
        '<constraint><synchronize><sync ref="s:a"/><sync ref="s:c"/></synchronize></constraint>',
        '<posture id="p" seat="sofa"><stance type="LYING"/></posture>',
    ],
)
def test_a_required_failure_drops_the_block(required):
    take = schedule(f"{FREE}<required>{required}</required>")
    assert take.feedback == [only_warning(take)]
    assert "whole block" in take.warnings[0].message


def test_what_is_required_wins_a_conflict():
    take = schedule('<gaze id="x" target="bluebox"/><required><gaze id="z" target="redball"/></required>')
    assert only_warning(take).id == "b:x"
    assert take.syncs("z")


def test_a_gesture_takes_the_free_hand_or_is_left_out():
    busy = '<gesture id="g" lexeme="wave" mode="RIGHT_HAND"/>'
    take = perform('<gesture id="x" lexeme="stop"/>' + busy)
    assert not take.warnings
    assert take.place("l_wrist")[take.at(take.syncs("x")["stroke"]), 1] > 1.15
    take = schedule(busy + '<gesture id="x" lexeme="stop" mode="RIGHT_HAND"/>')
    assert 'the right arm is busy with "g"' in only_warning(take).message


def test_an_untimed_hold_gives_way_to_the_next_look():
    take = schedule('<gaze id="one" target="bluebox"/><gaze id="two" target="redball" start="1"/>')
    assert not take.warnings
    assert take.syncs("one")["relax"] == approx(1)


KINDS = ['head lexeme="NOD"', 'gesture lexeme="BEAT"', 'faceLexeme lexeme="joy"', 'gaze target="redball"', "wait"]
TIE = st.tuples(
    st.sampled_from(["start", "end"]), st.integers(-1, 4), st.sampled_from(["start", "end"]), st.integers(-4, 8)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(KINDS), st.lists(TIE, max_size=2, unique_by=lambda t: t[0])), max_size=5))
def test_every_behavior_keeps_its_ties_or_has_a_warning(behaviors):
    def ref(other, sync, halves):
        return f"{abs(halves) / 2}" if other < 0 else f"x{other}:{sync}{halves / 2:+}"

    take = schedule(
        "".join(
            f'<{kind} id="x{n}" ' + " ".join(f'{own}="{ref(*rest)}"' for own, *rest in ties) + "/>"
            for n, (kind, ties) in enumerate(behaviors)
        )
    )
    assert [sync for sync, _ in take.block()] == ["start", "end"]
    for n, (_, ties) in enumerate(behaviors):
        times = take.syncs(f"x{n}")
        assert bool(times) != any(warning.id == f"b:x{n}" for warning in take.warnings)
        assert list(times.values()) == approx(sorted(times.values()))
        for own, other, sync, halves in ties if times else ():
            assert times[own] >= 0
            if other < 0:
                assert times[own] == approx(abs(halves) / 2)
            elif take.syncs(f"x{other}"):
                assert times[own] == approx(take.syncs(f"x{other}")[sync] + halves / 2)
