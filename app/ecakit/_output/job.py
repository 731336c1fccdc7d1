"""Running a performance through a translator into a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ecakit._output.choice import VIDEOS
from ecakit._output.coverage import REHEARSED, covering
from ecakit._output.spool import Spool
from ecakit._performance import Performance, moments
from ecakit._reporter import Reporter
from ecakit._scene import following, picture_camera
from ecakit._settings import Presentation
from ecakit_avatar import avatar_for, object_meshes
from ecakit_core.errors import InputError
from ecakit_core.frame import Frame
from ecakit_core.limits import Limit
from ecakit_core.plugin import Engine, Output, Translator, TranslatorPlugin
from ecakit_core.soundtrack import WavWriter
from ecakit_core.stage import Stage

if TYPE_CHECKING:
    from ecakit._output.background import Background

_DEFAULTS = Output()
# A GIF counts in hundredths of a second, which this rate divides, and is too large to share at a video's size.
_GIF_DEFAULTS = Output(fps=25.0, size=(640, 360))

_Moments = Iterable[tuple[float, Sequence[Frame]]]
_Seen = Iterable[Sequence[Frame]]


def drawn_stage(stage: Stage, size: tuple[int, int], orbit: float, reporter: Reporter) -> Stage:
    """The stage as an engine gets it. Loading its models here lets the user hear of any wait or stand-in."""
    for character in stage.characters:
        avatar_for(character, notify=reporter.notice)
    for looks in (looks for looks in stage.objects if looks.model):
        object_meshes(looks, notify=reporter.notice)
    return replace(stage, camera=picture_camera(stage, size, orbit))


@dataclass(frozen=True, slots=True)
class Job:
    """Imports Pillow and PyAV only for the files that need them: they are slow to load, and PyAV is optional."""

    performance: Performance
    presentation: Presentation
    background: Background | None
    reporter: Reporter

    @property
    def _fps(self) -> float:
        return float(self.presentation.fps or self.performance.fps or _DEFAULTS.fps)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self.presentation.size or _DEFAULTS.size
        return int(width), int(height)

    @property
    def _transparent(self) -> bool:
        return self.background is not None and self.background.transparent

    @property
    def _rehearsal(self) -> float:
        """Seconds. Only a camera that is to keep everyone in view needs one."""
        return REHEARSED if following(self.performance.stage).follows == "everyone" else 0.0

    def write(self, kind: str, plugin: TranslatorPlugin | None, path: Path | None) -> None:
        if plugin and path and kind in VIDEOS:
            self._video(plugin, path, kind)
        elif plugin and path and kind == ".gif":
            self._gif(plugin, path)
        elif plugin and path and kind == ".png":
            self._picture(plugin, path)
        elif plugin and "meshes" in plugin.capabilities:
            with self._rehearsed() as (seen, every):
                stage = self._drawn(self._size, seen, fixed=True)
                self._stream(plugin.factory(stage, Output(fps=self._fps, size=self._size, path=path)), every)
        elif plugin:
            output = Output(fps=self._fps, size=self._size, path=path)
            self._stream(plugin.factory(self.performance.stage, output), moments(self.performance, self._fps))
        elif path and kind == ".wav":
            self._stream(WavWriter(path), moments(self.performance, self._fps))

    def _video(self, plugin: TranslatorPlugin, path: Path, kind: str) -> None:
        from ecakit._output.video import VideoWriter

        width, height = self._size
        size = width + width % 2, height + height % 2
        if size != self._size:
            self.reporter.notice(f"video needs an even width and height, so it will be {size[0]}x{size[1]}")
        with self._rehearsed() as (seen, every), self._engine(plugin, size, seen) as engine:
            self._stream(VideoWriter(engine, path, kind, self._fps, size, alpha=self._transparent), every)

    def _gif(self, plugin: TranslatorPlugin, path: Path) -> None:
        from ecakit._output.gif import FASTEST, GifWriter

        fps, size = self.presentation.fps or _GIF_DEFAULTS.fps, self.presentation.size or _GIF_DEFAULTS.size
        if fps > FASTEST:
            self.reporter.notice(f"a GIF shows at most {FASTEST} frames a second, so it will have that many")
        job = replace(self, presentation=replace(self.presentation, fps=min(fps, FASTEST), size=size))
        with job._rehearsed() as (seen, every), job._engine(plugin, job._size, seen) as engine:
            job._stream(GifWriter(engine, path, job._fps, alpha=self._transparent), every)

    def _picture(self, plugin: TranslatorPlugin, path: Path) -> None:
        from ecakit._output.sheet import cell_size, glimpses, key_frames, write_sheet, write_still

        if (at := self.presentation.at) is None:
            size, stops = cell_size(self.performance.stage, self.presentation.size), key_frames(self.performance)
            with self._engine(plugin, size, [frames for _, frames in stops]) as engine:
                write_sheet(stops, engine, path, self.reporter)
        else:
            frames, seen = glimpses(self.performance, at, self._rehearsal)
            with self._engine(plugin, self._size, seen) as engine:
                write_still(frames, engine, path, alpha=self._transparent)

    @contextmanager
    def _rehearsed(self) -> Iterator[tuple[_Seen, _Moments]]:
        """The first moments, for the camera to be placed by, and then all of them."""
        coming, enough = moments(self.performance, self._fps), self._rehearsal
        with closing(Spool()) as ahead:
            for time, frames in coming:
                ahead.add(time, frames)
                if time >= enough or self.performance.duration > Limit.DURATION:
                    break
            yield (frames for _, frames in ahead), chain(ahead, coming)

    @contextmanager
    def _engine(self, plugin: TranslatorPlugin, size: tuple[int, int], seen: _Seen) -> Iterator[Engine]:
        output = Output(fps=self._fps, size=size, transparent=self.background is not None)
        with closing(cast(Engine, plugin.factory(self._drawn(size, seen), output))) as engine:
            yield self.background.behind(engine, size) if self.background else engine

    def _drawn(self, size: tuple[int, int], seen: _Seen, *, fixed: bool = False) -> Stage:
        stage, orbit = self.performance.stage, self.presentation.orbit
        camera = covering(stage, seen, size, orbit, fixed=fixed)
        return replace(drawn_stage(stage, size, orbit, self.reporter), camera=camera)

    def _stream(self, translator: Translator, every: _Moments) -> None:
        with closing(translator):
            for time, frames in every:
                duration = self.performance.duration
                if duration > Limit.DURATION:
                    raise InputError(
                        f"the performance lasts {duration:g} s; an output may last {Limit.DURATION // 3600} hours"
                    )
                translator.apply(frames)
                self.reporter.progress(min(time, duration), duration)
