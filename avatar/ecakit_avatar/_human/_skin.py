"""The skin that shows: a painted head and neck, the hands, and the lining of the mouth and eye sockets.

Places on the face are given in the base mesh's coordinates, so they suit every shape of head.
"""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._human._feelings import flushes, tears_part
from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._markings import beard, brows, creases
from ecakit_avatar._human._necklines import neck_plane
from ecakit_avatar._human._painting import blob, blurred, mirrored, noise, paint, texel_values, texture
from ecakit_avatar._human._part import Part
from ecakit_avatar._human._scalp import above_hairline
from ecakit_avatar._human._topology import averages, split_corners
from ecakit_avatar._human._trims import SHORT_SLEEVE
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep, split_quads, vertex_normals
from ecakit_avatar.color import linear
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, rotate, unit

_TEXTURE_SIZE = 1024
_ROUGHNESS = 0.64
_PALM, _NAIL = (0.76, 0.56, 0.46), (0.92, 0.7, 0.7)

# Light scatters under the skin, so its shadows lose less red than blue.
_SHADE = (0.6, 0.85, 0.95)

# MakeHuman's UV map has the head on its side in this box (left, top, right, bottom), with the face at this spot.
_HEAD_ISLAND = (0.635, 0.17, 1.0, 0.858)
_FACE_SPOT = (0.865, 0.516)

# The texture's corner is off the head, and holds the plain skin color for the neck.
_PLAIN_TEXELS = 24

# Vertex colors can only darken a texture, so the texture is up to this much too bright and leaves room for pallor.
_HEADROOM = 1.9


def skin_parts(figure: Figure) -> list[Part]:
    data, skin = figure.data, np.maximum(figure.looks.skin, 0.01)
    quads, uvs = data.quads["body"], data.uvs[data.uv_quads["body"]]
    base = data.positions[quads]
    on_island = ((uvs > _HEAD_ISLAND[:2]) & (uvs < _HEAD_ISLAND[2:])).all((1, 2)) & (base[..., 1] > 0.55).all(-1)
    lining = ~on_island & (base[..., 1] > 0.62).all(-1) & (np.abs(uvs[..., 1] - 0.65) < 0.35).all(-1)
    neck = ~on_island & ~lining & (base[..., 1] > 0.525).all(-1) & (np.abs(base[..., 0]) < 0.085).all(-1)

    positions, covered = _under_clothes(figure)
    on_island, neck = (kind & ~covered[quads].all(-1) for kind in (on_island, neck))

    head_uvs = _magnified(uvs[on_island])
    corners = np.concatenate([base[on_island], uvs[on_island]], -1)
    texels = texel_values(split_corners(head_uvs), split_corners(corners), _TEXTURE_SIZE)
    plain = np.full((int(neck.sum()), 4, 2), 1 - _PLAIN_TEXELS / 2 / _TEXTURE_SIZE)
    head = Part(
        "head",
        positions,
        split_quads(np.vstack([quads[on_island], quads[neck]])),
        figure.weights,
        Material(texture=_complexion(figure, texels[..., :3], texels[..., 3:]), roughness=_ROUGHNESS),
        uvs=split_corners(np.vstack([head_uvs, plain])),
        shapes=figure.shapes,
        shade=_SHADE,
        colors=np.tile(linear(skin) / linear(skin * _brightening(figure)), (len(data.positions), 1)),
        tints=flushes(figure),
        most=5400,
    )
    # The lining is as red as the lips where it meets them, and nearly black at the throat.
    depth = smoothstep(0.152, 0.115, data.positions[:, 2:])
    colors = linear(_lips(figure)) * (0.5 - 0.47 * depth) * [1, 0.65, 0.7]
    inside = Part(
        "lining",
        figure.positions,
        split_quads(quads[lining]),
        figure.weights,
        Material(roughness=1),
        colors=colors,
        shapes=figure.shapes,
        most=600,
    )
    return [head, inside, _hands(figure), tears_part(figure)]


