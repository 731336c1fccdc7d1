"""Gestures to a picture file."""

from collections.abc import Sequence
from pathlib import Path

from ecakit._catalog import by_category
from ecakit._output.gallery import write_gallery
from ecakit._output.scratch import whole_or_nothing
from ecakit._rehearsal import Rehearsal
from ecakit._reporter import Reporter
from ecakit._scene.reader import Scene
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import OutputError
from ecakit_core.gesticon import Entry
from ecakit_core.plugin import TranslatorPlugin
from ecakit_registry import Registry

# With fewer gestures than this to a category, headings would leave the rows mostly empty.
_WORTH_A_HEADING = 5


def draw_gallery(
    entries: Sequence[Entry],
    output: Path,
    settings: Settings,
    presentation: Presentation,
    registry: Registry,
    reporter: Reporter,
) -> None:
    plugin = picture_engine(registry, presentation.translator, "a gallery")
    groups = by_category(entries)
    if len(groups) == 1 or len(entries) < _WORTH_A_HEADING * len(groups):
        groups = {"": list(entries)}
    with whole_or_nothing() as scratch:
        path = scratch.path_for(output)
        rehearsal = Rehearsal(Scene(), settings, registry, reporter.notice)
        write_gallery(groups, rehearsal, plugin, presentation, path, reporter)


def picture_engine(registry: Registry, name: str | None, what: str) -> TranslatorPlugin:
    """The translator of that name, or else the best, for drawing `what`."""
    plugin = registry.engine("picture") if name is None else registry.translator(name)
    if "picture" not in plugin.capabilities:
        raise OutputError(f'the translator "{name}" cannot draw {what}, because it makes no pictures')
    return plugin
