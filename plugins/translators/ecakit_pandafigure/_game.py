"""The cast in somebody's running game."""

import builtins
from collections.abc import Callable, Sequence
from dataclasses import replace

from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_core.frame import Event, Frame
from ecakit_core.plugin import ReadBack
from ecakit_core.stage import Stage
from ecakit_pandafigure._cast import Branch, Cast
from ecakit_pandafigure._shading import shading_for
from ecakit_pandafigure._speaker import Speaker


class GameCast:
    """`root` is the stage's origin, in the game's axes and in meters; move, turn or scale it to place the cast.

    Set `on_event` to be called with a character's id and each `Event` in its frames, such as a script's `emit`.
    """

    def __init__(
        self, stage: Stage, parent: p3d.NodePath, branch: Branch, *, objects: bool, studio_light: bool
    ) -> None:
        # Where every ShowBase, and so every Ursina app, leaves itself.
        game = getattr(builtins, "base", None)
        if game is None:
            raise OutputError("there is no game for the cast to join; call ShowBase() or Ursina() first")
        shading = shading_for(game.win) if studio_light and game.win is not None else None
        self._cast = Cast(stage, parent, shading, branch, objects=objects)
        self._speaker = Speaker(game.sfxManagerList[0])
        self.root = self._cast.root
        self.on_event: Callable[[str, Event], object] | None = None

    def apply(self, frames: Sequence[Frame]) -> None:
        """Pose the characters, move the objects, and start or stop speech. Pass every step's frames."""
        self._present().apply(frames)
        self._speaker.apply(frames, self._volume())
        for frame in frames:
            for event in frame.events:
                if self.on_event is not None:
                    self.on_event(frame.character, event)

    def joint(self, name: str, character: str | None = None) -> p3d.NodePath:
        """A parent for props, which follows a joint such as `r_wrist`. The default is the first character."""
        return self._present().socket(name, character)

    def read_back(self) -> ReadBack:
        """What the game holds and plays now, in ecakit's axes from `root`."""
        return replace(self._present().read_back(), sound=self._speaker.playing())

    def close(self) -> None:
        """Stop the sound and leave the scene, with whatever the joints carry."""
        self._speaker.silence()
        if not self.root.is_empty():
            self._remove()

    def _present(self) -> Cast:
        if self.root.is_empty():
            raise OutputError("this cast has left the scene")
        return self._cast

    def _volume(self) -> float:
        return 1.0

    def _remove(self) -> None:
        self.root.remove_node()
