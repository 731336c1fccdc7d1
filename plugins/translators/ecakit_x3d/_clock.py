"""The clock that plays a scene over and over, and the interpolators and sound that follow it."""

from collections.abc import Sequence
from typing import IO
from urllib.parse import quote

import numpy as np
from lxml import etree
from numpy.typing import NDArray

from ecakit_core.rotation import Floats
from ecakit_x3d._nodes import node, numbers

_INTERPOLATORS = {"translation": "Position", "rotation": "Orientation", "scale": "Position", "weight": "Scalar"}
# Decimals of a key, which is a share of the whole time: a millisecond in three hours.
_KEY_DECIMALS = 7
# Meters: wherever the viewer is.
_EVERYWHERE = 10_000
# Seconds. A cycle must have a length even if there is only one frame.
_SHORTEST = 0.001


class Clock:
    """Its nodes go straight into a `file` that has reached the end of its scene, since together they are large."""

    def __init__(self, file: IO[bytes], times: Sequence[float]) -> None:
        self._file = file
        self._scene = scene = etree.Element("Scene")
        length = max(times[-1], _SHORTEST)
        self._keys = np.array(times) / length
        # Left to itself a loop has run since 1970. This one has stopped, and starts when the viewer arrives.
        node(scene, "TimeSensor", DEF="Clock", cycleInterval=length, loop=True, stopTime=1)
        node(scene, "ProximitySensor", DEF="Arrival", size=[_EVERYWHERE] * 3)
        self._route("Arrival", "enterTime", "Clock", "set_startTime")

    def drive(self, target: str, field: str, values: Floats) -> None:
        """`values` has a row for each time. Those in the midst of a standstill are left out."""
        rows = values.reshape(len(values), -1)
        changes = (rows[1:] != rows[:-1]).any(1)
        kept = np.append(True, changes) | np.append(changes, True)
        self._interpolate(target, field, self._keys[kept], rows[kept])

    def show(self, target: str, shown: NDArray[np.bool_]) -> None:
        """Scale a transform to nothing at the times when it is not `shown`. A key that comes twice makes a step."""
        steps = np.flatnonzero(shown[1:] != shown[:-1]) + 1
        keys = np.concatenate([[0], steps.repeat(2), [len(shown) - 1]])
        values = np.concatenate([[0], np.column_stack([steps - 1, steps]).ravel(), [-1]])
        self._interpolate(target, "scale", self._keys[keys], np.repeat(shown[values, None], 3, 1).astype(float))

    def play(self, file: str) -> None:
        """The sound starts anew with each cycle, so it cannot drift from the lips."""
        reach = dict.fromkeys(("minBack", "minFront", "maxBack", "maxFront"), _EVERYWHERE)
        sound = node(self._scene, "Sound", spatialize=False, **reach)
        url = quote(file, errors="surrogateescape")
        node(sound, "AudioClip", DEF="Speech", description="Speech", url=f'"{url}"', stopTime=1)
        self._route("Clock", "cycleTime", "Speech", "set_stopTime")
        self._route("Clock", "cycleTime", "Speech", "set_startTime")

    def _interpolate(self, target: str, field: str, keys: Floats, rows: Floats) -> None:
        name, kind = f"{target}_{field}", f"{_INTERPOLATORS[field]}Interpolator"
        node(self._scene, kind, DEF=name, key=numbers(keys, _KEY_DECIMALS), keyValue=rows)
        self._route("Clock", "fraction_changed", name, "set_fraction")
        self._route(name, "value_changed", target, f"set_{field}")

    def _route(self, source: str, event: str, target: str, field: str) -> None:
        node(self._scene, "ROUTE", fromNode=source, fromField=event, toNode=target, toField=field)
        # Every node is followed by a route, so none is left behind.
        self._file.writelines(b"    %s\n" % etree.tostring(each, encoding="UTF-8") for each in self._scene)
        self._scene.clear()
