"""Batches with real workers, real signals and a real Dask cluster on the loopback address."""

import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import ecakit

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these tests send POSIX signals")

TEXTS = [f"This is sentence number {n}." for n in range(6)]
BATCH = "batch t.csv -o out -f colb --avatar mannequin --fps 10"
LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


def results():
    with Path("out/results.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def contents(folder):
    files = (each for each in Path(folder).rglob("*") if each.is_file() and ".ecakit-batch" not in each.parts)
    return {str(each.relative_to(folder)): each.read_bytes() for each in files if each.name != "results.csv"}


def ages():
    return {file.name: file.stat().st_mtime_ns for file in Path("out").glob("*.colb")}


def scratch():
    return list(Path("out/.ecakit-batch").glob("scratch*"))


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def read_to(process, words):
    assert any(words in line for line in process.stderr), f"it ended without saying {words}"


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    """What `render` makes of each text, by itself."""
    folder = tmp_path_factory.mktemp("rendered")
    for n, text in enumerate(TEXTS):
        ecakit.render(text, folder / f"s{n}.colb", avatar="mannequin", fps=10, seed=n)
    return contents(folder)


@pytest.fixture
def study(folder):
    Path("t.csv").write_text("name,text,seed\n" + "".join(f"s{n},{text},{n}\n" for n, text in enumerate(TEXTS)))


@pytest.fixture
def start(folder):
    """Starts `python -m LINE`, and ends what is left of it afterwards."""
    started = []

    def start(line, **options):
        options = {"stderr": subprocess.PIPE, "text": True} | options
        started.append(psutil.Popen([sys.executable, "-m", *line.split()], **options))
        return started[-1]

    yield start
    for process in started:
        with process, suppress(psutil.NoSuchProcess):
            process.kill()


def test_failures_are_listed_and_only_what_changed_is_redone(run, study, rendered):
    with Path("t.csv").open("a") as table:
        table.write("bad,Hi,x\n")
    Path("broken.bml").write_text("<bml>\n<speech>\n</bml>")
    line = f"{BATCH} broken.bml -j 1"
    status, _, err = run(line)
    assert status == 1
    summary, row, file = err.splitlines()[-3:]
    assert summary == "6 rendered, 2 failed; see out/results.csv"
    assert (row[:27], file[:11]) == ("t.csv:8: in the column seed", "broken.bml:")
    assert [each["status"] for each in results().values()] == ["done"] * 6 + ["failed"] * 2
    assert contents("out") == rendered

    before = ages()
    Path("t.csv").write_text(Path("t.csv").read_text().replace("number 0.", "zero.").replace("bad,Hi,x\n", ""))
    Path("out/s1.colb").write_bytes(rendered["s1.colb"][:100])
    shutil.rmtree("out/s2.audio")
    Path("broken.bml").write_text('<bml>\n<gesture id="g" lexeme="wafe"/></bml>')
    status, _, err = run(line)
    assert (status, err.splitlines()[-1]) == (0, "4 rendered, 3 already done, 1 with warnings; see out/results.csv")
    assert {name for name in before if before[name] != ages()[name]} == {"s0.colb", "s1.colb", "s2.colb"}
    assert contents("out")["s1.colb"] == rendered["s1.colb"]
    assert results()["broken"]["warnings"].startswith("broken.bml:2: warning: ")


def test_a_killed_batch_resumes_and_a_second_one_keeps_out(run, start, study, rendered):
    first = start(f"ecakit {BATCH} -j 1")
    read_to(first, "[2/6]")
    first.suspend()
    status, _, err = run(BATCH)
    assert (status, err) == (1, "another batch is writing to out; wait for it, or choose another folder\n")
    children = first.children(recursive=True)
    first.kill()
    until(lambda: gone([first, *children]))
    finished = {name: ages()[name] for name in ("s0.colb", "s1.colb")}
    assert children and scratch() and len(ages()) < 6
    with Path("out/.ecakit-batch/record.jsonl").open("a") as record:
        record.write('{"output": "s5.colb", "ke')
    Path("out/s5.colb").write_bytes(rendered["s5.colb"][:100])

    assert run(f"{BATCH} -j 1").status == 0
    assert contents("out") == rendered
    assert finished.items() <= ages().items()
    assert not scratch()
    assert run(BATCH).err.startswith("0 rendered, 6 already done")


def test_a_killed_worker_is_replaced_and_workers_stay_warm(start, study, rendered):
    batch = start(f"ecakit {BATCH} -j 1")
    read_to(batch, "[1/6]")
    worker, voice = batch.children(recursive=True)
    read_to(batch, "[3/6]")
    assert batch.children(recursive=True) == [worker, voice]
    worker.kill()
    assert batch.wait() == 0
    assert contents("out") == rendered


def test_an_item_that_ends_two_workers_fails_alone(start, folder):
    Path("t.csv").write_text('name,script\nlong,"<bml><wait id=""w"" duration=""3000""/></bml>"\nshort,Hi\n')
    batch = start(f"ecakit {BATCH} -j 1 --fps 1000")
    for _ in range(2):
        (draft,) = until(lambda: list(Path("out").glob(".ecakit-batch/scratch*/0/.ecakit-*")))
        batch.children()[0].kill()
        until(lambda draft=draft: not draft.exists())
    assert batch.wait() == 1
    assert results()["long"]["problem"].startswith("t.csv:2: its worker stopped unexpectedly (Killed")
    assert list(ages()) == ["short.colb"]


def test_ctrl_c_leaves_no_process_and_nothing_half_written(start, study, rendered):
    batch = start(f"ecakit {BATCH} -j 2")
    read_to(batch, "[1/6]")
    children = batch.children(recursive=True)
    batch.send_signal(signal.SIGINT)
    err = batch.stderr.read()
    assert batch.wait() == 130
    assert children and gone(children)
    assert "run the same command again" in err and "Traceback" not in err
    assert contents("out").items() < rendered.items()
    assert {each["status"] for each in results().values()} == {"done", "pending"}
    assert not scratch()


def test_a_cluster_loses_a_worker_and_needs_no_copy_of_the_scripts(start, study, rendered):
    pytest.importorskip("distributed")
    quiet = {"stderr": subprocess.DEVNULL}
    start(f"dask scheduler {LOOPBACK} --port 0 --scheduler-file cluster.json", **quiet)
    until(lambda: Path("cluster.json").exists() and Path("cluster.json").read_text().endswith("}"))
    address = json.loads(Path("cluster.json").read_text())["address"]
    Path("room.toml").write_text("[characters.ada]\n")
    Path("u.csv").write_text("name,script,scene\nsent,hello.bml,\nunshared,hello.bml,room.toml\n")
    batch = start(f"ecakit {BATCH} u.csv --scheduler {address}")
    read_to(batch, "the cluster has no workers")
    for unseen in ("t.csv", "u.csv", "hello.bml", "room.toml"):
        Path(unseen).unlink()

    line = f"dask worker {address} {LOOPBACK} --no-nanny --nthreads 1 --local-directory dask"
    doomed = start(line, **quiet)
    read_to(batch, "[2/8]")
    orphans = doomed.children(recursive=True)
    doomed.kill()
    survivor = start(line, **quiet)
    err = batch.stderr.read()
    assert (batch.wait(), "7 rendered, 1 failed" in err, "Traceback" in err) == (1, True, False)
    assert "u.csv:3: room.toml: a worker of the cluster cannot read this file" in err
    assert rendered.items() < contents("out").items()
    assert results()["sent"]["status"] == "done"
    assert orphans and gone(orphans) and not survivor.children()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("batch t.csv -o out -f mp5", 1, "must end in one of"),
        ("batch t.csv -o out -f ../x", 2, "give an extension"),
        ("batch . -o .", 2, "mixed with the scripts"),
        ("batch t.csv -o hello.bml -f wav", 1, "it is a file"),
        ("batch nowhere -o out", 1, "nowhere: there is no such file or folder"),
        ("batch t.csv -o out -f wav --scheduler tcp://127.0.0.1:8786", 1, 'pip install ".[cluster]"'),
    ],
)
def test_what_would_fail_every_item_is_said_once(run, study, monkeypatch, line, status, words):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run(line)
    assert (result.status, result.err.count(words)) == (status, 1)


def test_the_users_own_files_are_not_replaced(run, folder):
    Path("t.csv").write_text(table := "name,text\nt,Hi\n")
    status, _, err = run("batch t.csv -o . -f csv --avatar mannequin")
    assert (status, "t.csv: it is also an input" in err, Path("t.csv").read_text()) == (1, True, table)
    Path("mine").mkdir()
    Path("mine/results.csv").write_text("my data")
    assert (run("batch t.csv -o mine -f wav").status, Path("mine/results.csv").read_text()) == (1, "my data")
