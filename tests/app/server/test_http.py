"""HTTP and WebSocket, the guards, and the command itself."""

import asyncio
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
from openapi_schema_validator import validate as validate_value
from openapi_spec_validator import validate

from ecakit._live.commands import COMMANDS
from ecakit_core.col import Decoder
from ecakit_core.limits import ServerLimit

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def test_the_description_is_valid_and_true(server):
    description = server.request("/openapi.json").json
    validate(description)
    paths = description["paths"]
    assert {path for path in paths if "post" in paths[path]} == {f"/api/{name}" for name in COMMANDS}
    calls = [("get", f"/api/{name}", None) for name in ("stage", "gestures", "panel")]
    for method, path, body in [*calls, ("post", "/api/check", "<bml><nod/></bml>"), ("post", "/api/submit", "<bml/>")]:
        schema = paths[path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        validate_value(server.request(path, body).json, schema)
    assert server.request("/api/stage.glb").body.startswith(b"glTF")


def test_a_bare_script_can_be_waited_for(server):
    reply = server.request("/api/submit?wait=true", '<bml id="w"><wait id="x" duration="0.1"/></bml>').json
    assert reply["blocks"] == ["w"] and reply["feedback"][-1]["id"] == "w:end"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/subnit", "", 404, 'did you mean "submit"'),
        ("/api/submit", "", 400, 'needs a "script"'),
        ("/api/submit", b"\0\1\2\3", 400, "not a text"),
        ("/api/note", "[" * 100_000, 400, "not JSON"),
        ("/api/note", "[]", 400, "JSON object"),
        ("/api/submit", "x" * (2 << 20), 413, "1 MB"),
        ("/api/interrupt", None, 405, "not allowed"),
        ("/api/log", None, 404, "--log"),
        ("/ws?role=viewer", None, 400, "translator"),
        ("/studio/../__init__.py", None, 404, "not found"),
        ("/studio/..%2f_studio%2ftheme.css", None, 404, "not found"),
        ("/viewer/..%2fpackage.json", None, 404, "not found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_get_a_reason(server, path, body, status, cause):
    response = server.request(path, body)
    assert response.status == status and cause in response.json["message"]


def test_other_sites_and_host_names_are_refused(server):
    own = f"http://127.0.0.1:{server.port}"
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", own + ".example"):
        assert server.request("/api/interrupt", "", Origin=origin).status == 403
        assert server.request("/ws?role=interpreter", Origin=origin, **UPGRADE).status == 403
    assert server.request("/api/stage", Host="other.example", Origin="http://other.example").status == 403
    assert server.request("/ws?role=interpreter", Origin=own, **UPGRADE).status == 101
    invited = server.request("/api/note", method="OPTIONS", Origin="https://lab.example")
    assert invited.status == 204 and invited.headers["Access-Control-Allow-Origin"] == "https://lab.example"


@pytest.mark.parametrize("path", ["/", "/view", "/studio/connection.js", "/viewer/viewer.js"])
def test_pages_have_a_strict_policy(server, path):
    response = server.request(path)
    policy = response.headers["Content-Security-Policy"]
    assert response.status == 200 and "default-src 'none'" in policy and "unsafe" not in policy


def test_both_roles_over_websocket(server):
    async def talk():
        url = f"http://127.0.0.1:{server.port}/ws?role="
        async with aiohttp.ClientSession() as session, asyncio.timeout(30):
            translator, interpreter = [await session.ws_connect(url + role) for role in ("translator", "interpreter")]
            await interpreter.send_str("{oops")
            await interpreter.send_json({"do": "submit", "script": "Hi.", "ref": 7})
            answers, items, decoder = [], [], Decoder()
            while not any(each.get("ref") == 7 for each in answers):
                answers.append(await interpreter.receive_json())
            while not any(cue.sound for frame in items[1:] for cue in frame.audio):
                items += decoder.feed(await translator.receive_bytes())
            return [each["kind"] for each in answers if each["kind"] in ("reply", "error")], items[0].fps

    assert asyncio.run(talk()) == (["error", "reply"], 30)


def test_an_open_address_with_its_token_limits_log_and_clean_end(serving, folder):
    (folder / "panel.csv").write_text("label,text\nGreet,Hello.\n")
    options = "--host=0.0.0.0", "--token=s3cret", "--log=log.jsonl", "--panel=panel.csv"
    with serving(*options, limits={"MOST_CLIENTS": 2, "PATIENCE": 3.0, "SLOWEST_LINK": 1e9}) as server:
        assert "/?token=s3cret" in server.printed
        for path in ("/", "/api/log", "/api/stage?token=wrong", "/api/stage?token=%ff", "/ws?role=translator"):
            assert server.request(path).status == 401
        assert server.request("/api/panel?token=s3cret", Host="other.example").status == 403
        assert server.request("/api/panel", Authorization="Bearer s3cret").json["buttons"][0]["label"] == "Greet"
        assert "token" in server.join("translator token=wrong\n").until(kind="error")["message"]

        translator = server.join("translator col=binary token=s3cret\n")
        translator.frame()
        # It reads all along, or it would lose its place too.
        reader = ThreadPoolExecutor(1)
        rest = reader.submit(list, translator.stream)
        reader.shutdown(wait=False)
        deaf = server.join("interpreter token=s3cret\n", buffer=2048)
        deaf.send({"do": "note", "text": "marked", "ref": 1})
        deaf.until(ref=1)
        assert server.join("translator token=s3cret\n").until(kind="error")["retry"]
        assert server.request("/ws?role=translator&token=s3cret", **UPGRADE).status == 503
        deaf.send({"do": "note", "text": "", "ref": "x" * 400_000})
        assert "within 3 seconds" in server.join("").until(kind="error")["message"]
        for _ in range(600):  # It never reads the answer, so it loses its place.
            if (status := server.request("/api/submit?wait=1&token=s3cret", "<bml/>").status) == 200:
                break
            time.sleep(0.1)
        assert status == 200 and b"marked" in server.request("/api/log?token=s3cret").body

        assert server.stop() == (0, "")
        assert rest.result()  # The decoder raises for a stream that is cut off.
    assert json.loads((folder / "log.jsonl").read_text().splitlines()[-1])["kind"] == "end"


def test_silent_and_garbled_connections_keep_nobody_out(server):
    ports = [server.port] * (ServerLimit.MOST_CONNECTIONS + 1) + [server.tcp] * (ServerLimit.MOST_CLIENTS + 1)
    silent = []
    for port in ports:
        silent.append(server.peers.enter_context(socket.create_connection(("127.0.0.1", port), 30)))
        if len(silent) % 32 == 0:
            assert server.request("/api/panel").status == 200
    silent[-ServerLimit.MOST_CLIENTS - 2].sendall(b"\xff\0garbage\r\n\r\n")
    assert server.join("translator\n").frame() and server.request("/api/panel").status == 200
    assert silent[0].recv(1) == silent[-ServerLimit.MOST_CLIENTS - 1].recv(1) == b""


def test_a_flood_is_slowed_and_loses_nothing(server):
    client, start = server.join("interpreter feedback=json\n"), time.monotonic()
    client.send("".join(json.dumps({"do": "note", "text": "", "ref": ref}) for ref in range(300)))
    assert [client.until(kind="reply")["ref"] for _ in range(300)] == list(range(300))
    assert time.monotonic() - start > 0.45


def test_the_command_explains_why_it_cannot_start(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run(f"serve --port 0 --tcp-port {taken.getsockname()[1]}")
    assert status == 1 and "is in use" in err and "--tcp-port" in err
    assert "needs a token" in run("serve --port 0 --host 0.0.0.0").err
    monkeypatch.setattr("ecakit._cli.serve.find_spec", lambda name: None)
    assert "ecakit[server]" in run("serve --port 0").err
