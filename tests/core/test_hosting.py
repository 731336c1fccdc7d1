import contextlib
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ecakit_core.errors import InputError, Location, PluginError, SpeechError
from ecakit_core.hosting import Host

ENGINE = """
import ctypes, os, pathlib, sys, time
from ecakit_core.errors import InputError, Location

class Engine:
    def __init__(self, farewell=None):
        self.total, self.farewell = 0, farewell
    def add(self, amount):
        print("chatter")
        os.write(1, b"more chatter")
        self.total += amount
        return self.total
    def echo(self, value):
        return value
    def pid(self):
        return os.getpid()
    def refuse(self):
        raise InputError("no", Location("a.bml", 3))
    def unpicklable(self):
        return lambda: None
    def crash(self):
        os.write(2, b"out of luck")
        os._exit(3)
    def hang(self):
        time.sleep(60)
    def hang_in_c(self, fifo):
        pipe = os.open(fifo, os.O_WRONLY)
        os.write(pipe, b"!")
        ctypes.PyDLL(None).sleep(60)
    def close(self):
        if self.farewell:
            pathlib.Path(self.farewell).write_text("closed")
"""
LIMIT = 30


@pytest.fixture(autouse=True)
def engine_module(tmp_path, monkeypatch):
    (tmp_path / "toy_engine.py").write_text(ENGINE)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture
def host():
    with Host("toy_engine:Engine", name="Toy", error=SpeechError) as host:
        yield host


def test_the_object_keeps_its_state_and_its_chatter_to_itself(host, capfd):
    assert [host.call("add", 2, timeout=LIMIT) for _ in range(2)] == [2, 4]
    assert capfd.readouterr() == ("", "")


def test_threads_get_their_own_large_answers(host):
    values = [bytes([number]) * 300_000 for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda value: host.call("echo", value, timeout=LIMIT), values)) == values


def test_errors_cross_over_and_leave_the_child_running(host):
    host.call("add", 1, timeout=LIMIT)
    with pytest.raises(InputError) as raised:
        host.call("refuse", timeout=LIMIT)
    assert (raised.value.cause, raised.value.location) == ("no", Location("a.bml", 3))
    with pytest.raises(SpeechError, match="Toy failed: TypeError"):
        host.call("add", "one", timeout=LIMIT)
    with pytest.raises(SpeechError, match="Toy failed"):
        host.call("unpicklable", timeout=LIMIT)
    assert host.call("add", 1, timeout=LIMIT) == 2


@pytest.mark.parametrize(
    ("method", "timeout", "message"),
    [
        ("crash", LIMIT, r"Toy stopped unexpectedly \(exit status 3\): out of luck"),
        ("hang", 0.1, "Toy did not answer within 0.1 s"),
    ],
)
def test_after_a_crash_or_a_hang_the_next_call_starts_afresh(host, method, timeout, message):
    host.call("add", 5, timeout=LIMIT)
    with pytest.raises(SpeechError, match=message):
        host.call(method, timeout=timeout)
    assert host.call("add", 1, timeout=LIMIT) == 1


def test_a_factory_that_is_missing_fails_every_call():
    with Host("no_such_engine:Engine", name="Toy") as host:
        for _ in range(2):
            with pytest.raises(PluginError, match="No module named 'no_such_engine'"):
                host.call("add", 1, timeout=LIMIT)


@pytest.mark.skipif(sys.platform == "win32", reason="probes the process with a signal")
def test_closing_closes_the_object_and_ends_the_child(tmp_path):
    with Host("toy_engine:Engine", tmp_path / "farewell", name="Toy") as host:
        pid = host.call("pid", timeout=LIMIT)
    assert (tmp_path / "farewell").read_text() == "closed"
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a child that holds the GIL")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_hung_child_ends_quietly_with_its_parent(name, tmp_path):
    import select

    os.mkfifo(tmp_path / "fifo")
    (tmp_path / "main.py").write_text(
        "import signal\n"
        "from ecakit_core.hosting import Host\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try:\n"
        "    Host('toy_engine:Engine', name='Toy').call('hang_in_c', 'fifo', timeout=60)\n"
        "except KeyboardInterrupt:\n"
        "    pass\n"
    )
    with contextlib.ExitStack() as stack:
        fifo = os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)
        stack.callback(os.close, fifo)
        command = [sys.executable, "main.py"]
        parent = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE))
        stack.callback(parent.kill)
        assert select.select([fifo], [], [], LIMIT)[0]
        assert os.read(fifo, 1) == b"!"
        parent.send_signal(signal.Signals[name])
        # The pipe ends when the child, its only writer, is gone.
        assert select.select([fifo], [], [], LIMIT)[0]
        assert os.read(fifo, 1) == b""
        assert parent.communicate(timeout=LIMIT)[1] == b""
