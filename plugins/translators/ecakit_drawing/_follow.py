"""A camera operator who does not know the script. ecakit_viewer's follow.js does the same."""

import math
from collections.abc import Sequence

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera, Stage
from ecakit_drawing._framing import Body, at_bearing, bearing, corners, sees, taking_in
from ecakit_drawing._scenery import Scenery
from ecakit_drawing.tuning import AHEAD, ARRIVED, CLOSING, CUT, GLANCE, LAG, NEAR, PATIENCE, STILL, TRAIL

# Meters. An object's pose is rounded by less.
_UNMOVED = 1e-3
_LEVEL = np.array([1.0, 0.0, 1.0])


class Follower:
    """Keeps in view what the stage's camera `follows`, in a picture `aspect` times as wide as it is high."""

    def __init__(self, stage: Stage, aspect: float) -> None:
        self.aspect = aspect
        self._home = stage.camera
        cast = {"nobody": (), "face": stage.characters[:1], "everyone": stage.characters}[stage.camera.follows]
        self._bodies = {character.id: Body(character) for character in cast}
        self._scenery, self._set = Scenery(stage), {thing.id: thing for thing in stage.objects}
        self._frames: dict[str, Frame] = {}
        self._roots: dict[str, Floats] = {}
        self._box = np.zeros((2, 3))
        self._time = self._glanced = self._moved = self._stirred = -math.inf
        # Changes to a `bearing`, with the distance's as a logarithm: where it should be, is heading, and is.
        self._goal: Floats = np.zeros(6)
        self._eased: Floats = np.zeros(6)
        self._shift: Floats = np.zeros(6)

    def apply(self, frames: Sequence[Frame]) -> None:
        self._frames |= {frame.character: frame for frame in frames if frame.character in self._bodies}
        if not (frames and self._frames):
            return
        self._scenery.change(pose for frame in frames for pose in frame.objects)
        passed, self._time = frames[-1].time - self._time, frames[-1].time
        if not 0 <= passed <= CUT:
            self._roots, self._moved, self._stirred = {}, -math.inf, -math.inf
            self._goal = self._eased = self._shift = self._glance()
            return
        if self._time - self._glanced > GLANCE - 1e-6:
            self._goal = self._glance()
        if np.abs(self._shift - self._goal).max() > ARRIVED:
            share = 1 - math.exp(-passed / LAG)
            self._eased = self._eased + share * (self._goal - self._eased)
            self._shift = self._shift + share * (self._eased - self._shift)

    def moved(self, camera: Camera) -> Camera:
        """The stage's camera, or one that the user has made of it, as it is now."""
        if not self._shift.any():
            return camera
        values = bearing(camera) + self._shift
        values[3] = bearing(camera)[3] * math.exp(self._shift[3])
        values[5] = min(values[5], math.pi / 2 - ARRIVED)
        return at_bearing(camera, values)

    def _glance(self) -> Floats:
        passed, self._glanced = self._time - self._glanced, self._time
        rooms = {name: self._bodies[name].room(frame) for name, frame in self._frames.items()}
        before, self._roots = self._roots, {name: frame.root * _LEVEL for name, frame in self._frames.items()}
        speeds = {name: (self._roots[name] - root) / passed for name, root in before.items()}
        if any(np.linalg.norm(speed) > STILL for speed in speeds.values()):
            self._moved = self._time
        things = self._changed_near([room.box.mean(0) for room in rooms.values()])
        if any(room.astir for room in rooms.values()) or not sees(self._home, corners(things), self.aspect):
            self._stirred = self._time
        ahead = [room.box + lead * speeds.get(name, 0.0) for name, room in rooms.items() for lead in AHEAD]
        points = np.vstack([*ahead, *things])
        self._keep(np.array([points.min(0), points.max(0)]), passed if before else math.inf)
        if self._time - self._stirred > PATIENCE:
            return np.zeros(6)
        if self._home.follows == "face":
            ((name, room),) = rooms.items()
            return np.append(room.head + 2 * LAG * speeds.get(name, 0.0), np.zeros(3))
        if sees(self._home, corners(self._box), self.aspect):
            return np.zeros(6)
        wanted, home = bearing(taking_in(corners(self._box), self._home, self.aspect)), bearing(self._home)
        goal = wanted - home
        goal[3], goal[4] = math.log(wanted[3] / home[3]), math.remainder(goal[4], math.tau)
        return goal

    def _changed_near(self, middles: Sequence[Floats]) -> Floats:
        """The boxes (n, 2, 3) of the objects in view that are not as the stage had them."""
        boxes = []
        for name, (pose, looks, _) in self._scenery.props.items() if self._home.follows == "everyone" else ():
            first = self._set.get(name)
            as_set = first is looks and looks.visible and math.dist(pose.position, looks.position) < _UNMOVED
            if pose.visible and not as_set and any(math.dist(pose.position, middle) < NEAR for middle in middles):
                boxes.append(np.add(pose.position, np.outer([-0.5, 0.5], looks.size)))
        return np.array(boxes).reshape(-1, 2, 3)

    def _keep(self, box: Floats, passed: float) -> None:
        """Grow the remembered box round this one, and let go of what lies far behind or long ago."""
        trail = TRAIL * self.aspect * max(body.height for body in self._bodies.values())
        closing = CLOSING * passed if self._time - self._moved > PATIENCE else 0.0
        low, high = self._box[0] + closing, self._box[1] - closing
        self._box = np.array([low.clip(box[0] - trail, box[0]), high.clip(box[1], box[1] + trail)])
