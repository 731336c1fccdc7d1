"""Splitting, skipping and mixing, with no clock."""

from types import SimpleNamespace

import numpy as np
import pytest

from ecakit import _playback
from ecakit._server.access import Access
from ecakit._server.backlog import Backlog
from ecakit._server.splitter import Splitter
from ecakit_core.errors import InputError
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.limits import ServerLimit
from ecakit_core.soundtrack import RATE
from ecakit_core.speech import Sound

MESSAGES = [
    b'<?xml version="1.0"?>\n<!-- </bml> <bml> -->\n<bml id="a>b"><text><![CDATA[</bml>]]></text></bml >',
    b"<bml id='/>'/>",
    b"<definition><utterance>It's 1 < 2</utterance></definition>",
    b'{"do": "note",\n "text": "} \\" \\\\", "ref":\n{"a": {}}}',
    b"<3 caf\xc3\xa9 {",
    b"<bml><speech></bml>",
    b'<bml id="open><head/></bml>',
    b"<bml>never closed\n",
    b"<bml/>",
    b'{"do": "open string}',
    b'{"do": "open brace"\n',
    b"{}",
]


def frame(time, *audio, **more):
    return Frame(time, "ada", np.zeros((54, 4)), np.full(3, time), np.zeros(70), audio, **more)


def hum(seconds):
    return Sound(np.full(round(seconds * RATE), 1000, np.int16), RATE)


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
def test_messages_are_found_in_any_fragments_and_a_mistake_costs_only_its_own(size):
    data = b"\xef\xbb\xbf" + b"".join(each if each.endswith(b"\n") else each + b"\n\0 " for each in MESSAGES) + b"last"
    splitter = Splitter()
    found = [each for at in range(0, len(data), size) for each in splitter.feed(data[at : at + size])]
    assert found + splitter.close() == [*MESSAGES, b"last"]


@pytest.mark.parametrize("start", [b"<bml>", b"<!--", b'{"', b"text"])
def test_an_endless_message_is_refused(start):
    with pytest.raises(InputError, match="longer than 1 MB"):
        Splitter().feed(start + b"x" * ServerLimit.LARGEST_MESSAGE)


def test_skipping_keeps_stops_events_objects_and_what_still_sounds():
    backlog = Backlog()
    starts = [AudioCue(name, 0.01, sound=hum(length)) for name, length in (("long", 9), ("short", 1), ("cut", 9))]
    backlog.add([frame(0, *starts, events=(Event("a"),), objects=(ObjectPose("ball", (0, 0, 0)),))])
    backlog.add([frame(0.1, AudioCue("old", stop=True), AudioCue("cut", stop=True))])
    backlog.add([frame(0.2, events=(Event("b"),), objects=(ObjectPose("ball", (1, 1, 1)),))])
    for tick in range(3, 41):
        backlog.add([frame(tick / 10)])
    (first,), *rest = backlog.take()
    assert len(rest) <= 5 and first.root[0] == first.time > 3
    assert [(cue.name, cue.stop) for cue in first.audio] == [("old", True), ("cut", True), ("long", False)]
    assert first.audio[-1].offset == pytest.approx(first.time + 0.01)
    assert first.events == (Event("a"), Event("b")) and first.objects == (ObjectPose("ball", (1, 1, 1)),)


def test_pieces_join_in_spite_of_jitter_and_a_stop_silences_the_next_block(monkeypatch):
    started = []
    monkeypatch.setattr(_playback, "open_device", lambda *_: SimpleNamespace(start=started.append))
    player = _playback.CuePlayer()
    arrivals = {0: 0.0, 11: 0.1, 19: 0.2, 32: 0.3}
    heard = []
    for block in range(40):
        if (time := arrivals.get(block)) is not None:
            player.apply([frame(7.01 + time, AudioCue(str(block), 0.01, sound=hum(0.1)))])
        if block == 38:
            player.apply([frame(7.38, AudioCue("32", stop=True))])
        heard.append(np.frombuffer(started[0].send(RATE // 100), np.int16))
    assert not np.any(heard[:3]) and np.all(np.array(heard[3:38]) == 1000)
    assert heard[38][0] == 1000 and not heard[38][RATE // 200 :].any() and not heard[39].any()


@pytest.mark.parametrize(
    ("host", "accepted"),
    [
        *((host, True) for host in ("localhost:1", "LOCALHOST", "127.0.0.1:8642", "[::1]:80")),
        *((host, False) for host in ("", "localhost.example", "127.0.0.1.example", "a@localhost", "192.0.2.1")),
    ],
)
def test_on_loopback_only_loopback_is_a_host(host, accepted):
    assert Access("127.0.0.1", "127.0.0.1", None).accepts_host(host) == accepted
