"""Compilers with one mistake each. They declare little, which keeps their checks short."""

import random
from dataclasses import replace

import numpy as np
from wrapping import Wrapper, altered, wrapped

from ecakit_core.feedback import BlockProgress
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about

FEW = frozenset({"speech", "head", "wait", "lips"})


def reporting(change):
    return altered("compiler", "motor", "advance", change, capabilities=FEW)


def showing(change):
    return altered("compiler", "motor", "frames", lambda frames: list(map(change, frames)), capabilities=FEW)


def submitting(change, capabilities=FEW):
    class Changed(Wrapper):
        def submit(self, block):
            return self.inner.submit(change(block))

    return wrapped("compiler", "motor", Changed, capabilities=capabilities)


def lagging(field):
    """One field of the frames comes 100 ms late."""

    class Lagging(Wrapper):
        history = ()

        def frames(self):
            (frame,) = self.inner.frames()
            self.history = (*self.history[-5:], frame)
            return [replace(frame, **{field: getattr(self.history[0], field)})]

    return wrapped("compiler", "motor", Lagging, capabilities=FEW)


def is_end(message):
    return isinstance(message, BlockProgress) and message.sync == "end"


def dropped_end():
    return reporting(lambda messages: [each for each in messages if not is_end(each)])


def doubled_end():
    return reporting(lambda messages: [*messages, *filter(is_end, messages)])


def reversed_feedback():
    return reporting(lambda messages: sorted(messages, key=lambda message: not is_end(message)))


def late_motion():
    return lagging("rotations")


def late_lips():
    return lagging("face")


def late_cues():
    return lagging("audio")


def ignored_offsets():
    def without_offsets(behavior):
        ties = [replace(tie, ref=replace(tie.ref, offset=0)) if tie.ref.behavior else tie for tie in behavior.ties]
        return replace(behavior, ties=tuple(ties))

    return submitting(lambda block: replace(block, behaviors=tuple(map(without_offsets, block.behaviors))))


def always_merges():
    return submitting(lambda block: replace(block, composition="MERGE"))


def wrong_hand():
    def swapped(behavior):
        return replace(behavior, mode={"LEFT_HAND": "RIGHT_HAND", "RIGHT_HAND": "LEFT_HAND"}.get(behavior.mode))

    return submitting(lambda block: replace(block, behaviors=tuple(map(swapped, block.behaviors))), {"gesture"})


def deaf():
    class Deaf(Wrapper):
        def interrupt(self, block):
            pass

    return wrapped("compiler", "motor", Deaf, capabilities=FEW)


def talks_on():
    return showing(lambda frame: replace(frame, audio=tuple(cue for cue in frame.audio if not cue.stop)))


def snaps_back():
    class Snapping(Wrapper):
        rest, stopped = None, False

        def interrupt(self, block):
            self.inner.interrupt(block)
            self.stopped = True

        def frames(self):
            (frame,) = self.inner.frames()
            self.rest = self.rest or frame
            return [replace(frame, rotations=self.rest.rotations) if self.stopped else frame]

    return wrapped("compiler", "motor", Snapping, capabilities=frozenset({"head"}))


def backward_elbow():
    def bend(frame):
        rotations = frame.rotations.copy()
        rotations[JOINT_INDEX["l_elbow"]] = about([0, 1, 0], 0.6)
        return replace(frame, rotations=rotations)

    return showing(bend)


def unseeded():
    return showing(lambda frame: replace(frame, root=frame.root + np.float32(random.random() / 1000)))


def motionless():
    return showing(lambda frame: replace(frame, rotations=np.tile(np.float32([0, 0, 0, 1]), (54, 1))))
