"""Python's live interface, in real time. No test depends on how long anything takes."""

import asyncio
from collections import Counter

import numpy as np
import pytest

import ecakit
from ecakit_core.feedback import BlockProgress, WordProgress
from ecakit_core.rig import FACE_INDEX
from ecakit_motor._compiler import Motor

TEXT = "One two " + "three four five " * 100
LONG = f'<bml><speech id="s"><text>{TEXT}</text></speech></bml>'
NOD = '<bml id="nod"><head id="h" lexeme="NOD" start="0" end="0.4"/></bml>'


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def told(steps, kind):
    return [message for step in steps for message in step.feedback if isinstance(message, kind)]


def cues(steps):
    return [cue for step in steps for cue in step.frames[0].audio]


def assert_one_start_and_end(steps):
    counts = Counter((message.block, message.sync) for message in told(steps, BlockProgress))
    assert counts == {(block, sync): 1 for block, _ in counts for sync in ("start", "end")}


def test_a_sentence_is_awaited_to_the_end_of_its_sound(with_live):
    async def story(live, steps):
        heard = live.feedback()
        result = await live.say("Hello, there.")
        (cue,) = cues(steps)
        assert steps[-1].time >= result.blocks[0].start + cue.sound.duration - 1e-6
        return result, heard

    async def rest(heard):
        return [message async for message in heard]

    (result, heard), steps = with_live(story, tts="espeak")
    assert (result.status, result.spoken, result.warnings) == ("DONE", "Hello, there.", ())
    assert max(step.frames[0].face[FACE_INDEX["viseme_O"]] for step in steps) > 0.2
    assert [step.time for step in steps] == [tick / 60 for tick in range(len(steps))]
    assert asyncio.run(rest(heard)) == told(steps, object)


def test_interrupting_cancelling_and_closing_all_answer_and_silence(with_live):
    async def story(live, steps):
        async def speaking():
            steps.clear()
            task = asyncio.create_task(live.say(LONG))
            await until(lambda: len(told(steps, WordProgress)) > 1)
            return task

        task, before = await speaking(), len(steps)
        live.interrupt()
        result = await task
        assert [cue.stop for cue in steps[before].frames[0].audio] == [True]
        assert (result.status, result.spoken) == ("INTERRUPTED", TEXT[: told(steps, WordProgress)[-1].end])

        (await speaking()).cancel()
        await until(lambda: cues(steps)[-1].stop)
        task = await speaking()
        (cue,) = live.snapshot()[0].audio
        assert cue.sound and cue.offset > 0
        return live, task

    (live, task), steps = with_live(story)
    assert task.result().status == "INTERRUPTED" and cues(steps)[-1].stop
    assert_one_start_and_end(steps)
    with pytest.raises(ecakit.EcakitError, match="closed"):
        live.interrupt()


def test_slow_speech_holds_up_no_frame_gesture_or_urgent_block(with_live, whim):
    async def story(live, steps):
        (slow,) = await live.submit("Slow to come.")
        (queued,) = await live.submit("Never made.")
        assert (await live.say(NOD)).status == "DONE"
        assert (await live.say("Fire!", priority=1)).spoken == "Fire!"
        live.interrupt()
        assert [(await each).status for each in (slow, queued)] == ["REVOKED", "REVOKED"]
        assert (await live.say("After all.")).spoken == "After all."
        whim.go_on.set()
        await asyncio.sleep(0.1)

    _, steps = with_live(story)
    assert len(cues(steps)) == 2 and "Never made." not in [request.text for request in whim.asked]
    assert_one_start_and_end(steps)


def test_what_cannot_be_performed_fails_and_the_next_works(with_live, monkeypatch):
    async def story(live, steps):
        crashed = await live.say("Crash.")
        assert crashed.status == "FAILED" and "ZeroDivisionError" in crashed.warnings[0].message
        assert "may last 600 s" in (await live.say("Endless.")).warnings[0].message
        refused = await live.say('<bml><required><gesture id="g" lexeme="wafe"/></required></bml>')
        assert refused.status == "FAILED" and 'did you mean "wave"' in refused.warnings[0].message

        (held,) = await live.submit('<bml id="b"><wait id="w" duration="99"/></bml>')
        with pytest.raises(ecakit.EcakitError, match="has not ended yet"):
            await live.submit('<bml id="b"/>')
        assert (
            await live.say('<bml id="b" composition="REPLACE"><wait id="w" duration="0.1"/></bml>')
        ).status == "DONE"
        assert held.outcome.status == "INTERRUPTED"

        (doomed,) = await live.submit(LONG)
        await doomed.started()
        with monkeypatch.context() as patch:
            patch.setattr(Motor, "frames", lambda self: patch.undo() or 1 / 0)
            assert (await doomed).status == "FAILED"
        assert (await live.say("Back again.")).status == "DONE"

        (last,) = await live.submit(LONG)
        monkeypatch.setattr(Motor, "advance", lambda self, time: 1 / 0)
        assert (await last).status == "FAILED"
        with pytest.raises(ecakit.EcakitError, match="the compiler failed"):
            await live.wait_closed()
        assert (await live.command({"do": "submit", "script": "Hi."}))["kind"] == "error"

    _, steps = with_live(story)
    assert_one_start_and_end([ecakit.Step(0, (), [m for m in told(steps, BlockProgress) if m.block != "b"])])


