"""Each deliberately wrong plugin fails, with a message that names its mistake."""

import os
import re
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from ecakit_conformance import run_checks
from ecakit_conformance._examiner import Examiner

# The specimen, the check that must catch it, and a pattern for what that must say.
MISTAKES = {
    "translator": [
        ("transposed", "joints", "matrices are transposed"),
        ("mirrored_arms", "joints", "left and right are swapped: the arms are mirrored"),
        ("scalar_first", "joints", "they are x y z w"),
        ("late_pose", "joints", "pose is a frame late"),
        ("ignored_face", "face", "face is ignored"),
        ("late_morphs", "face", "face is a frame late"),
        ("late_sound", "sound-start", "sound starts 120 ms late"),
        ("ignored_offset", "sound-start", "offset of 0.13 s is ignored"),
        ("unstoppable", "sound-stop", "stop cue is ignored"),
        ("ignored_objects", "objects", "objects are ignored"),
        ("scribbler", "streams", "changes frame.face in place"),
        ("no_file", "files", "no .col file is written"),
        ("raising", "streams", r"apply\(\) raised ValueError.*translator_specimens.py:\d+"),
        ("crash_at_exit", "shutdown", r"crashes \(exit status 70\) at exit"),
        ("broken_import", "loads", "No module named 'engine'.*pip uninstall specimen-broken_import"),
    ],
    "tts": [
        ("late_phonemes", "phoneme-timing", "phonemes are shifted: they fit the sound best (9|10|11)0 ms earlier"),
        ("early_phonemes", "phoneme-timing", "phonemes are shifted: they fit the sound best (9|10|11)0 ms later"),
        ("even_phonemes", "phoneme-timing", "seem to be estimated"),
        ("late_words", "word-timing", "words are 100 ms late"),
        ("arpabet", "phonemes", '"AH0" is not IPA'),
        ("byte_spans", "words", "characters, not bytes"),
        ("chokes_on_nothing", "empty-text", "for '', synthesize.. raised IndexError"),
        ("ignored_markup", "ssml", "break of 1 s is ignored"),
    ],
    "compiler": [
        ("dropped_end", "start-and-end", "end message .* is dropped"),
        ("doubled_end", "start-and-end", "end message .* is sent 2 times"),
        ("reversed_feedback", "feedback-order", "s:end is out of order"),
        ("ignored_offsets", "sync-feedback", "400 ms early.*offset is ignored"),
        ("late_motion", "sync-frames", r"bottom of the nod \d+ ms late"),
        ("late_lips", "lips", "lips are (9|10|11). ms late"),
        ("late_cues", "sound", "sound is 100 ms late"),
        ("always_merges", "composition", "APPEND is treated as MERGE"),
        ("wrong_hand", "behavior-gesture", "for RIGHT_HAND is made with LEFT_HAND"),
        ("motionless", "behavior-head", "does not show in the frames"),
        ("deaf", "interruption", r"interrupt\(\) is ignored"),
        ("talks_on", "interruption", "sound plays on"),
        ("snaps_back", "continuity", 'interrupted", .* jumps by'),
        ("backward_elbow", "joint-limits", "l_elbow bends backward by 34°"),
        ("unseeded", "repeatability", "settings.seed"),
    ],
    "interpreter": [
        ("lost_ties", "meaning-head", "it lacks the stroke of head.* at the block's start .1 s"),
        ("lost_places", "blocks", "has no place in the source"),
        ("fixed_id", "blocks", "use source.block_id"),
        ("excessive_amounts", "round-trip", "BML does not allow.*amount"),
        ("lines_from_zero", "errors", "at line 2, not 3; lines count from 1"),
        ("bare_exceptions", "odd-input", "raised ValueError.*raise InputError"),
        ("undetected", "detection", "gives 0 for its own sample"),
        ("boastful", "meaning-gaze", 'declares "gaze" but has no sample'),
    ],
}
DRAWN_MISTAKES = [
    ("transposed_picture", "silhouette", "matrices are transposed"),
    ("mirrored_arms_picture", "silhouette", "the arms are mirrored"),
    ("upside_down", "silhouette", "upside down"),
    ("bgra", "picture", "red and blue are swapped"),
    ("ignored_face_picture", "face-picture", "face is ignored in the picture"),
    ("late_morphs_picture", "face-picture", "morphs are a frame late"),
]

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


