"""The real command, stopped by a signal or a full disk. ECAKIT_TEST_FULL=1 tries every command, format and engine."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from shutil import which

import pytest

from ecakit._output.scratch import whole_or_nothing
from ecakit._stopping import stoppable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
FULL = bool(os.environ.get("ECAKIT_TEST_FULL"))
INT, TERM, KILL = signal.SIGINT, signal.SIGTERM, signal.SIGKILL
SAID = {INT: "stopped by Ctrl-C\n", TERM: "stopped by a request to terminate\n"}
SMALL = "--avatar mannequin --size 64x64"
FORMATS = ["mp4", "webm", "mov", "gif", "png", "wav", "vtt", "srt", "glb", "x3d", "bvh", "csv", "col", "colb", "txt"]
ENGINES = {"ursina": find_spec("ursina"), "ogre": find_spec("Ogre")}
ENGINES["inventor"] = any(Path("/usr/lib/python3/dist-packages").glob("pivy"))


def read(path):
    with suppress(OSError):
        return Path(path).read_text()
    return ""


def descendants(pid):
    children = [int(each) for task in Path(f"/proc/{pid}/task").glob("*") for each in read(task / "children").split()]
    return children + [each for child in children for each in descendants(child)]


def alive(pid):
    return read(f"/proc/{pid}/stat").rpartition(") ")[2][:1] not in ("", "Z")


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


MOMENTS = {
    "start": lambda pid: int(read(f"/proc/{pid}/status").partition("SigCgt:")[2].split()[0], 16) >> (TERM - 1) & 1,
    "import": lambda pid: "_multiarray_umath" in read(f"/proc/{pid}/maps"),
    "speech": lambda pid: any("espeak" in read(f"/proc/{each}/maps") for each in descendants(pid)),
    "frames": lambda pid: any(os.stat(each).st_size for each in Path().glob(".ecakit-*/new/out.*")),  # noqa: PTH116
    "browsing": lambda pid: any("--type=renderer" in read(f"/proc/{each}/cmdline") for each in descendants(pid)),
    "serving": lambda pid: "Ctrl-C" in read("../out"),
}


@pytest.fixture
def work(tmp_path, monkeypatch):
    """The working folder, which also takes the temporary files, so that any that is left shows."""
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("TMPDIR", str(work))
    monkeypatch.setenv("ECAKIT_AUDIO", "null")
    Path("long.txt").write_text("Let us talk at some length about the weather, shall we? " * 300)
    Path("long.bml").write_text('<bml><speech><text>Hi.</text></speech><wait id="w" duration="9000"/></bml>')
    Path("hi.txt").write_text("Hello there.")
    return work


@contextmanager
def started(line, boot="-m ecakit"):
    with Path("../out").open("w") as out, Path("../err").open("w") as err:
        command = [sys.executable, *boot.split(" ", 1), *line.split()]
        with subprocess.Popen(command, stdout=out, stderr=err, start_new_session=True) as process:
            try:
                yield process
            finally:
                process.kill()


def stop(line, moment, number, *, group=False):
    """The status and what was said, once the command and all that it started have ended."""
    with started(line) as process:
        until(lambda: process.poll() is not None or MOMENTS[moment](process.pid))
        children = descendants(process.pid)
        assert process.poll() is None, read("../err")
        (os.killpg if group else os.kill)(process.pid, number)
        process.wait(60)
    try:
        until(lambda: not any(map(alive, children)), 10)
    finally:
        for child in filter(alive, children):
            os.kill(child, KILL)
    return process.returncode, read("../err")


STOPS = [
    (f"render long.txt -o out.mp4 {SMALL}", "start", INT, True),
    (f"say long.txt -o out.wav {SMALL}", "import", TERM, False),
    ("plan long.txt -o out.png --avatar mannequin", "speech", INT, True),
]
if FULL:
    _STREAMED = ("mp4", "webm", "mov", "gif", "wav", "csv", "col", "colb", "txt")
    _COMMANDS = [
        *(
            (f"render long.bml -o out.{each} --plan out.json {SMALL}", "frames" if each in _STREAMED else "speech")
            for each in FORMATS
        ),
        *((f"render long.bml -o out.mov --translator {name} {SMALL}", "frames") for name in ENGINES if ENGINES[name]),
        (f"play long.txt --translator text {SMALL}", "speech"),
        ("serve --port 0 --avatar mannequin", "import"),
        ("serve --port 0 --avatar mannequin", "speech"),
        ("convert long.txt -o out.bml", "import"),
        ("avatar new me.toml", "start"),
        ("new tts hum", "start"),
    ]
    STOPS += [(*each, (INT, TERM, INT)[n % 3], n % 3 == 0) for n, each in enumerate(_COMMANDS)]


@pytest.mark.parametrize(("line", "moment", "number", "group"), STOPS)
def test_a_signal_leaves_one_line_the_earlier_file_and_no_process(work, line, moment, number, group):
    for word in (word for word in line.split() if word.startswith("out.")):
        Path(word).write_text("earlier")
    before = contents(work)
    assert stop(line, moment, number, group=group) == (128 + number, SAID[number])
    assert contents(work) == before


@pytest.mark.parametrize("engine", ["", *(name for name in ENGINES if ENGINES[name] and FULL)])
def test_children_die_with_a_command_that_is_killed(work, engine):
    line = f"render long.bml -o out.mov --translator {engine}" if engine else "render long.txt -o out.mov"
    Path("out.mov").write_text("earlier")
    assert stop(f"{line} {SMALL}", "frames" if engine else "speech", KILL) == (-KILL, "")
    assert read("out.mov") == "earlier"


@pytest.mark.skipif(not (which("chromium") or os.environ.get("CI")), reason="needs the system package chromium")
@pytest.mark.parametrize("number", [INT, KILL] if FULL else [KILL])
def test_the_browser_goes_with_the_command(work, display, monkeypatch, number):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("TMPDIR")  # Chromium's socket needs a short path.
    assert stop(f"play long.bml --translator web {SMALL}", "browsing", number)[0] in (130, -KILL)


@pytest.mark.parametrize("number", SAID if FULL else [TERM])
def test_a_server_that_is_stopped_closes_its_log(work, number):
    assert stop("serve --port 0 --avatar mannequin --log a.jsonl", "serving", number, group=True) == (0, "")
    assert '"kind": "end"' in read("a.jsonl").splitlines()[-1]
    assert read("../out").endswith("The server has stopped.\n")


def test_ctrl_c_at_any_step_of_finishing_leaves_all_the_old_files_or_all_the_new(work, capsys):
    files, outcomes = [work / "out.a", work / "out.b"], set()
    for step in range(1, 1000):
        for file in files:
            file.write_text("old")
        calls, before = iter(range(step, 0, -1)), set(work.iterdir())

        def press(frame, event, called, calls=calls):
            if event == "c_return" and called.__module__ == "posix" and called is not os.fspath and next(calls, 0) == 1:
                signal.raise_signal(INT)

        try:
            with stoppable(), whole_or_nothing() as scratch:
                sys.setprofile(press)
                for file in files:
                    scratch.path_for(file).write_text("new")
            break
        except SystemExit:
            outcomes.add(tuple(map(read, files)))
        finally:
            sys.setprofile(None)
        assert set(work.iterdir()) == before and capsys.readouterr().err == SAID[INT]
    assert outcomes == {("old", "old"), ("new", "new")}


def test_a_second_ctrl_c_does_not_cut_the_clearing_short_and_one_in_a_destructor_is_not_lost(capsys):
    class Unlucky:
        def __del__(self):
            signal.raise_signal(INT)

    cleared = []
    with pytest.raises(SystemExit, match="130"), stoppable():
        try:
            Unlucky()
            until(lambda: False, 10)
        except KeyboardInterrupt:
            signal.raise_signal(INT)
            cleared.append(True)
            raise
    assert cleared and capsys.readouterr().err == SAID[INT]


WRITES = [f"render hello.bml -o out.col {SMALL}", "avatar new me.toml", "new tts hum", "convert hello.bml -o out.bml"]
if FULL:
    WRITES += [f"render hello.bml -o out.{each} {SMALL}" for each in FORMATS if each not in ("vtt", "srt")]
    WRITES += [f"render hello.bml -o out.vtt --plan out.json {SMALL}", "plan hello.bml -o out.png --avatar mannequin"]
# Python ignores the signal that comes with it, so a write past this size fails as on a full disk.
_TINY_DISK = "-c import resource as r, ecakit.__main__ as e; r.setrlimit(r.RLIMIT_FSIZE, (200, 200)); e.main()"


@pytest.mark.parametrize("line", WRITES)
def test_a_full_disk_leaves_one_line_and_the_earlier_file(work, line, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would save its own files cut short.
    Path("hello.bml").write_text(f'<bml><head lexeme="NOD"/><emit>{"long " * 50}</emit></bml>')
    for word in (word for word in line.split() if word.startswith("out.")):
        Path(word).write_text("earlier")
    before = contents(work)
    with started(line, _TINY_DISK) as process:
        assert process.wait(120) == 1
    assert read("../err").startswith("cannot write") and read("../err").count("\n") == 1
    assert contents(work) == before
