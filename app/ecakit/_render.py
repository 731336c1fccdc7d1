"""Scripts to files."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, cast

from ecakit._inputs import open_performance, refuse_recordings
from ecakit._output import captions as caption_files
from ecakit._output.scratch import whole_or_nothing
from ecakit._output.soundtrack import WavWriter
from ecakit._performance import Performance, moments
from ecakit._program import Program
from ecakit._reporter import Reporter
from ecakit._scene import picture_camera
from ecakit._scripts import ScriptLike
from ecakit._settings import Paths, Presentation, Settings, paths
from ecakit_avatar import avatar_for
from ecakit_core.errors import InputError, OutputError, PluginError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.plugin import Engine, Output, Translator, TranslatorPlugin
from ecakit_core.stage import Stage
from ecakit_registry import Registry

VIDEO_HINT = 'pip install av (or pip install ".[video]" in the ecakit checkout)'

_DRAWN = (".mp4", ".png")
_UNDRAWN = (".wav", *caption_files.EXTENSIONS)
_DEFAULTS = Output()
# Seconds. A longer output comes from a mistyped time, and would not fit in a WAV file.
_LONGEST = 12 * 3600
_FILE_NAME = re.compile(r"[^<\n]+\.(?:bml|xml|murml|txt|col|colb|wav|mp3|ogg|flac)", re.IGNORECASE)

_Path = str | os.PathLike[str]


def render(
    script: _Path | Sequence[_Path],
    output: _Path,
    *,
    tts: str | None = None,
    seed: int = 0,
    avatar: str | None = None,
    scene: _Path | None = None,
    voice: str | None = None,
    compiler: str | None = None,
    idle: Literal["natural", "none"] = "natural",
    interpreter: str | None = None,
    gestures: Paths = None,
    translator: str | None = None,
    fps: float | None = None,
    size: tuple[int, int] | None = None,
    at: float | None = None,
    camera: Literal["auto", "full", "bust", "face"] | None = None,
    orbit: float = 0.0,
    plan: _Path | None = None,
    captions: _Path | None = None,
    strict: bool = False,
) -> list[WarningFeedback]:
    """Perform a script into a file, as its extension says: .mp4, .png, .wav, .vtt, .srt, .col, .colb or .txt.

    `script` is text, a file, or a list of them to play one after another. The options are those of `ecakit render`.
    Returns the warnings, which are also logged. On failure it raises `EcakitError` and leaves earlier files intact.
    """
    settings = Settings(
        tts=tts,
        seed=seed,
        avatar=avatar,
        scene=None if scene is None else Path(scene),
        voice=voice,
        compiler=compiler,
        idle=idle,
        interpreter=interpreter,
        camera=camera,
        gestures=paths(gestures),
    )
    presentation = Presentation(translator=translator, fps=fps, size=size, at=at, orbit=orbit)
    inputs = [_text_or_file(each) for each in (script if isinstance(script, list | tuple) else [script])]
    plan, captions = (None if each is None else Path(each) for each in (plan, captions))
    return render_to(
        inputs, Path(output), settings, presentation, Reporter(), plan=plan, captions=captions, strict=strict
    )


def _text_or_file(script: object) -> ScriptLike:
    """Nobody wants "hello.bml" read aloud, so text that is only a script's file name stands for that file."""
    named = isinstance(script, str) and _FILE_NAME.fullmatch(script)
    if named and (" " not in named[0] or os.path.isfile(named[0])):  # noqa: PTH113 - Path's raises for long text.
        return Path(named[0])
    return cast(ScriptLike, script)


def render_to(
    inputs: Sequence[ScriptLike],
    output: Path | None,
    settings: Settings,
    presentation: Presentation,
    reporter: Reporter,
    *,
    plan: Path | None = None,
    captions: Path | None = None,
    strict: bool = False,
) -> list[WarningFeedback]:
    """With no `output` the translator writes to standard output."""
    registry = Registry()
    kind, plugin = _choose(registry, output, presentation)
    if plan:
        refuse_recordings(inputs, "a COL file holds frames and no plan; leave out --plan")
    if captions and captions.suffix.lower() not in caption_files.EXTENSIONS:
        raise OutputError(f"cannot write captions to {captions}: its name must end in .vtt or .srt")
    if captions or kind in caption_files.EXTENSIONS:
        refuse_recordings(inputs, "a COL file holds no words for captions; give the script that it was made from")
    with whole_or_nothing([*inputs, settings.scene]) as scratch:
        path = scratch.path_for(output) if output else None
        plan_path = scratch.path_for(plan) if plan else None
        caption_paths = [(scratch.path_for(captions), captions.suffix)] if captions else []
        caption_paths += [(path, kind)] if path and kind in caption_files.EXTENSIONS else []
        with closing(open_performance(inputs, settings, registry, reporter, strict=strict)) as performance:
            scratch.protect(performance.recordings if isinstance(performance, Program) else ())
            performance.advance(0.0)  # Most warnings come now, so --strict fails before any engine has started.
            _Job(performance, presentation, reporter).write(kind, plugin, path)
            if not isinstance(performance, Program):
                return []
            performance.finish()
            if plan_path:
                plan_path.write_text(performance.plan.to_json(), encoding="utf-8")
            _write_captions(performance, caption_paths, reporter)
            return performance.plan.warnings


