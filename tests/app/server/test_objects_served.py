"""Objects and emits through a real server."""

import json

import pytest
from lxml import etree

EMIT = '<bml id="told"><emit id="e">&lt;b&gt;<Script>alert("x")\n</Script></emit></bml>'
DATA = '&lt;b&gt;<Script>alert("x")\n</Script>'


@pytest.fixture
def server(serving):
    """Its own, as an object cannot be taken away again."""
    with serving() as own:
        yield own


def test_objects_reach_a_late_translator_and_emits_every_listener(server):
    server.request("/api/add_object", json.dumps({"name": "orb", "position": [0, 1, 1], "shape": "sphere"}))
    client = server.join("interpreter feedback=json\n")
    client.send({"do": "move_object", "name": "orb", "position": [1, 1], "ref": 1})
    assert "three numbers" in client.until(ref=1)["message"]
    client.send({"do": "move_object", "name": "orb", "position": [1, 1, 1]})
    client.send('<bml id="after"><wait duration="0.2"/></bml>')
    client.until(id="after:end")
    for form in ("xml", "binary"):
        (orb,) = (pose for pose in server.join(f"translator col={form}\n").frame().objects if pose.id == "orb")
        assert (orb.position, orb.looks.shape) == (pytest.approx((1, 1, 1)), "sphere")

    # What is emitted stays text for every listener.
    translator, plain = server.join("translator\n"), server.join("interpreter\n")
    translator.frame()
    plain.send({"do": "note", "text": "Here."})
    plain.file.readline()
    sender = server.join("interpreter feedback=json\n")
    sender.send(EMIT)
    assert sender.until(kind="emission")["data"] == DATA
    element = etree.fromstring(next(line for line in plain.file if line.startswith(b"<emission")))
    assert (element.text, len(element)) == (DATA, 0)
    assert [event.data for event in translator.frame(lambda frame: frame.events).events] == [DATA]