def test_tokens_are_spoken_as_they_come_and_an_interruption_stops_their_source(with_live):
    closed = []

    async def story(live, steps):
        async def tokens(*more, endless=False):
            try:
                for token in ("Well", ", that", " is true.", " And "):
                    yield token
                await until(lambda: told(steps, WordProgress))  # It must begin before the text has ended.
                for token in more:
                    yield token
                await asyncio.sleep(999 * endless)
            finally:
                closed.append(endless)

        result = await live.say(tokens("so", " on."))
        assert (result.status, result.spoken) == ("DONE", "Well, that is true. And so on.")

        steps.clear()
        task = asyncio.create_task(live.say(tokens(endless=True)))
        await until(lambda: told(steps, WordProgress))
        live.interrupt()
        assert (await task).status == "INTERRUPTED"
        await until(lambda: len(closed) == 2)

        steps.clear()
        task = asyncio.create_task(live.say(tokens(endless=True)))
        await until(lambda: told(steps, WordProgress))
        task.cancel()
        with pytest.raises(ecakit.EcakitError, match="must be text"):
            await live.say(tokens(5))
        assert (await live.say(tokens("fine."))).status == "DONE"

    with_live(story)


def test_sound_is_spoken_whole_and_can_be_cut(with_live):
    sound = (9000 * np.sin(np.arange(4000) / 5) * np.hanning(4000)).astype(np.int16)

    async def story(live, steps):
        async def pieces():
            data = sound.tobytes()
            for at in range(0, len(data), 333):
                yield data[at : at + 333]

        assert (await live.say_audio(pieces(), 8000)).status == "DONE"
        await until(lambda: sum(len(cue.sound.samples) for cue in cues(steps)) >= len(sound))
        assert np.array_equal(np.concatenate([cue.sound.samples for cue in cues(steps)]), sound)
        starts = [step.time - cue.offset for step in steps for cue in step.frames[0].audio]
        assert np.allclose(np.diff(starts), [cue.sound.duration for cue in cues(steps)[:-1]])

        steps.clear()
        task = asyncio.create_task(live.say_audio(np.tile(sound, 400), 8000))
        await until(lambda: cues(steps))
        live.interrupt()
        steps.clear()
        assert (await task).status == "INTERRUPTED"
        await asyncio.sleep(0.2)
        assert all(cue.stop for cue in cues(steps)) and not live.snapshot()[0].audio

    with_live(story)


def test_blocks_are_controlled_from_python(with_live):
    script = """<bml id="p" xmlns:bmla="http://www.asap-project.org/bmla" bmla:preplan="true">
      <speech id="s"><text>Ready now.</text></speech><wait id="w" start="0" end="99"/></bml>"""

    async def story(live, steps):
        (handle,) = await live.submit(script)
        live.set_state("listening")
        live.hear(True)
        live.hold(face={"jawOpen": 0.9})
        await until(lambda: steps[-1].frames[0].face[FACE_INDEX["jawOpen"]] > 0.8)
        live.hold()
        assert not told(steps, BlockProgress)
        live.activate("p")
        await handle.started()
        live.pause()
        live.resume("p")
        await live.amend('<bml id="p"><head id="h" lexeme="NOD" start="60"/></bml>')
        live.anticipate("clap", "one", live.time + 9)
        live.interrupt("p", "h")
        live.retime("p", "w", "end", end := live.time + 0.6)
        outcome = await handle
        assert (outcome.status, outcome.spoken, outcome.end) == ("DONE", "Ready now.", pytest.approx(end))
        with pytest.raises(ecakit.EcakitError, match='block "q"'):
            live.activate("q")

    with_live(story)


def test_a_translator_gets_every_frame(with_live, capfd, monkeypatch):
    monkeypatch.setenv("ECAKIT_AUDIO", "null")
    _, steps = with_live(lambda live, steps: live.say(NOD), translator="col", fps=30)
    assert capfd.readouterr().out.count("<ecat") == len(steps)


def test_a_window_shows_it(with_live, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("ECAKIT_AUDIO", "null")

    async def story(live, steps):
        assert (await live.say("Look.")).status == "DONE"

    with_live(story, translator="auto")


def test_short_pml_actions_use_the_definitions_of_a_long_script(with_live):
    poses = "".join(f'<multiPoses id="m{number}" src="nod.wrl" dur="400"/>' for number in range(100))
    action = '<animate id="a"><multiPoses refId="m7"/></animate>'

    async def story(live, steps):
        await live.say(f'<definitions><character id="guide">{poses}</character></definitions>')
        return await live.say(f'<actions><character refId="guide">{action}</character></actions>')

    result, _ = with_live(story)
    assert (result.status, result.warnings) == ("DONE", ())
