"""A language's own replies on the TCP port."""

ACT = '<?xml version="1.0"?>\n<act>\n<bml>{}</bml>\n</act>\n'


def replies(client, count):
    lines = (line.decode().rstrip() for line in client.file)
    return [next(line for line in lines if not line.startswith("<warningFeedback")) for _ in range(count)]


def test_smartbody_requests_get_smartbody_replies(server):
    client = server.join("interpreter\n")
    for byte in ("vrSpeak ada user m1 " + ACT.format('<wait duration="0.1"/><saccade/>')).encode():
        client.send(bytes([byte]))
    assert b"small movements" in client.file.readline()
    assert replies(client, 2) == ["vrAgentBML ada user m1 start", "vrAgentBML ada user m1 end complete"]
    client.send("vrAgentBML ada m2 request " + ACT.format('<wait duration="60"/>'))
    assert replies(client, 1) == ["vrAgentBML ada m2 start"]
    server.request("/api/interrupt", "")
    assert replies(client, 1) == ["vrAgentBML ada m2 end interrupted"]


def test_a_request_that_cannot_play_ends_in_an_error_and_plain_bml_keeps_its_feedback(server):
    client = server.join("interpreter\n")
    client.send("vrSpeak ada user m3 " + ACT.format("<speech>"))
    assert replies(client, 1)[0].startswith("vrAgentBML ada user m3 end error </bml> comes while <speech>")
    client.send("vrSpeak ada user m4 " + ACT.format('<required><gaze target="nowhere"/></required>'))
    assert replies(client, 2)[1].startswith("vrAgentBML ada user m4 end error")
    client.send("vrSpeak ada user m5 " + ACT.format("<required><saccade/></required>"))
    assert replies(client, 1)[0].startswith("vrAgentBML ada user m5 end error")
    client.send(ACT.format(""))
    assert replies(client, 1)[0].startswith("<predictionFeedback")
