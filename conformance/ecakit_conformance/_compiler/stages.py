"""Where the reference utterances are performed."""

from dataclasses import replace

from ecakit_avatar import load_skeleton
from ecakit_conformance._references import world_utterances
from ecakit_core.behavior import Block
from ecakit_core.stage import Character, Grip, SceneObject, Stage

_ANNA = Character("anna", load_skeleton("mannequin")[1])

STAGE = Stage((_ANNA,), (SceneObject("lamp", (1.1, 1.75, 1.7)), SceneObject("box", (-0.75, 1.1, 1.6))))
ROOM = Stage(
    (_ANNA,),
    (
        SceneObject("crate", (1.4, 0.45, 0.0), size=(0.4, 0.9, 0.8)),
        SceneObject("chair", (-1.6, 0.22, 0.0), size=(0.44, 0.44, 0.44), facing=90.0),
        SceneObject("door", (-0.6, 1.0, -2.4), size=(0.9, 2.0, 0.06)),
        SceneObject("ball", (0.9, 1.4, 1.2), "sphere"),
        SceneObject("key", (-0.9, 1.0, 1.0), visible=False),
    ),
)
TABLE = Stage(
    (_ANNA,),
    (
        SceneObject("table", (-0.1, 0.45, 0.5), size=(0.8, 0.9, 0.36)),
        SceneObject("cup", (-0.1, 0.95, 0.42), size=(0.06, 0.1, 0.06), grips=(Grip("lid", (0, 0.05, 0), (0, -1, 0)),)),
        SceneObject("tray", (-0.33, 0.91, 0.42), size=(0.18, 0.02, 0.18)),
    ),
)
PAIR = replace(TABLE, characters=(_ANNA, replace(_ANNA, id="ben", position=(0.0, 0.0, 1.05), facing=180.0)))

_BY_NAME = {"room": ROOM, "table": TABLE, "pair": PAIR}


def stage_for(block: Block) -> Stage:
    return next((_BY_NAME[name] for name, bodies in world_utterances().items() if block.id in bodies), STAGE)
