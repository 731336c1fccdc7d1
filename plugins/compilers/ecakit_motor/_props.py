"""The objects' poses in the frames."""

from collections.abc import Mapping

from ecakit_core.frame import ObjectPose
from ecakit_core.stage import Stage
from ecakit_motor._kernels.pose import Poses
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.world import World


class Props:
    """An object is reported in the first frame, and then whenever it changes."""

    def __init__(self, stage: Stage, world: World) -> None:
        self._world, self._first = world, stage.characters[0].id
        self._looks = {each.id: each for each in stage.objects}
        self._sent: dict[str, ObjectPose] = {}
        self._seen: Situation | None = None

    def poses(self, now: float, bodies: Mapping[str, tuple[Poses, int]]) -> dict[str, list[ObjectPose]]:
        """By the character whose frame carries them. `bodies` has each one's poses and the row that is now."""
        situation, changed = self._world.at(now), []
        if situation is self._seen:
            return {}
        self._seen = situation
        for name, thing in situation.things.items():
            (x, y, z), (i, j, k, w) = thing.position.tolist(), thing.rotation.tolist()
            pose = ObjectPose(name, (x, y, z), (i, j, k, w), visible=thing.visible)
            if thing.looks != self._looks.get(name):
                changed.append(ObjectPose(name, pose.position, pose.rotation, None, pose.visible, thing.looks))
            elif pose != self._sent.get(name):
                changed.append(pose)
            self._sent[name], self._looks[name] = pose, thing.looks
        return {self._first: changed}