# Starting a process costs more than most checks, so only the first of each kind takes the whole way, as a user's does.
WHOLE_WAY = {rows[0][0] for rows in (*MISTAKES.values(), DRAWN_MISTAKES)} | {"broken_import", "child_left"}


@pytest.fixture
def assert_caught(tmp_path):
    def assert_caught(kind, name, check, pattern):
        if name in WHOLE_WAY:
            report = run_checks(kind, name, only=[check])
            assert not report.passed
            result = report.checks[-1]
        else:
            result = Examiner(kind, name, tmp_path).run(check)
        assert (result.name, result.status) == (check, "failed"), result.message
        assert re.search(pattern, result.message), result.message

    return assert_caught


@pytest.mark.parametrize(
    ("kind", "name", "check", "pattern"),
    [pytest.param(kind, *row, id=row[0]) for kind, rows in MISTAKES.items() for row in rows],
)
def test_the_message_names_the_mistake(install, assert_caught, kind, name, check, pattern):
    install(kind, name)
    assert_caught(kind, name, check, pattern)


@pytest.mark.parametrize(("name", "check", "pattern"), DRAWN_MISTAKES, ids=[row[0] for row in DRAWN_MISTAKES])
def test_the_picture_alone_gives_the_mistake_away(install, require, assert_caught, name, check, pattern):
    require("translator", "panda3d")
    install("translator", name)
    assert_caught("translator", name, check, pattern)


@pytest.mark.parametrize("row", [row for row in MISTAKES["translator"] if row[1] in ("joints", "face", "objects")])
def test_a_mistake_is_named_from_what_was_read_back_as_the_streams_played(install, tmp_path, row):
    name, check, pattern = row
    install("translator", name)
    examiner = Examiner("translator", name, tmp_path)
    assert examiner.run("streams").status == "passed"
    assert re.search(pattern, examiner.run(check).message)


def test_a_faulty_read_back_fails_only_the_checks_that_need_it(install, tmp_path):
    install("translator", "unreadable")
    streams, joints = map(Examiner("translator", "unreadable", tmp_path).run, ("streams", "joints"))
    assert (streams.status, joints.status) == ("passed", "failed") and "not ReadBack" in joints.message


@posix
def test_a_crash_fails_its_check_and_the_rest_go_on(install):
    install("translator", "crash")
    _, crashed, after = run_checks("translator", "crash", only=["streams", "joints"]).checks
    assert (crashed.status, after.status) == ("failed", "passed")
    assert "it crashes in apply()" in crashed.message and "Killed" in crashed.message


def test_a_hang_fails_its_check_and_the_rest_go_on_until_it_is_a_habit(install, tmp_path, monkeypatch):
    hung = tmp_path / "hung"

    class Watchdog(threading.Timer):
        """Its time runs from when the plugin hangs, so that a short limit fails no check on a busy machine."""

        def run(self):
            while not hung.exists():
                if self.finished.wait(0.01):
                    return
            hung.unlink()
            super().run()

    monkeypatch.setattr(threading, "Timer", Watchdog)
    monkeypatch.setenv("SPECIMEN_HUNG_FILE", str(hung))
    install("translator", "hang")
    checks = ["streams", "files", "joints", "sound-start", "sound-stop"]
    _, *results = run_checks("translator", "hang", only=checks, time_limit=0.1).checks
    assert [result.status for result in results] == ["failed", "failed", "passed", "failed", "skipped"]
    assert "it hangs in apply()" in results[0].message and "within 0.1 s" in results[0].message
    assert "has hung 3 times" in results[-1].message


@pytest.mark.skipif(sys.platform != "linux", reason="looks for the process in /proc")
def test_a_child_that_is_left_running_is_reported_and_ended(install, assert_caught, tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "SPECIMEN_PID_FILE", str(tmp_path / "pid"))
    install("translator", "child_left")
    assert_caught("translator", "child_left", "shutdown", "child process is left running")
    command, deadline = Path("/proc", (tmp_path / "pid").read_text(), "cmdline"), time.monotonic() + 60
    with suppress(FileNotFoundError, ProcessLookupError):
        while command.read_bytes():
            assert time.monotonic() < deadline, "it lives on"
            time.sleep(0.01)
