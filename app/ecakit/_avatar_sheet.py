"""The test sheet of `ecakit avatar inspect`: poses and faces in which a wrong guess is plain to see."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import numpy as np
from PIL import Image, ImageDraw

from ecakit._gallery import picture_engine
from ecakit._output.lettering import INK, PAPER, fitted, font
from ecakit._output.scratch import whole_or_nothing
from ecakit._rehearsal import Rehearsal
from ecakit._reporter import Reporter
from ecakit._scene import orbited
from ecakit._scene.reader import Scene
from ecakit._settings import Settings
from ecakit_avatar import avatar_for
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine, Output
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about
from ecakit_core.stage import Camera
from ecakit_registry import Registry

# Pixels.
_CELL, _CAPTION, _GAP, _COLUMNS = 300, 30, 8, 6
_FOV = 20.0  # Degrees.
_GESTURES = {
    "wave": "Wave: palm to you",
    "thumbs_up": "Thumb up",
    "count_2": "Two fingers",
    "offer": "Offer: palm up",
    "count_1": "One finger",
    "shrug": "Shrug",
}
_FACES: Mapping[str, Mapping[str, float]] = {
    "Face at rest": {},
    'Saying "ah"': {"viseme_aa": 1},
    'Saying "oo"': {"viseme_U": 1},
    'Saying "ee"': {"viseme_I": 1},
    'Saying "m"': {"viseme_PP": 1},
    'Saying "f"': {"viseme_FF": 1},
    "Eye shut on your right": {"eyeBlinkLeft": 1},
    "Smile": {"mouthSmileLeft": 0.8, "mouthSmileRight": 0.8, "cheekSquintLeft": 0.5, "cheekSquintRight": 0.5},
    "Brows up": {"browInnerUp": 1, "browOuterUpLeft": 1, "browOuterUpRight": 1},
    "Frown": {"browDownLeft": 1, "browDownRight": 1, "mouthFrownLeft": 0.7, "mouthFrownRight": 0.7},
    "Eyes to your right": {"eyeLookOutLeft": 0.7, "eyeLookInRight": 0.7},
    "Eyes down": {"eyeLookDownLeft": 0.7, "eyeLookDownRight": 0.7},
}
# Radians that the eyes turn for an eyeLook weight of 1.
_FULL_LOOK = math.radians(32)
_EYES = [JOINT_INDEX["l_eyeball_joint"], JOINT_INDEX["r_eyeball_joint"]]


@dataclass(frozen=True, slots=True)
class _Cell:
    caption: str
    frame: Frame
    camera: Camera


def draw_test_sheet(
    avatar: str, output: Path, translator: str | None, reporter: Reporter, protected: Sequence[Path]
) -> None:
    registry = Registry()
    plugin = picture_engine(registry, translator, "a test sheet")
    with whole_or_nothing(protected) as scratch:
        path = scratch.path_for(output)
        # The report has already given the warnings.
        rehearsal = Rehearsal(Scene(), Settings(avatar=avatar), registry, lambda _: None)
        cells = list(_cells(rehearsal, registry, reporter))
        across, down = _CELL + _GAP, _CELL + _CAPTION + _GAP
        sheet = Image.new("RGB", (_GAP + _COLUMNS * across, _GAP + math.ceil(len(cells) / _COLUMNS) * down), PAPER)
        for camera in dict.fromkeys(cell.camera for cell in cells):
            stage = replace(rehearsal.stage, camera=camera)
            with closing(plugin.factory(stage, Output(size=(_CELL, _CELL)))) as engine:
                for index, cell in ((index, cell) for index, cell in enumerate(cells) if cell.camera == camera):
                    engine.apply([replace(cell.frame, time=float(index))])
                    x, y = _GAP + index % _COLUMNS * across, _GAP + index // _COLUMNS * down
                    sheet.paste(Image.fromarray(cast(Engine, engine).picture()).convert("RGB"), (x, y))
                    caption = fitted(cell.caption, font(16), _CELL)
                    ImageDraw.Draw(sheet).text((x + 2, y + _CELL + 5), caption, INK, font(16))
                    reporter.progress(index + 1, len(cells))
        sheet.save(path, "PNG")


def _cells(rehearsal: Rehearsal, registry: Registry, reporter: Reporter) -> Iterator[_Cell]:
    character = rehearsal.stage.characters[0]
    avatar, places = avatar_for(character), character.skeleton.rest_positions()
    still = np.tile(np.array([0, 0, 0, 1], np.float32), (len(JOINTS), 1))
    tee = Frame(0.0, character.id, still, places[0].astype(np.float32), np.zeros(len(FACE), np.float32))
    height = max(float(mesh.positions[:, 1].max()) for mesh in avatar.meshes)
    span = 2.2 * float(places[JOINT_INDEX["l_middle3"], 0])
    whole, upper = _camera((0, height / 2, 0), max(1.15 * height, span)), _camera((0, 0.76 * height, 0.1), 0.7 * height)
    entries = {entry.name: entry for entry in registry.gestures(reporter.notice)}
    poses = {name: rehearsal.take(entries[name]).frame for name in (*_GESTURES, "bow") if name in entries}
    yield _Cell("T pose: palms down", tee, whole)
    yield _Cell("T pose: from its left", tee, orbited(whole, 90))
    for name, orbit in (("offer", 0), ("offer", 90), ("wave", 180), ("bow", 90)):
        if name in poses:
            view = {0: "the front", 90: "its left", 180: "behind"}[orbit]
            yield _Cell(f"{name.title()}: from {view}", poses[name], orbited(whole, orbit) if orbit else whole)
    yield from (_Cell(caption, poses[name], upper) for name, caption in _GESTURES.items() if name in poses)
    left, right = places[_EYES]
    close = _camera(((left + right) / 2 - [0, 0.3 * (left - right)[0], 0]).tolist(), max(4.2 * (left - right)[0], 0.2))
    for caption, weights in _FACES.items() if any(mesh.morphs for mesh in avatar.meshes) else ():
        face, rotations = tee.face.copy(), still.copy()
        face[[FACE_INDEX[name] for name in weights]] = list(weights.values())
        down, out = (weights.get(f"eyeLook{way}Left", 0.0) for way in ("Down", "Out"))
        rotations[_EYES] = about([1, 0, 0] if down else [0, 1, 0], _FULL_LOOK * (down + out))
        yield _Cell(caption, replace(tee, rotations=rotations, face=face), close)


def _camera(middle: Sequence[float], size: float) -> Camera:
    """Sees a square of this `size` from the front."""
    x, y, z = map(float, middle)
    return Camera((x, y, z + float(size) / 2 / math.tan(math.radians(_FOV) / 2)), (x, y, z), _FOV)
