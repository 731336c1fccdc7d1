"""`ecakit batch`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings

_FORMAT = "Any extension that render writes, such as mp4, webm, png, wav, glb or col. Default: mp4."
_JOBS = "How many items to render at once. Default: one for each core."
_SCHEDULER = "Render on the Dask cluster at this address, such as tcp://127.0.0.1:8786."
_CAPTIONS = "Also write each item's captions."
# More workers than any machine has cores.
_MOST_JOBS = 1024


@options.grouped
def batch(
    sources: Annotated[list[Path], typer.Argument(metavar="FOLDER|TABLE|FILE", hidden=True, readable=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder to write to.")],
    kind: Annotated[str, typer.Option("--format", "-f", metavar="EXT", help=_FORMAT, show_default=False)] = "mp4",
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", metavar="N", min=1, max=_MOST_JOBS, help=_JOBS)] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help=_SCHEDULER)] = None,
    again: Annotated[bool, typer.Option("--again", help="Render finished items too.")] = False,
    plan: Annotated[bool, typer.Option("--plan", help="Also write each item's timing as NAME.plan.json.")] = False,
    captions: Annotated[str | None, typer.Option(metavar="vtt|srt", help=_CAPTIONS)] = None,
    at: options.At = None,
    *,
    settings: Settings,
    presentation: Presentation,
    background: options.Background = None,
    strict: options.Strict = False,
) -> None:
    """Render a folder of scripts, or a table of texts and conditions.

    A table is CSV or TSV with a column "text" or "script". A column "name" names the outputs. Columns such as voice,
    avatar, mood and seed take the place of those options for one row. Any others are copied into results.csv.

    Run the same command again to resume: only what is missing, failed or changed is rendered.
    """
    from ecakit._batch.model import Products, Workers
    from ecakit._batch.names import RESULTS
    from ecakit._batch.run import run_batch
    from ecakit._batch.sources import read_items
    from ecakit._cli.batch_progress import BatchProgress
    from ecakit._cli.terminal import Terminal

    products = Products(extension=_dotted(kind), captions=captions and _dotted(captions), plan=plan, strict=strict)
    if not products.extension[1:].isalnum():
        raise typer.BadParameter(f'give an extension such as mp4, not "{kind}"', param_hint="'--format'")
    if captions is not None and (products.captions not in (".vtt", ".srt") or products.captions == products.extension):
        raise typer.BadParameter("give vtt or srt, and not the same as --format", param_hint="'--captions'")
    if scheduler is not None and jobs:
        raise typer.BadParameter("a cluster's workers decide how many items run at once", param_hint="'--jobs'")
    if os.path.realpath(output) in map(os.path.realpath, sources):
        raise typer.BadParameter("outputs would be mixed with the scripts; choose another folder", param_hint="'-o'")
    if settings.tts is None:  # It is one of an item's settings, and a cluster's workers do not have our variables.
        settings = replace(settings, tts=os.environ.get("ECAKIT_TTS", "").strip() or None)
    presentation = replace(presentation, at=at, background=background)

    with Terminal(str(output)) as terminal:
        progress = BatchProgress(terminal)

        def hire() -> Workers:
            from ecakit._batch.cluster import Cluster
            from ecakit._batch.cores import Cores

            return Cores(jobs) if scheduler is None else Cluster(scheduler, progress.notice)

        items = read_items(sources, settings, presentation, products.extension, progress.notice)
        if scheduler is None:
            _check_format(products.extension, {item.presentation for item in items})
        try:
            fates = run_batch(items, products, output, hire, progress, again=again)
        except KeyboardInterrupt:
            progress.notice(f"{progress.summary()}; run the same command again to resume")
            raise
    failures = [fate.outcome.failure for fate in fates if fate.outcome and fate.outcome.failure]
    print(f"{progress.summary()}; see {output / RESULTS}", *failures, sep="\n", file=sys.stderr)
    if failures:
        raise typer.Exit(1)


def _dotted(extension: str) -> str:
    return "." + extension.lower().removeprefix(".")


def _check_format(extension: str, presentations: set[Presentation]) -> None:
    """What would fail every item is said once."""
    from ecakit._output.choice import choose
    from ecakit_core.errors import EcakitError
    from ecakit_registry import Registry

    registry, errors = Registry(), []
    for presentation in presentations:
        try:
            choose(registry, Path(f"NAME{extension}"), presentation)
            return
        except EcakitError as error:
            errors.append(error)
    raise errors[0]
