"""Commands that nobody vouches for."""

import asyncio
import base64
import json
import sys

import numpy as np
import pytest

from ecakit._live.commands import COMMANDS
from ecakit_core.feedback import BlockProgress, WarningFeedback, WordProgress
from ecakit_core.limits import LiveLimit
from ecakit_core.speech import Sound


def speech(attributes="", text="", ssml=""):
    described = f'<description priority="1" type="application/ssml+xml"><speak>{ssml}</speak></description>'
    body = f"<text>{text}</text>{described if ssml else ''}"
    return f'<bml xmlns:e="urn:ecakit:bml">\n<speech id="s" {attributes}>{body}</speech></bml>'


def told(steps, kind):
    return [message for step in steps for message in step.feedback if isinstance(message, kind)]


async def ended(steps, reply):
    while not set(reply["blocks"]) <= {each.block for each in told(steps, BlockProgress) if each.sync == "end"}:
        await asyncio.sleep(0.005)


def submit(script):
    return {"do": "submit", "script": script}


REFUSED = [
    ([], "a command is a JSON object"),
    ({"do": "sumbit"}, 'did you mean "submit"'),
    ({"do": "submit"}, 'needs a "script"'),
    ({"do": "submit", "script": "Hi.", "trusted": True}, 'no field "trusted"'),
    ({"do": "submit", "script": "Hi.", "character": "bob"}, 'no character "bob"'),
    ({"do": "submit", "script": "Hi.", "interpreter": "x"}, 'no interpreter "x"'),
    ({"do": "submit", "script": "Hi.", "priority": 0.5}, "a whole number"),
    ({"do": "state", "state": "asleep"}, 'no state "asleep"'),
    ({"do": "hold", "joints": {"head": [1, 2]}}, "three angles"),
    ({"do": "hold", "face": {"jawOpen": float("nan")}}, "a number each"),
    ({"do": "anticipate", "name": "a", "sync": "b", "time": 1e8}, "3600 s after the present"),
    ({"do": "audio", "pcm": "AAAA"}, 'needs a "rate"'),
    ({"do": "audio", "pcm": "?", "rate": 8000}, "base64"),
    ({"do": "audio", "pcm": "AAAA", "rate": 0}, "from 8000"),
    ({"do": "audio", "pcm": "AAAA" * 700_000, "rate": 8000, "end": True}, "120 s may be"),
    ({"do": "text", "text": "a" * (LiveLimit.TEXT + 1)}, "send it in parts"),
    (submit("\ud800"), "must be text"),
    (submit("a" * (LiveLimit.SCRIPT + 1)), "send it in parts"),
    (submit("<bml/>" * (LiveLimit.BLOCKS + 1)), "500 may be"),
    (submit(speech(text="word " * 1001)), "divide it"),
    (submit("<bml>" + "".join(f'<wait id="w{n}" duration="1"/>' for n in range(201)) + "</bml>"), "divide it"),
    (submit('<bml><wait id="w" duration="50000"/></bml>'), "at most 3600 s"),
    (submit('<bml><head id="h" lexeme="NOD" end="9999"/></bml>'), "at most 3600 s"),
]


def test_bad_commands_are_refused_with_the_cause_and_change_nothing(with_live, caplog, folder):
    async def story(live, steps):
        for message, cause in REFUSED:
            answer = await live.command(message, "client")
            assert answer["kind"] == "error" and cause in answer["message"], (str(message)[:80], answer)
        odd = (None, True, -1, 10**400, 1e308, "", "\0", [], {}, {"a": [[]]}, [{"do": 1}])
        for name, command in COMMANDS.items():
            for value in odd:
                answer = await live.command({"do": name, "ref": 7} | dict.fromkeys(command.fields, value), "client")
                assert answer["ref"] == 7
        broken = await live.command(submit("<bml>\n\n<speech</bml>") | {"ref": [1]}, "client")
        assert (broken["kind"], broken["line"], broken["ref"]) == ("error", 3, [1])
        assert (await live.say("Still here.")).status == "DONE"

    with_live(story, log="log.jsonl")
    assert not caplog.records
    lines = [json.loads(line, parse_constant=pytest.fail) for line in (folder / "log.jsonl").read_bytes().splitlines()]
    assert lines[-1]["kind"] == "end" and sum(line["kind"] == "error" for line in lines) > len(REFUSED)


def test_check_finds_problems_at_their_lines_and_plays_nothing(with_live, whim):
    async def story(live, steps):
        script = '<bml>\n<speech id="s"><text>Hello.</text></speech>\n<gesture id="g" lexeme="wafe"/></bml>'
        found = [
            (await live.command({"do": "check", "script": each}))["problems"] for each in (script, "<bml>\n<", "Hi.")
        ]
        await asyncio.sleep(0.05)
        return found

    (faulty, broken, sound), steps = with_live(story)
    assert [(each["line"], each["fatal"]) for each in faulty + broken] == [(3, False), (2, True)] and not sound
    assert not told(steps, object) and len(whim.asked) == 1


