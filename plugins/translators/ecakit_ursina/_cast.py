"""The cast as Entities."""

from panda3d import core as p3d
from ursina import Audio, Entity, audio, destroy, scene

from ecakit_core.stage import Stage
from ecakit_pandafigure import GameCast


def attach_entity(parent: p3d.NodePath, name: str) -> Entity:
    # The meshes bring their own shader, and Ursina's default would not run in the software renderer.
    entity = Entity(parent=parent, name=name, shader=None)
    # Nor is a scene's fog for them: Ursina leaves one switched on that only its own shaders know to be clear.
    entity.set_fog_off()
    return entity


class Cast(GameCast):
    """A stage's characters, and its `objects` if wanted, under an Entity of the running Ursina app.

    `root` and what `joint` returns are Entities. A character that faces ecakit's +Z faces Ursina's -Z, toward the
    default camera. Speech follows `Audio.volume_multiplier` and the audio group `dialogue`.
    """

    def __init__(self, stage: Stage, parent: p3d.NodePath = scene, *, objects: bool = True) -> None:
        super().__init__(stage, parent, attach_entity, objects=objects, studio_light=True)

    def _volume(self) -> float:
        # Ursina 7 has no groups.
        group = audio.audio_groups.dialogue.volume_multiplier if hasattr(audio, "audio_groups") else 1
        return float(Audio.volume_multiplier * group)

    def _remove(self) -> None:
        _destroy_tree(self.root)


def _destroy_tree(entity: Entity) -> None:
    """Ursina would leave the children among the scene's entities."""
    for child in list(entity.children):
        _destroy_tree(child)
    destroy(entity)
