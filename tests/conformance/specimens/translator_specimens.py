"""Translators with one mistake each, and last some that are unusual but right."""

import atexit
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from wrapping import Wrapper, altered, wrapped

from ecakit_core.plugin import ReadBack, TranslatorPlugin
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import from_matrix, to_matrix
from ecakit_registry import Registry


def feeding(change, base="col"):
    """A translator that is handed `change(frame, earlier frames)` for each frame."""

    class Fed(Wrapper):
        earlier = ()

        def apply(self, frames):
            self.inner.apply([change(frame, self.earlier) for frame in frames])
            self.earlier = (*self.earlier, frames[0])

    return wrapped("translator", base, Fed)


def transpose(frame, _):
    return replace(frame, rotations=from_matrix(to_matrix(frame.rotations).swapaxes(1, 2)))


def mirror_arms(frame, _):
    rotations = frame.rotations.copy()
    for name in JOINTS[JOINT_INDEX["l_sternoclavicular"] : JOINT_INDEX["r_sternoclavicular"]]:
        pair = [JOINT_INDEX[name], JOINT_INDEX["r" + name[1:]]]
        rotations[pair] = frame.rotations[pair[::-1]] * [1, -1, -1, 1]
    return replace(frame, rotations=rotations)


def drop_face(frame, _):
    return replace(frame, face=frame.face * 0)


def delay_face(frame, earlier):
    return replace(frame, face=earlier[-1].face if earlier else frame.face * 0)


def transposed():
    return feeding(transpose)


def transposed_picture():
    return feeding(transpose, "panda3d")


def mirrored_arms():
    return feeding(mirror_arms)


def mirrored_arms_picture():
    return feeding(mirror_arms, "panda3d")


def scalar_first():
    return feeding(lambda frame, _: replace(frame, rotations=np.roll(frame.rotations, -1, 1)))


def late_pose():
    return feeding(lambda frame, earlier: earlier[-1] if earlier else frame)


def ignored_face():
    return feeding(drop_face)


def ignored_face_picture():
    return feeding(drop_face, "panda3d")


def late_morphs():
    return feeding(delay_face)


def late_morphs_picture():
    return feeding(delay_face, "panda3d")


def late_sound():
    return feeding(lambda frame, earlier: replace(frame, audio=earlier[-3].audio if len(earlier) >= 3 else ()))


def ignored_offset():
    return feeding(lambda frame, _: replace(frame, audio=tuple(replace(cue, offset=0) for cue in frame.audio)))


def unstoppable():
    return feeding(lambda frame, _: replace(frame, audio=tuple(cue for cue in frame.audio if not cue.stop)))


def ignored_objects():
    return feeding(lambda frame, _: replace(frame, objects=()))


def upside_down():
    return altered("translator", "panda3d", "picture", lambda picture: picture[::-1])


def bgra():
    return altered("translator", "panda3d", "picture", lambda picture: picture[..., [2, 1, 0, 3]])


def upon_sound(misdeed):
    """Only the streams with sound set it off, so the other checks can show that they go on."""

    def change(frame, _):
        if frame.audio:
            misdeed()
        return frame

    return feeding(change)


def hang():
    def stand_still():
        Path(os.environ["SPECIMEN_HUNG_FILE"]).touch()
        time.sleep(600)

    return upon_sound(stand_still)


def crash():
    return upon_sound(lambda: os.kill(os.getpid(), signal.SIGKILL))


def raising():
    def complain():
        raise ValueError("[bold]<script>no</script> \x1b[2J sound")

    return upon_sound(complain)


def crash_at_exit():
    return altered("translator", "col", "close", lambda _: atexit.register(os._exit, 70))


def child_left():
    def leave(_):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        Path(os.environ["SPECIMEN_PID_FILE"]).write_text(str(child.pid))

    return altered("translator", "col", "close", leave)


def scribbler():
    return feeding(lambda frame, _: frame.face.fill(0) or frame)


def unreadable():
    return altered("translator", "col", "read_back", lambda held: None)


def no_file():
    col = Registry().translator("col")
    return replace(col, factory=lambda stage, output: col.factory(stage, replace(output, path=None)))


def broken_import():
    raise ImportError("No module named 'engine'")


def misspelled():
    return replace(Registry().translator("col"), capabilities=frozenset({"joint"}))


def opaque_engine():
    return replace(Registry().translator("panda3d"), capabilities=frozenset({"picture", "objects"}))


class Loudspeaker:
    """Keeps time by the clock, as a sound card does, and not by the frames."""

    def __init__(self, stage, output):
        self.sounds = {}

    def apply(self, frames):
        for cue in frames[0].audio:
            self.sounds[cue.name] = time.monotonic() - cue.offset, 0 if cue.stop else cue.sound.duration

    def read_back(self):
        now = time.monotonic()
        return ReadBack(sound={name: now - at for name, (at, length) in self.sounds.items() if now - at < length})

    def close(self):
        self.sounds.clear()


def loudspeaker():
    return TranslatorPlugin(summary="Sound alone", capabilities=frozenset({"sound"}), factory=Loudspeaker)