def _write_captions(program: Program, files: Sequence[tuple[Path, str]], reporter: Reporter) -> None:
    """Each file comes with its format's extension."""
    speeches = [each for block in program.plan.blocks for each in block.behaviors if each.kind == "speech"]
    if files and not all(speech.label for speech in speeches):
        reporter.notice("a recording without a transcript gets no captions")
    for path, extension in files:
        text = caption_files.captions(program.plan, extension, named=len(program.stage.characters) > 1)
        path.write_text(text, encoding="utf-8")


def drawn_stage(stage: Stage, size: tuple[int, int], orbit: float, reporter: Reporter) -> Stage:
    """The stage as an engine gets it. Loading the avatars here lets the user hear of any wait or stand-in."""
    for character in stage.characters:
        avatar_for(character, notify=reporter.notice)
    return replace(stage, camera=picture_camera(stage, size, orbit))


def _choose(registry: Registry, output: Path | None, presentation: Presentation) -> tuple[str, TranslatorPlugin | None]:
    """Which of ecakit's own kinds of file to make, if any, and the translator that it takes."""
    extension = output.suffix.lower() if output else ""
    name = presentation.translator
    if presentation.at is not None and extension != ".png":
        raise InputError("--at makes one still, so the output must be a .png file")
    if name is None:
        if extension in _UNDRAWN:
            return extension, None
        plugin = registry.engine("picture") if extension in _DRAWN else registry.translator_for(extension)
        if plugin is None:
            listed = (listing.plugin for listing in registry.listings("translator"))
            others = [e for each in listed if isinstance(each, TranslatorPlugin) for e in each.extensions]
            known = ", ".join(dict.fromkeys([*_DRAWN, *_UNDRAWN, *others]))
            raise OutputError(f"cannot tell what to write to {output}: its name must end in one of {known}")
    else:
        plugin = registry.translator(name)
    if extension in plugin.extensions:
        return "", plugin
    if "picture" in plugin.capabilities and extension in _DRAWN:
        if extension == ".mp4" and find_spec("av") is None:
            raise PluginError(f"video needs PyAV, which is not installed; to get it: {VIDEO_HINT}")
        return extension, plugin
    if extension in (*_DRAWN, *_UNDRAWN) or plugin.capabilities & {"picture", "window"}:
        writes = [*(_DRAWN if "picture" in plugin.capabilities else ()), *plugin.extensions]
        cause = f'the translator "{name}" cannot write {output or "to standard output"}'
        raise OutputError(f"{cause}; it writes {', '.join(writes)}" if writes else cause)
    return "", plugin


@dataclass(frozen=True, slots=True)
class _Job:
    """Imports Pillow and PyAV only for the files that need them: they are slow to load, and PyAV is optional."""

    performance: Performance
    presentation: Presentation
    reporter: Reporter

    @property
    def _fps(self) -> float:
        return float(self.presentation.fps or self.performance.fps or _DEFAULTS.fps)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self.presentation.size or _DEFAULTS.size
        return int(width), int(height)

    def write(self, kind: str, plugin: TranslatorPlugin | None, path: Path | None) -> None:
        if plugin and path and kind == ".mp4":
            self._video(plugin, path)
        elif plugin and path and kind == ".png":
            self._picture(plugin, path)
        elif plugin:
            self._stream(plugin.factory(self.performance.stage, Output(fps=self._fps, size=self._size, path=path)))
        elif path and kind == ".wav":
            self._stream(WavWriter(path))

    def _video(self, plugin: TranslatorPlugin, path: Path) -> None:
        from ecakit._output.video import VideoWriter

        width, height = self._size
        size = width + width % 2, height + height % 2
        if size != self._size:
            self.reporter.notice(f"video needs an even width and height, so it will be {size[0]}x{size[1]}")
        with self._engine(plugin, size) as engine:
            self._stream(VideoWriter(engine, path, self._fps, size))

    def _picture(self, plugin: TranslatorPlugin, path: Path) -> None:
        from ecakit._output.sheet import cell_size, write_sheet, write_still

        at = self.presentation.at
        size = cell_size(self.performance.stage, self.presentation.size) if at is None else self._size
        with self._engine(plugin, size) as engine:
            if at is None:
                write_sheet(self.performance, engine, path, self.reporter)
            else:
                write_still(self.performance, engine, at, path)

    @contextmanager
    def _engine(self, plugin: TranslatorPlugin, size: tuple[int, int]) -> Iterator[Engine]:
        stage = drawn_stage(self.performance.stage, size, self.presentation.orbit, self.reporter)
        with closing(plugin.factory(stage, Output(fps=self._fps, size=size))) as engine:
            yield cast(Engine, engine)

    def _stream(self, translator: Translator) -> None:
        with closing(translator):
            for time, frames in moments(self.performance, self._fps):
                duration = self.performance.duration
                if duration > _LONGEST:
                    raise InputError(
                        f"the performance lasts {duration:g} s; an output may last {_LONGEST // 3600} hours"
                    )
                translator.apply(frames)
                self.reporter.progress(min(time, duration), duration)
