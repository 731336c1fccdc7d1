"""FBX, binary or text, through ufbx."""

from dataclasses import replace
from typing import Any

import numpy as np

from ecakit_avatar._files import geometry
from ecakit_avatar._files.fbx_binding import affine, keep_alive
from ecakit_avatar._files.fbx_meshes import read_parts
from ecakit_avatar._files.model import Model, Take
from ecakit_avatar._files.native import run_native
from ecakit_avatar._files.reading import Reading

# Samples a second that a take is held between: the rate of film, and of the fastest capture.
_SLOWEST, _FASTEST = 24.0, 120.0


def read(reading: Reading, data: bytes, meshes: bool) -> Model:
    return run_native(reading, "ufbx", "FBX", _convert, reading, data, meshes)


def _convert(reading: Reading, data: bytes, meshes: bool) -> Model:
    scene = _load(reading, data, meshes)
    nodes = sorted(scene.nodes, key=lambda node: node.node_depth)
    if len(nodes) < 2 or not len(scene.connections_src):
        raise reading.damaged("it is cut short, or has no nodes")
    numbers = {node.element_id: number for number, node in enumerate(nodes)}
    model = Model(
        reading.path,
        tuple(node.name or f"node{number}" for number, node in enumerate(nodes)),
        tuple(-1 if node.parent is None else numbers[node.parent.element_id] for node in nodes),
        np.array([affine(node.node_to_parent) for node in nodes]),
        meters=scene.settings.unit_meters if 0 < scene.settings.unit_meters < np.inf else None,
    )
    world = model.world()
    for name, matrix in zip(model.names, world, strict=True):
        reading.check_finite(matrix, f'the node "{name}"')
    parts = tuple(geometry.unmirrored(part, world) for part in read_parts(reading, nodes, numbers)) if meshes else ()
    rate = min(_FASTEST, max(_SLOWEST, scene.settings.frames_per_second))
    stacks = list(scene.anim_stacks)
    names = geometry.distinct([stack.name or f"animation{index}" for index, stack in enumerate(stacks)])
    takes = [_take(reading, stack, name, nodes, rate) for stack, name in zip(stacks, names, strict=True)]
    moving = tuple(take for take in takes if take)
    return replace(model, parts=parts, takes=moving, files=tuple(reading.files), warnings=tuple(reading.warnings))


def _load(reading: Reading, data: bytes, meshes: bool) -> Any:
    import ufbx

    axis = ufbx.CoordinateAxis
    try:
        # From memory, and with external files off, ufbx opens none.
        scene = ufbx.load_memory(
            data,
            file_format=ufbx.FileFormat.FBX,
            load_external_files=False,
            ignore_geometry=not meshes,
            ignore_embedded=not meshes,
            index_error_handling=ufbx.IndexErrorHandling.ABORT_LOADING,
            # Maya's joints do not pass their scale on, which a product of matrices cannot say unaided.
            inherit_mode_handling=ufbx.InheritModeHandling.COMPENSATE,
            target_axes=ufbx.CoordinateAxes(axis.POSITIVE_X, axis.POSITIVE_Y, axis.POSITIVE_Z),
        )
    except ufbx.UfbxError as error:
        if isinstance(error, ufbx.TruncatedFileError):
            raise reading.error("the file is cut short; download or export it again") from None
        raise reading.damaged(f"it is cut short, or a part or an index in it is not valid ({error})") from None
    keep_alive(scene)
    return scene


def _take(reading: Reading, stack: Any, name: str, nodes: list[Any], rate: float) -> Take | None:
    keyed = {prop.element.element_id for layer in stack.layers for prop in layer.anim_props}
    # The nodes that ufbx adds for scale have no keys of their own, and those below them move with their scale.
    helped = {node.element_id for node in nodes if node.is_scale_helper and node.parent.element_id in keyed}
    helped |= {
        node.element_id
        for node in nodes[1:]
        if node.parent.scale_helper is not None and node.parent.element_id in keyed
    }
    moved = [number for number, node in enumerate(nodes) if node.element_id in keyed or node.element_id in helped]
    if not moved:
        return None
    start, end = stack.time_begin, stack.time_end
    if end <= start:
        curves = [curve for layer in stack.layers for value in layer.anim_values for curve in value.curves if curve]
        keys = [key.time for curve in curves for key in curve.keyframes]
        start, end = min(keys, default=0.0), max(keys, default=0.0)
    reading.reserve(128 * (end - start) * rate * len(moved), f'the {end - start:.0f} s of the animation "{name}"')
    times = np.linspace(start, end, round((end - start) * rate) + 1)
    matrices, anim = np.empty((len(times), len(moved), 4, 4), np.float32), stack.anim
    for column, number in enumerate(moved):
        poses = [nodes[number].evaluate_transform(anim, time) for time in times.tolist()]
        matrices[:, column] = geometry.compose(*(np.array(values) for values in zip(*poses, strict=True)))
    reading.check_finite(matrices, f'the animation "{name}"')
    return Take(name, times - start, tuple(moved), matrices)
