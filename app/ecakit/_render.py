"""Scripts to files."""

import os
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal, cast

from ecakit._inputs import open_performance, refuse_recordings
from ecakit._live.replay import Replay
from ecakit._output import captions as caption_files
from ecakit._output.choice import choose, choose_background
from ecakit._output.job import Job
from ecakit._output.scratch import whole_or_nothing
from ecakit._program import Program
from ecakit._recording import Recording
from ecakit._reporter import Reporter
from ecakit._scripts import ScriptLike
from ecakit._settings import Paths, Presentation, Settings
from ecakit_core.errors import OutputError
from ecakit_core.feedback import WarningFeedback
from ecakit_registry import Registry

_FILE_NAME = re.compile(
    r"[^<\n]+\.(?:bml|xml|murml|fml|txt|json|jsonl|col|colb|wav|mp3|ogg|flac|(?:bvh|gltf|glb|fbx)(?:#\S+)?)",
    re.IGNORECASE,
)

_Path = str | os.PathLike[str]


def render(
    script: _Path | Sequence[_Path],
    output: _Path,
    *,
    tts: str | None = None,
    seed: int = 0,
    avatar: _Path | None = None,
    scene: _Path | None = None,
    voice: str | None = None,
    compiler: str | None = None,
    idle: str = "natural",
    interpreter: str | None = None,
    gestures: Paths = None,
    density: float = 1.0,
    mood: str | None = None,
    rules: Paths = None,
    translator: str | None = None,
    fps: float | None = None,
    size: tuple[int, int] | None = None,
    at: float | None = None,
    camera: Literal["auto", "full", "bust", "face"] | None = None,
    orbit: float = 0.0,
    background: _Path | None = None,
    plan: _Path | None = None,
    captions: _Path | None = None,
    strict: bool = False,
) -> list[WarningFeedback]:
    """Perform a script into a file, as its extension says: a video, a picture, sound, captions, COL or an export.

    `script` is text, a file, or a list of them to play one after another. The options are those of `ecakit render`.
    Returns the warnings, which are also logged. On failure it raises `EcakitError` and leaves earlier files intact.
    """
    settings = Settings.among(locals())
    presentation = Presentation(translator=translator, fps=fps, size=size, at=at, orbit=orbit, background=background)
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
    registry: Registry | None = None,
) -> list[WarningFeedback]:
    """With no `output` the translator writes to standard output."""
    registry = registry or Registry()
    kind, plugin = choose(registry, output, presentation)
    background = choose_background(kind, plugin, presentation)
    if plan:
        refuse_recordings(inputs, "a COL file holds frames and no plan; leave out --plan")
    if captions and captions.suffix.lower() not in caption_files.EXTENSIONS:
        raise OutputError(f"cannot write captions to {captions}: its name must end in .vtt or .srt")
    if captions or kind in caption_files.EXTENSIONS:
        refuse_recordings(inputs, "a COL file holds no words for captions; give the script that it was made from")
    with whole_or_nothing([*inputs, *_files_in(settings, presentation)]) as scratch:
        path = scratch.path_for(output) if output else None
        plan_path = scratch.path_for(plan) if plan else None
        caption_paths = [(scratch.path_for(captions), captions.suffix)] if captions else []
        caption_paths += [(path, kind)] if path and kind in caption_files.EXTENSIONS else []
        with closing(open_performance(inputs, settings, registry, reporter, strict=strict)) as performance:
            scratch.protect(performance.recordings if isinstance(performance, Program) else ())
            scratch.protect(Path(character.avatar) for character in performance.stage.characters)
            performance.advance(0.0)  # Most warnings come now, so --strict fails before any engine has started.
            Job(performance, presentation, background, reporter).write(kind, plugin, path)
            if isinstance(performance, Recording):
                return []
            performance.finish()
            if plan_path:
                plan_path.write_text(performance.plan.to_json(), encoding="utf-8")
            _write_captions(performance, caption_paths, reporter)
            return performance.plan.warnings


def _files_in(settings: Settings, presentation: Presentation) -> list[Path]:
    """What the options read, which an output must not replace."""
    named = settings.scene, settings.avatar, presentation.background, *settings.gestures, *settings.rules
    return [Path(each) for each in named if each and os.path.isfile(each)]  # noqa: PTH113 - Path's raises for long text.


def _write_captions(program: Program | Replay, files: Sequence[tuple[Path, str]], reporter: Reporter) -> None:
    """Each file comes with its format's extension."""
    speeches = [each for block in program.plan.blocks for each in block.behaviors if each.kind == "speech"]
    if files and not all(speech.label for speech in speeches):
        reporter.notice("a recording without a transcript gets no captions")
    for path, extension in files:
        text = caption_files.captions(program.plan, extension, named=len(program.stage.characters) > 1)
        path.write_text(text, encoding="utf-8")