def _under_clothes(figure: Figure) -> tuple[Floats, NDArray[np.bool_]]:
    """The vertices, with those below the neckline sunk so that no pose brings them through; and which to leave out."""
    center, up = neck_plane(figure.at_usual_height())
    spokes = figure.positions - center * figure.size
    depth = -spokes @ up / figure.size
    inward = unit(spokes - np.outer(spokes @ up, up))
    return figure.positions - 0.014 * figure.size * smoothstep(-0.001, 0.02, depth)[:, None] * inward, depth > 0.008


def _brightening(figure: Figure) -> Floats:
    """The factors by which the red, green and blue of the head's sRGB texture are brighter than the skin's."""
    return np.asarray(np.clip(0.92 / np.maximum(figure.looks.skin, 0.1), 1, _HEADROOM ** (1 / 2.2)), np.float32)


def _lips(figure: Figure) -> Floats:
    """sRGB. Men's and old people's lips differ less from their skin."""
    looks = figure.looks
    redness = (0.6 if looks.sex == "male" else 1) * np.interp(looks.age, [8, 20, 50, 80], [0.8, 1, 1, 0.8])
    return np.asarray(np.array(looks.skin) * (1 - redness * np.array([0.115, 0.368, 0.287])))


def _magnified(uvs: Floats) -> Floats:
    """The head's UVs, spread over a whole texture of which the face gets the most."""
    low, high = (np.arcsinh((np.array(edge) - _FACE_SPOT) / 0.06) for edge in (_HEAD_ISLAND[:2], _HEAD_ISLAND[2:]))
    return np.asarray((np.arcsinh((uvs - _FACE_SPOT) / 0.06) - low) / (high - low))


def _complexion(figure: Figure, base: Floats, uvs: Floats) -> NDArray[np.uint8]:
    """The head's texture, from where each texel is on the base mesh and in MakeHuman's masks."""
    looks, mask, random = figure.looks, figure.data.mask, np.random.default_rng(1)
    size = base.shape[:2]
    skin, hair = np.array(looks.skin, np.float32), np.array(looks.hair)
    places = mirrored(base)
    canvas = np.tile(skin, (*size, 1))

    ears = smoothstep(0, 0.3, mask("ears", uvs))
    flush = skin * [0.99, 0.8, 0.81]
    paint(canvas, flush, 0.42 * blob(places, (0.044, 0.697, 0.133), (0.021, 0.018, 0.03)))
    paint(canvas, flush, 0.35 * blob(places, (0, 0.692, 0.165), (0.017, 0.013, 0.02)))
    paint(canvas, flush, 0.2 * blob(places, (0, 0.628, 0.148), (0.018, 0.012, 0.02)) + 0.35 * ears)
    paint(canvas, skin * [0.8, 0.7, 0.7], 0.3 * blob(places, (0.036, 0.7345, 0.137), (0.016, 0.0055, 0.02)))
    # The sockets are lightened against their baked shadow, which alone looks tired.
    paint(canvas, skin * [1.06, 1.08, 1.1], blob(places, (0.018, 0.738, 0.138), (0.012, 0.008, 0.02)))
    paint(canvas, skin * [1.04, 1.05, 1.06], blob(places, (0.026, 0.716, 0.138), (0.015, 0.005, 0.02)))
    paint(canvas, skin * [0.3, 0.12, 0.12], 0.9 * blob(places, (0.0085, 0.6875, 0.152), (0.004, 0.003, 0.0045)))

    lips = blurred(mask("lips", uvs), 2.5)
    furrows = 1 + 0.035 * noise(random, (420, 50), size)
    paint(canvas, _lips(figure) * furrows[..., None], 0.9 * lips)
    paint(
        canvas,
        _lips(figure) * [0.75, 0.55, 0.58],
        0.8 * lips * smoothstep(0.151, 0.144, places[..., 2] + 20 * places[..., 0] ** 2),
    )

    canvas *= (1 + 0.012 * noise(random, (48, 48), size) + 0.014 * noise(random, (460, 460), size))[..., None]
    if aged := float(np.interp(looks.age, [38, 80], [0, 1])):
        paint(canvas, skin * [0.66, 0.56, 0.54], 0.7 * aged * creases(places))
        paint(canvas, skin * [0.8, 0.72, 0.64], 0.3 * aged * smoothstep(0.7, 1.1, noise(random, (110, 110), size)))
    # Brows are darker than fair or gray hair.
    paint(
        canvas,
        hair * np.interp(hair.max(), [0.3, 0.8], [1, 0.6]) * (0.85 - 0.5 * (hair.max() - hair).clip(0, 0.3)),
        brows(looks, places, random),
    )
    if looks.beard != "none":
        whiskers = hair * (0.95 + 0.25 * noise(random, (400, 160), size))[..., None]
        paint(canvas, whiskers, beard(looks, places, random) * (1 - smoothstep(0, 0.4, lips)) * (1 - ears))
    wisps = 0.002 * noise(random, (330, 40), size)
    if looks.hairstyle != "bald":
        paint(canvas, hair * 0.85, smoothstep(-0.007, 0.008, above_hairline(looks, base) + wisps) * (1 - ears))
    canvas[-_PLAIN_TEXELS:, -_PLAIN_TEXELS:] = skin
    return texture(canvas * _brightening(figure))