def test_a_block_that_adds_up_to_hours_is_ended_and_so_is_one_interrupted_while_it_is_read(with_live):
    waits = '<wait id="a" duration="3000"/><wait id="b" start="a:end" duration="3000"/>'

    async def story(live, steps):
        await ended(steps, await live.command(submit(f"<bml>{waits}</bml>")))
        sent = asyncio.create_task(live.command(submit('<bml><wait id="a" duration="3000"/></bml>')))
        await asyncio.sleep(0)
        await live.command({"do": "interrupt"}, "another")
        await ended(steps, await sent)

    _, steps = with_live(story)
    assert "may last 3600 s, not 6000" in told(steps, WarningFeedback)[0].message


def test_streams_belong_to_their_sender(with_live):
    async def story(live, steps):
        async def text(sender, text, **more):
            return await live.command({"do": "text", "text": text, **more}, sender)

        await text("a", "Unfinished")
        assert "already has" in (await text("b", "Mine."))["message"]
        live.drop("a")
        await text("b", "Cut")
        await live.command({"do": "interrupt", "block": "none"}, "b")
        while not told(steps, WordProgress):
            await asyncio.sleep(0.005)
        await live.command({"do": "interrupt"}, "wizard")
        assert (await text("b", " straggler.", end=True))["interrupted"]
        await text("b", "Dropped")
        await live.command({"do": "interrupt"}, "b")
        await ended(steps, await text("b", "Fresh.", end=True))

        pcm = base64.b64encode(bytes(800)).decode()
        assert (await live.command({"do": "audio", "pcm": pcm, "rate": 8000}, "a")) == {"kind": "reply"}
        assert "began at a rate" in (await live.command({"do": "audio", "pcm": pcm, "rate": 9000}, "a"))["message"]
        assert "already has" in (await live.command({"do": "audio", "pcm": pcm, "rate": 8000}, "b"))["message"]
        live.drop("a")
        assert (await live.command({"do": "audio", "pcm": pcm, "rate": 8000}, "b")) == {"kind": "reply"}

    _, steps = with_live(story)
    assert [word.text for word in told(steps, WordProgress) if word.text != "Cut"] == ["Unfinished", "Fresh"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_script_reaches_only_the_asset_folders(with_live, whim, folder):
    assets, wav = folder / "assets", Sound((5000 * np.sin(np.arange(1600) / 4)).astype(np.int16), 8000).to_wav()
    (assets / "sub").mkdir(parents=True)
    (folder / "assets-private").mkdir()
    for name in ("secret.wav", "assets-private/secret.wav", "assets/sub/hum.wav", "assets/sly.wav"):
        (folder / name).write_bytes(wav)
    for name in ("secret.pho", "assets/sub/hum.pho"):
        (folder / name).write_text("a 100\no 100\n")
    (assets / "bad.wav").write_text("no sound")
    (assets / "link.wav").symlink_to(folder / "secret.wav")
    (assets / "sly.pho").symlink_to(folder / "secret.pho")
    (assets / "up").symlink_to(folder)
    names = ["secret.wav", "../secret.wav", r"..\secret.wav", folder / "secret.wav", "../assets-private/secret.wav"]
    names += ["link.wav", "link", "up/secret.wav", "sly.wav", "sub/../../secret.wav", "C:secret.wav", "~/secret.wav"]
    scripts = [speech(f'e:ref="{name}"') for name in names]
    scripts += [speech(f'e:ref="sub/hum" e:phonemes="{name}"') for name in ("../secret.pho", "sly.pho")]
    scripts += [speech(f'e:voice="{name}"', "Hi") for name in (folder / "secret.wav", "secret.wav", "whim:../x", "..")]
    scripts += [speech("", "Hi", '<voice name="en+../../secret">Hi</voice>')]

    async def story(live, steps):
        for script in scripts:
            for do in ("submit", "amend"):
                answer = await live.command({"do": do, "script": script})
                assert (answer["kind"], answer.get("line")) == ("error", 2) and "asset" in answer["message"], script
        there, missing = [await live.command(submit(speech(f'e:ref="up/{n}.wav"'))) for n in ("secret", "absent")]
        assert there["message"].replace("secret", "absent") == missing["message"]
        for script in (speech('e:ref="sub/hum"'), speech('e:ref="bad.wav"')):
            await ended(steps, await live.command(submit(script)))
        await ended(steps, await live.command(submit(speech("", "Hi", '<audio src="secret.wav">Hi</audio>'))))
        await ended(steps, await live.command(submit('<bml><gesture id="g" lexeme="../secret.bvh"/></bml>')))
        assert (await live.say(speech('e:ref="secret.wav"'))).status == "DONE"  # The program's own may name any.

    _, steps = with_live(story, assets=[assets])
    sounds = [cue.sound for step in steps for cue in step.frames[0].audio]
    assert len(sounds) == 3 and sounds[0] == Sound.from_wav(wav)
    assert "secret" not in repr(whim.asked)
    warnings = " ".join(each.message for each in told(steps, WarningFeedback))
    assert "bad.wav" in warnings and "no gesture" in warnings and str(folder) not in warnings
