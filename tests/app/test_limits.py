import math
import os
from pathlib import Path

import pytest

import ecakit
import excesses
from ecakit._live.log import Log
from ecakit._live.logfile import LogFile
from ecakit._scene import read_scene
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit_core.limits import Limit
from ecakit_registry import Registry

ABSURD = [math.nan, math.inf, -math.inf, 1e300, -1e300, 10**400]


@pytest.mark.parametrize("excess", excesses.EXCESSES.values(), ids=excesses.EXCESSES)
def test_past_a_limit_the_refusal_says_where_and_what_and_nothing_is_written(run, folder, excess):
    excess.write(folder)
    before = sorted(folder.iterdir())
    status, out, err = run(excess.command)
    assert status and excess.refusal in out + err
    assert sorted(folder.iterdir()) == before
    (folder / excess.file).unlink()


def test_at_the_limits_everything_is_read(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        excesses.scene("characters", Limit.CHARACTERS) + excesses.scene("objects", Limit.OBJECTS).replace(".n", ".o")
    )
    scene = read_scene(path)
    assert (len(scene.roles), len(scene.objects)) == (Limit.CHARACTERS, Limit.OBJECTS)
    script = ScriptReader(Registry(), Settings()).read(excesses.nods(Limit.BEHAVIORS))
    assert len(script.blocks[0].behaviors) == Limit.BEHAVIORS


@pytest.mark.parametrize("number", ABSURD, ids=lambda number: str(number)[:7])
def test_python_refuses_absurd_arguments_and_goes_on(folder, number):
    for options in ({"fps": number}, {"at": number}, {"orbit": number}, {"density": number}, {"size": (number, 64)}):
        with pytest.raises(ecakit.EcakitError, match=f"{next(iter(options))} must be"):
            ecakit.render("Hi.", "out.png", **options)
    with ecakit.Realizer(avatar="mannequin") as realizer:
        realizer.submit('<bml id="b"><head id="h" lexeme="NOD" start="1"/></bml>')
        realizer.add_object("ball", (0, 1, 1))
        calls = {
            "step": lambda: realizer.step(number),
            "stream": lambda: realizer.stream(number),
            "retime": lambda: realizer.retime("b", "h", "end", number),
            "anticipate": lambda: realizer.anticipate("beat", "one", number),
            "joints": lambda: realizer.hold(joints={"l_elbow": (0, number, 0)}),
            "face": lambda: realizer.hold(face={"jawOpen": number}),
            "place": lambda: realizer.add_object("cup", (0, number, 0)),
            "size": lambda: realizer.add_object("cup", (0, 1, 0), size=number),
            "seconds": lambda: realizer.move_object("ball", (0, 1, 0), number),
            "priority": lambda: realizer.submit("<bml/>", priority=number),
        }
        assert [name for name, call in calls.items() if not refused(call)] == []
        assert abs(realizer.step(1.2).frames[0].rotations).max() <= 1


def refused(call):
    try:
        call()
    except ecakit.EcakitError:
        return True
    return False


def test_a_log_ends_at_its_limit_with_a_whole_line_and_a_notice(tmp_path, fixtures, monkeypatch):
    monkeypatch.setitem(os.environ, "ECAKIT_LOG_MB", "0.01")
    log = Log(path := tmp_path / "a.jsonl", (notices := []).append)
    for second in range(1000):
        log.write(second, "tick")
    log.close()
    assert len(notices) == 1 and "limit of 0.01 MB, which ECAKIT_LOG_MB sets" in notices[0]
    assert 9900 < path.stat().st_size <= 10_000
    start = (fixtures / "session.jsonl").read_bytes().splitlines(keepends=True)[:2]
    path.write_bytes(b"".join(start) + path.read_bytes())
    assert LogFile(path).duration == path.read_bytes().count(b"\n") - 3


def test_the_manual_states_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    counts = "TOML WORDS MARKUP ELEMENTS BLOCKS BEHAVIORS CHARACTERS OBJECTS BUTTONS JOINTS JOINT_FRAMES SETTING LOG_MB"
    assert [name for name in counts.split() if f"{getattr(Limit, name):,}" not in page] == []
