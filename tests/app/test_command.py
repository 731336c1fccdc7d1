"""The command line: what it prints, and its exit statuses."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("render hello.bml", 2, "-o out.mp4"),
        ("render hello.bml -o x.png --size big", 2, "1280x720"),
        ("render hello.bml -o x.png --size 0x0", 2, "from 16 to 8192"),
        ("render hello.bml -o x.col --fps 0", 2, "fps must be"),
        ("render hello.bml -o x.col --fps nan", 2, "fps must be"),
        ("render hello.bml -o x.png --at -1", 2, "from 0 up"),
        ("render hello.bml -o x.png --camera [/bold]", 2, '"[/bold]"'),
        ("render hello.bml -o x.col --seed -1", 2, "seed"),
        ("render hello.bml -o x.png --at 99 --size 32x32", 1, "the performance ends at"),
        ("render hello.bml -o x.col --at 1", 1, "must be a .png"),
        ("render hello.bml -o x.avi", 1, ".mp4, .png, .wav"),
        ("render hello.bml -o absent/x.col", 1, "there is no folder absent"),
        ("render hello.bml -o x.col --plan absent/p.json", 1, "there is no folder absent"),
        ("render hello.bml -o x.col --plan .", 1, "it is a folder"),
        ("render hello.bml -o x.col --plan hello.bml", 1, "also an input"),
        ("render hello.bml -o x.col --plan x.col", 1, "two outputs"),
        ("render hello.bml -o x.mp4 --translator text", 1, "it writes .txt"),
        ("render hello.bml -o x.png --translator web", 1, "leave out --translator, or use: ecakit play FILE"),
        ("render hello.bml -o x.col --translator panda", 1, 'did you mean "panda3d"'),
        ("render hello.bml -o x.col --voice nonesuch", 1, 'no voice "nonesuch"'),
        ("render absent.bml -o x.col", 1, "absent.bml: there is no such file"),
        ("render absent.col -o x.txt", 1, "absent.col: cannot read it"),
        ("render hello.bml take.col -o x.txt", 1, "cannot be played with other files"),
        ("render faulty.bml -o x.col --strict", 1, "faulty.bml:3: warning: "),
        ("plan hello.bml -o x.pdf", 1, ".png or .json"),
        ("plan take.col", 1, "no plan"),
        ("convert hello.bml -o x.mp4", 1, "ecakit render"),
        ("check hello.bml --tts nonesuch", 1, 'no tts "nonesuch"'),
    ],
)
def test_bad_input_gets_a_message_and_a_status_and_writes_nothing(run, folder, line, status, message):
    result = run(line)
    assert (result.status, result.out) == (status, "") and message in result.err
    assert sorted(path.name for path in folder.iterdir()) == ["faulty.bml", "hello.bml"]


@pytest.mark.parametrize(("module", "remedy"), [("av", '".[video]"'), ("panda3d", "pip install panda3d")])
def test_a_missing_extra_says_what_to_install(run, monkeypatch, module, remedy):
    monkeypatch.setitem(sys.modules, module, None)
    result = run("render hello.bml -o x.mp4 --translator panda3d")
    assert result.status == 1 and remedy in result.err
    assert run("render hello.bml -o x.wav --fps 5").status == 0


def test_warnings_go_to_standard_error_as_they_are(run):
    status, out, err = run("plan faulty.bml --json")
    (warning,) = json.loads(out)["warnings"]
    assert (warning["id"], warning["type"], warning["line"]) == ("b1:g2", "CANNOT_CREATE_BEHAVIOR", 3)
    assert status == 0 and err.startswith("faulty.bml:3: warning: ") and "[red]wafe" in err


def test_plan_and_render_agree(run):
    assert run("render hello.bml hello.bml -o x.col --fps 7 --plan plan.json").status == 0
    assert run("plan hello.bml hello.bml --json").out == Path("plan.json").read_text()


def test_the_plan_as_a_table(run):
    rows = {line.split()[0]: line.split() for line in run("plan hello.bml").out.splitlines()}
    assert rows["g1"][1:3] == ["gesture", "beat"]
    assert rows["g1"][rows["g1"].index("stroke") + 1] == rows["s1"][rows["s1"].index("bob") + 1]


@pytest.mark.parametrize("more", ["", '<bml id="b2"><wait id="w" start="5" duration="3000"/></bml>'])
def test_the_timeline_shows_speech_and_gesture_and_is_bounded(run, more):
    Path("both.bml").write_text(Path("hello.bml").read_text() + more)
    assert run("plan both.bml -o plan.png") == (0, "", "")
    with Image.open("plan.png") as picture:
        assert picture.width == 1600 and picture.height < 6200
        red, _, blue = np.asarray(picture)[:400, 150:].astype(int).transpose(2, 0, 1)
    assert (red > blue + 100).any() and (blue > red + 100).any()


def test_check_lists_the_problems_of_every_file(run, fixtures):
    Path("broken.bml").write_text("<bml>\n<speech></bml>")
    Path("cycle.bml").write_text('<bml>\n\n\n<head id="h" lexeme="NOD" start="h:end+1"/></bml>')
    Path("cut.col").write_text("".join((fixtures / "frozen.col").read_text().splitlines(keepends=True)[:4]) + "<")
    Path("room.toml").write_text("[objects.box]")
    status, out, _ = run("check broken.bml faulty.bml cycle.bml hello.bml cut.col room.toml")
    places = {line.split(": ")[0] for line in out.splitlines()}
    assert (status, places) == (1, {"broken.bml:2", "faulty.bml:3", "cycle.bml:4", "cut.col:5", "room.toml:1"})


def test_check_knows_the_scene(run, fixtures):
    Path("look.bml").write_text('<bml><gaze id="g" target="lamp"/></bml>')
    assert run("check look.bml").status == 1
    assert run(f"check look.bml --scene {fixtures / 'scene.toml'}")[:2] == (0, "")


def test_converted_text_has_the_same_plan(run, monkeypatch):
    Path("hi.txt").write_text("Café & tea < coffee.", encoding="utf-8")
    assert run("convert hi.txt -o hi.bml") == (0, "", "")
    assert run("plan hi.bml --json").out == run("plan hi.txt --json").out
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("hi.txt").read_bytes())))
    assert run("convert -").out == Path("hi.bml").read_text(encoding="utf-8")


def test_plugins_are_listed(run):
    listed = {(each["kind"], each["name"]): each["available"] for each in json.loads(run("plugins --json").out)}
    assert all(listed[key] for key in [("interpreter", "text"), ("translator", "text"), ("compiler", "motor")])
    assert "espeak" in run("plugins").out


def test_doctor_tries_each_part_and_a_missing_display_is_no_failure(run, no_display):
    status, out, err = run("doctor")
    states = {line.split()[1]: line.split()[0] for line in out.splitlines()}
    assert (status, err) == (0, "")
    assert [states[part] for part in ("speech", "pictures", "video", "window")] == ["ok", "ok", "ok", "note"]


def test_with_no_display_the_demo_is_a_video_and_play_says_what_to_do(run, no_display):
    status, out, err = run("demo --size 64x36 --fps 1 --strict")
    assert (status, out) == (0, "wrote ecakit-demo.mp4\n") and "no window" in err
    assert Path("ecakit-demo.mp4").stat().st_size > 50_000
    status, _, err = run("play hello.bml")
    assert status == 1 and "ecakit render" in err


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(run):
    assert run("render hello.bml -o x.col --fps 5") == (0, "", "")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "ecakit", "render", "hello.bml", "-o", "[red].col", "--avatar=mannequin"]
    shown = b""
    with (
        subprocess.Popen(command, stderr=theirs, env={**os.environ, "TERM": "xterm"}),
        os.fdopen(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        while b"100%" not in shown:
            shown += screen.read(4096)
    assert b"[red].col" in shown
