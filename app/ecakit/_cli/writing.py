"""Writing a performance to a file, for `render`, `say` and `demo`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecakit._settings import Presentation, Settings

if TYPE_CHECKING:
    from ecakit._scripts import ScriptLike


Plan = Annotated[Path | None, typer.Option(metavar="FILE", help="With -o: also write the timing as JSON.")]
Captions = Annotated[Path | None, typer.Option(metavar="FILE", help="With -o: also write .vtt or .srt captions.")]


@dataclass(frozen=True, slots=True)
class FileOptions:
    """The options that mean nothing in a window."""

    plan: Path | None
    captions: Path | None
    at: float | None
    background: str | None

    def refuse(self) -> None:
        """For a command that was given no file to write."""
        if given := [name for name in self.__slots__ if getattr(self, name) is not None]:
            example = "out.png" if given[0] == "at" else "out.mp4"
            raise typer.BadParameter(f"--{given[0]} needs a file to write, such as: -o {example}", param_hint="'-o'")

    def write(
        self,
        scripts: Sequence[ScriptLike],
        output: Path | None,
        settings: Settings,
        presentation: Presentation,
        *,
        strict: bool,
    ) -> None:
        """The `output` - is standard output, as text unless a translator is named."""
        from ecakit._cli.terminal import Terminal
        from ecakit._render import render_to

        if str(output) == "-":
            output, presentation = None, replace(presentation, translator=presentation.translator or "text")
        presentation = replace(presentation, at=self.at, background=self.background)
        with Terminal(output.name if output else None) as terminal:
            render_to(
                scripts, output, settings, presentation, terminal, plan=self.plan, captions=self.captions, strict=strict
            )
