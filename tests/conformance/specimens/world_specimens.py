"""Plugins with one mistake each in walking, handling or the world. A compiler declares just what shows it."""

from dataclasses import replace

import numpy as np
from interpreter_specimens import each_behavior
from translator_specimens import feeding
from wrapping import Wrapper, altered, wrapped

from ecakit_core.behavior import Grasp, Locomotion, Put, SyncRef, Tie
from ecakit_core.feedback import Emission
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_registry import Registry

LEGS = slice(JOINT_INDEX["l_hip"], None)
FINGERS = [index for index, name in enumerate(JOINTS) if name[:2] in ("l_", "r_") and name[-1] in "123"]


def rewriting(kind, change, *capabilities):
    """Each behavior of the class `kind` is changed on its way in."""

    class Rewriting(Wrapper):
        def submit(self, block):
            behaviors = tuple(change(each) if isinstance(each, kind) else each for each in block.behaviors)
            return self.inner.submit(replace(block, behaviors=behaviors))

    return wrapped("compiler", "motor", Rewriting, capabilities=frozenset(capabilities))


def showing(change, *capabilities):
    def each(frames):
        return list(map(change, frames))

    return altered("compiler", "motor", "frames", each, capabilities=frozenset(capabilities))


def posing(change, *capabilities):
    return showing(lambda frame: replace(frame, objects=tuple(map(change, frame.objects))), *capabilities)


def opening(change, *capabilities):
    """`change(stage, settings)` gives what the compiler is opened with."""
    motor = Registry().compiler("motor")
    return replace(motor, factory=lambda *given: motor.factory(*change(*given)), capabilities=frozenset(capabilities))


def stiff(joints, *capabilities):
    def straighten(frame):
        rotations = frame.rotations.copy()
        rotations[joints] = 0, 0, 0, 1
        return replace(frame, rotations=rotations)

    return showing(straighten, *capabilities)


def stops_short():
    return rewriting(Locomotion, lambda walk: replace(walk, distance=0.2), "locomotion")


def never_runs():
    return rewriting(Locomotion, lambda walk: replace(walk, manner=walk.manner.replace("RUN", "WALK")), "locomotion")


def ghost():
    def without_crate(stage, settings):
        return replace(stage, objects=tuple(each for each in stage.objects if each.id != "crate")), settings

    return opening(without_crate, "locomotion")


def skater():
    def glide(frame):
        rotations, root = frame.rotations.copy(), frame.root.copy()
        rotations[LEGS], rotations[0], root[1] = (0, 0, 0, 1), (0, 0, 0, 1), 0.93
        return replace(frame, rotations=rotations, root=root)

    return showing(glide, "locomotion")


def wader():
    return showing(lambda frame: replace(frame, root=frame.root - np.float32([0, 0.04, 0])), "locomotion")


def always_seeks():
    return rewriting(Locomotion, lambda walk: replace(walk, steering="SEEK", distance=None), "locomotion", "steering")


def sits_in_the_air():
    return showing(lambda frame: replace(frame, root=frame.root + np.float32([0.5, 0, 0])), "postureShift", "stances")


def short_arm():
    return stiff([JOINT_INDEX["l_elbow"], JOINT_INDEX["r_elbow"]], "grasp")


def open_hand():
    return stiff(FINGERS, "grasp")


def snatcher():
    def lifted(pose):
        return replace(pose, position=tuple(np.add(pose.position, (0, 0.02, 0)))) if pose.holder else pose

    return posing(lifted, "grasp")


def no_holder():
    return posing(lambda pose: replace(pose, holder=None), "grasp")


def right_handed():
    return rewriting(Grasp, lambda grasp: replace(grasp, joint="r_wrist"), "grasp")


def never_lets_go():
    return rewriting(Grasp, lambda it: replace(it, ties=tuple(tie for tie in it.ties if tie.sync != "end")), "grasp")


def forgetful():
    return rewriting(Grasp, lambda grasp: replace(grasp, ties=(Tie("end", SyncRef(offset=3)),)), "grasp", "put")


def puts_back():
    return rewriting(Put, lambda put: replace(put, to=None), "grasp", "put")


def keeps_it():
    return showing(lambda frame: replace(frame, objects=()) if frame.character == "ben" else frame, "grasp", "put")


def no_looks():
    return posing(lambda pose: replace(pose, looks=None), "object")


def never_hides():
    return posing(lambda pose: replace(pose, visible=True), "object")


def echo():
    return showing(lambda frame: replace(frame, events=frame.events * 2), "emit")


def no_emission():
    def others(messages):
        return [each for each in messages if not isinstance(each, Emission)]

    return altered("compiler", "motor", "advance", others, capabilities=frozenset({"emit"}))


def stale_target():
    def fixed(behavior):
        return replace(behavior, target="0.9 1.4 1.2") if behavior.kind == "gaze" else behavior

    return rewriting(object, fixed, "gaze", "object")


def rooted():
    return stiff([0], "pointing", "locomotion")


def talks_over():
    def untied(behavior):
        return replace(behavior, ties=tuple(tie for tie in behavior.ties if not tie.ref.block))

    return rewriting(object, untied, "speech", "head", "cross-references")


def restless():
    class Restless(Wrapper):
        def frames(self):
            return [replace(each, face=each.face + np.float32(each.time > 60) / 2) for each in self.inner.frames()]

    return wrapped("compiler", "motor", Restless)


def always_upright():
    return feeding(lambda frame, _: replace(frame, root=np.float32([frame.root[0], 0.93, frame.root[2]])))


def told(change, base="col"):
    return feeding(lambda frame, _: replace(frame, objects=tuple(map(change, frame.objects))), base)


def shows_all(base="col"):
    return told(lambda pose: replace(pose, visible=True), base)


def shows_all_picture():
    return shows_all("panda3d")


def first_only():
    return feeding(lambda frame, _: frame if frame.character == "anna" else replace(frame, objects=()))


def unturned_picture():
    return told(lambda pose: replace(pose, rotation=(0.0, 0.0, 0.0, 1.0)), "panda3d")


def lost_hand():
    return each_behavior(lambda each: replace(each, joint=None) if each.kind == "grasp" else each)


def lost_place():
    return each_behavior(lambda each: replace(each, to=None) if each.kind == "put" else each)


def lost_visibility():
    return each_behavior(lambda each: replace(each, visible=None) if each.kind == "object" else each)


def lowered_data():
    return each_behavior(lambda each: replace(each, data=each.data.lower()) if each.kind == "emit" else each)
