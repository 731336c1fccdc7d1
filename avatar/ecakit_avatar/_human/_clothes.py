"""A top and trousers, cut from MakeHuman's skintight helper suit and loosened until they hang like cloth."""

from dataclasses import dataclass, replace

import numpy as np

from ecakit_avatar._human._fabrics import ABOVE_HIP, folds, jersey, twill
from ecakit_avatar._human._fastenings import fastenings
from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import reach
from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._necklines import neck_plane, neck_skin, neckline
from ecakit_avatar._human._painting import blob, mirrored, texel_values
from ecakit_avatar._human._part import Part
from ecakit_avatar._human._topology import (
    border,
    smoothed,
    split_corners,
    subdivided,
    subdivided_corners,
    toward_neighbors,
)
from ecakit_avatar._human._trims import SHORT_SLEEVE, cuffs, sleeve_hems, trouser_hems, waistband
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep, split_quads, vertex_normals
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, unit

# Meters above the wrist at which a long sleeve's cuff begins.
_ABOVE_WRIST = 0.062

# Meters. The radius at the knee of the legs that the trousers' measures are for.
_KNEE_RADIUS = 0.0568

# Meters above the floor.
_TROUSER_HEM = 0.08

_SHADE = (1.25, 1.25, 1.2)
_TOP_TEXELS = 768
_TWILL_TEXELS = 512


@dataclass(frozen=True, eq=False)
class _Suit:
    positions: Floats
    weights: Floats
    quads: Indices
    uvs: Floats

    def finer(self) -> "_Suit":
        values, quads = subdivided(np.hstack([self.positions, self.weights]), self.quads)
        return _Suit(values[:, :3], values[:, 3:], quads, subdivided_corners(self.uvs))

    def normals(self) -> Floats:
        return vertex_normals(self.positions, split_quads(self.quads))

    def spread_uvs(self) -> Floats:
        """The triangles' UVs (t, 3, 2), stretched to fill a texture of their own."""
        low, high = self.uvs.min((0, 1)), self.uvs.max((0, 1))
        return split_corners(0.01 + 0.98 * (self.uvs - low) / (high - low))

    def pull(self, *joints: str) -> Floats:
        """How much (v,) these joints of both sides hold each vertex."""
        return np.asarray(
            self.weights[:, [JOINT_INDEX[f"{side}_{joint}"] for side in "lr" for joint in joints]].sum(-1)
        )

    def cut(self, *openings: tuple[Floats, Floats]) -> "_Suit":
        """Without what lies beyond each opening: every vertex's distance (v,) past it, and the way (v, 3) out."""
        beyond = np.stack([distance for distance, _ in openings])
        kept = (beyond[:, self.quads].mean(-1) < 0).all(0)
        edge = border(self.quads[kept])
        positions = self.positions.copy()
        for number, (distance, way) in enumerate(openings):
            rim = edge[beyond[:, edge].argmax(0) == number]
            positions[rim] -= (distance[:, None] * way)[rim]
        return _Suit(positions, self.weights, self.quads[kept], self.uvs[kept])


def clothes_parts(figure: Figure) -> list[Part]:
    suit = _loosened(figure)
    style, top = figure.looks.top, _top(figure, suit)
    hem = figure.bind.place("l_hip")[1] + ABOVE_HIP
    trousers = _trousers(figure, suit, hem)
    band = waistband(figure, top, trousers, hem)
    parts = [top, trousers, band, neckline(figure, top), trouser_hems(figure, trousers, _TROUSER_HEM)]
    parts += [sleeve_hems(figure, top)] if style == "tshirt" else cuffs(figure, top, _ABOVE_WRIST)
    return parts + fastenings(figure, top, band)


def _loosened(figure: Figure) -> _Suit:
    """The suit, pulled taut across the body's hollows."""
    data, bind = figure.data, figure.bind
    vertices, renumbered = np.unique(data.quads["helper-tights"], return_inverse=True)
    quads = renumbered.reshape(-1, 4).astype(np.int32)
    weights = figure.weights[vertices].astype(float)
    # Cloth spreads a joint's bend wider than skin does, and does not follow the head or the hands.
    for joint, parent in (("skullbase", "vc4"), ("l_wrist", "l_elbow"), ("r_wrist", "r_elbow")):
        weights[:, JOINT_INDEX[parent]] += weights[:, JOINT_INDEX[joint]]
        weights[:, JOINT_INDEX[joint]] = 0
    suit = _Suit(
        figure.positions[vertices], smoothed(weights, quads, 2), quads, data.uvs[data.uv_quads["helper-tights"]]
    )

    places = mirrored(suit.positions)
    armpit = blob(places, bind.place("l_shoulder") + np.array([0, -0.08, 0]), (0.07, 0.09, 0.2))
    free = ((1 - armpit) ** 2 * smoothstep(0.0, -0.06, places[:, 1] - bind.place("l_shoulder")[1]))[:, None]
    free[border(quads)] = 0
    positions = smoothed(suit.positions, quads, 3, np.maximum(free, armpit[:, None]))
    for step in range(120):
        if step % 6 == 0:
            normals = vertex_normals(positions, split_quads(quads))
        outward = (toward_neighbors(positions, quads) * normals).sum(-1, keepdims=True)
        positions = positions + 0.6 * free * normals * outward.clip(0)
    return replace(suit, positions=positions, weights=smoothed(suit.weights, quads, 6, armpit[:, None]))


