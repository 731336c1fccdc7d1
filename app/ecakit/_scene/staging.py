"""Giving a scene's roles their bodies and its camera a place."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ecakit._scene.camera import framed, with_headroom
from ecakit._scene.reader import Scene, read_scene
from ecakit._settings import Settings
from ecakit_avatar import load_skeleton
from ecakit_core.stage import Character, Stage

DEFAULT_AVATAR = "ada"


def scene_of(settings: Settings) -> Scene:
    return Scene() if settings.scene is None else read_scene(Path(settings.scene))


def set_stage(scene: Scene, settings: Settings, notify: Callable[[str], None]) -> Stage:
    """The user's avatar is for the first character, and for any other that has none of its own."""
    characters: list[Character] = []
    for role in scene.roles:
        first, second = (role.avatar, settings.avatar) if characters else (settings.avatar, role.avatar)
        avatar, skeleton = load_skeleton(first or second or DEFAULT_AVATAR, notify=notify)
        characters.append(Character(role.id, skeleton, avatar, role.position, role.facing))
    stage = Stage(tuple(characters), scene.objects)
    camera = framed(stage, settings.camera or "auto")
    if settings.camera:
        return replace(stage, camera=camera)
    camera = scene.aimed(camera)
    if scene.camera and settings.avatar and scene.roles[0].avatar not in (None, settings.avatar):
        camera = with_headroom(camera, characters[0])  # The scene's camera was aimed at someone else.
    return replace(stage, camera=camera)


def recast(stage: Stage, avatar: str | None, notify: Callable[[str], None]) -> Stage:
    """A stored stage, with the user's avatar, if there is one, for its first character."""
    if avatar is None:
        return stage
    name, skeleton = load_skeleton(avatar, notify=notify)
    first, *others = stage.characters
    return replace(stage, characters=(replace(first, avatar=name, skeleton=skeleton), *others))


def reframed(stage: Stage, preset: str | None) -> Stage:
    """A stored stage, with the user's camera if there is one."""
    return replace(stage, camera=framed(stage, preset)) if preset else stage