def _hands(figure: Figure) -> Part:
    data, bind, skin = figure.data, figure.bind, np.array(figure.looks.skin)
    quads = data.quads["body"]
    places = mirrored(figure.positions)
    forearm = bind.place("l_wrist") - bind.place("l_elbow")
    bare = ((places - bind.place("l_elbow")) @ forearm > 0.72 * forearm @ forearm) & (
        places[:, 0] > bind.place("l_elbow")[0]
    )
    if figure.looks.top == "tshirt":
        arm = bind.place("l_elbow") - bind.place("l_shoulder")
        on_arm = figure.weights[:, [JOINT_INDEX[f"{side}_{joint}"] for side in "lr" for joint in ("shoulder", "elbow")]]
        bare |= (on_arm.sum(-1) > 0.5) & ((places - bind.place("l_shoulder")) @ arm > (SHORT_SLEEVE - 0.13) * arm @ arm)
    colors = np.tile(skin, (len(places), 1))
    # Palms are pale whatever the skin.
    down = rotate(bind.turns[JOINT_INDEX["l_wrist"]], np.array([0.0, -1, 0]))
    normals = vertex_normals(figure.positions, split_quads(quads))
    normals[:, 0] *= np.sign(figure.positions[:, 0])
    palm = smoothstep(0.1, 0.7, normals @ down) * smoothstep(
        -0.01, 0.02, (places - bind.place("l_wrist")) @ unit(forearm)
    )
    paint(colors, np.maximum(skin, _PALM), 0.6 * palm)
    for finger in ("thumb", "index", "middle", "ring", "pinky"):
        for number in (1, 2, 3):
            paint(colors, skin * [0.97, 0.84, 0.83], 0.7 * blob(places, bind.place(f"l_{finger}{number}"), 0.014))
    nails = data.mask("fingernails", data.uvs[data.uv_quads["body"]]).reshape(-1, 1)
    paint(colors, 0.6 * np.array(_NAIL) + 0.4 * skin, averages(quads.ravel(), nails, len(places))[:, 0])
    triangles = split_quads(quads[bare[quads].all(-1)])
    return Part(
        "hands",
        figure.positions,
        triangles,
        figure.weights,
        Material(roughness=_ROUGHNESS),
        colors=linear(colors),
        shade=(0.4, 0.58, 0.65),
        most=3400 if figure.looks.top == "tshirt" else 2800,
    )