def _top(figure: Figure, suit: _Suit) -> Part:
    bind = figure.bind
    suit = suit.finer()
    places, normals = mirrored(suit.positions), suit.normals()
    shoulder, elbow, wrist = (bind.place(f"l_{joint}") for joint in ("shoulder", "elbow", "wrist"))
    outward = unit(wrist - elbow)
    sleeve = suit.pull("shoulder", "elbow")
    on_arm = (places[:, 0] > elbow[0] - 0.03) & (places[:, 1] > wrist[1] - 0.2)
    past_cuff = np.where(on_arm, (places - wrist) @ outward + _ABOVE_WRIST, -1)
    past_hem = np.where(on_arm, -1, bind.place("l_hip")[1] + ABOVE_HIP - places[:, 1])
    if figure.looks.top == "tshirt":
        outward = unit(elbow - shoulder)
        past_cuff = np.where(
            on_arm | (sleeve > 0.5), (places - shoulder - SHORT_SLEEVE * (elbow - shoulder)) @ outward, -1
        )
    neck, up = neck_plane(figure)
    past_neck = np.where(places[:, 0] < 0.1, (places - neck) @ up, -1)

    # The knit is thin over the shoulders, and gathers above its bands.
    ease = 0.001 + 0.004 * smoothstep(0, -0.15, places[:, 1] - shoulder[1])
    ease += 0.004 * np.exp(-(((past_cuff + 0.03) / 0.03) ** 2)) + 0.004 * np.exp(-(((past_hem + 0.035) / 0.03) ** 2))
    ease += 0.0022 * folds(figure, suit.positions, sleeve)
    if figure.looks.sex == "male" or figure.looks.top in ("shirt", "tshirt"):
        # These are cut straight, where a woman's knitwear is shaped to the waist.
        ease += 0.011 * (1 - sleeve) * np.exp(-(((past_hem + 0.1) / 0.085) ** 2))
    moves = normals * ease[:, None]
    # However the suit sits, the top must meet the nape, or it would come through the collar.
    near = np.flatnonzero((np.abs(past_neck) < 0.03) & (np.linalg.norm(places - neck, axis=-1) < 0.11))
    spokes = suit.positions[near] + moves[near] - neck
    slack = np.linalg.norm(spokes, axis=-1) - reach(neck, unit(spokes), neck_skin(figure))
    slack = np.where(np.isfinite(slack), slack - 0.0025, 0) * smoothstep(0.03, 0, spokes[:, 2])
    moves[near] -= unit(spokes) * (slack * smoothstep(-0.03, -0.008, past_neck[near]))[:, None]
    suit = replace(suit, positions=suit.positions + moves)
    way = np.where(suit.positions[:, :1] > 0, outward, outward * [-1, 1, 1])
    openings = (past_cuff, way), (past_hem, np.array([0.0, -1, 0])), (past_neck, up)
    suit = suit.cut(*((past + (moves * out).sum(-1), out) for past, out in openings))

    uvs, triangles = suit.spread_uvs(), split_quads(suit.quads)
    texels = texel_values(uvs, np.column_stack([suit.positions, sleeve])[triangles], _TOP_TEXELS)
    material = Material(texture=jersey(figure, texels[..., :3], texels[..., 3]), roughness=0.95)
    return Part(figure.looks.top, suit.positions, triangles, suit.weights, material, uvs=uvs, shade=_SHADE, most=4000)


def _trousers(figure: Figure, suit: _Suit, hem: float) -> Part:
    hip, knee, ankle = (figure.bind.place(f"l_{joint}") for joint in ("hip", "knee", "ankle"))
    places = mirrored(suit.positions)
    y = places[:, 1]
    # Below the thigh the legs are straight tubes, which the calves just fill.
    axis = np.stack([np.interp(y, *np.array([ankle, knee, hip])[:, [1, column]].T) for column in range(3)], -1)
    axis[:, 1] = y
    axis[:, 2] -= np.interp(y, [ankle[1], (ankle[1] + knee[1]) / 2, knee[1], hip[1]], [0.001, 0.003, -0.006, -0.01])
    radius = np.interp(y, [ankle[1], knee[1], hip[1]], [0.049, 0.062, 0.085])[:, None] * [0.92, 1, 1.14]
    around_knee = places[(np.abs(y - knee[1]) < 0.03)] - knee
    girth = np.linalg.norm(around_knee[:, ::2], axis=-1).mean() / _KNEE_RADIUS
    radius *= max(girth, 1.08 if figure.looks.sex == "male" else 1)
    tube = smoothstep(hip[1] - 0.1, knee[1] + 0.03, y)[:, None]
    places += tube * (axis + unit(places - axis) * radius - places)
    positions = np.copysign(places, np.column_stack([suit.positions[:, 0], places[:, 1:]]))
    past_top = np.where(suit.pull("shoulder", "elbow") > 0.5, 1, y - hem + 0.01)
    suit = replace(suit, positions=positions).cut(
        (past_top, np.array([0.0, 1, 0])), (_TROUSER_HEM + 0.03 - y, np.array([0.0, -1, 0]))
    )
    rim = border(suit.quads)
    suit.positions[rim[suit.positions[rim, 1] < knee[1]], 1] = _TROUSER_HEM
    uvs, triangles = suit.spread_uvs(), split_quads(suit.quads)
    material = Material(
        texture=twill(figure, texel_values(uvs, suit.positions[triangles], _TWILL_TEXELS)), roughness=0.9
    )
    return Part("trousers", suit.positions, triangles, suit.weights, material, uvs=uvs, shade=_SHADE)
