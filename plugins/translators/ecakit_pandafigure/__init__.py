"""Internal. What Panda3D and Ursina share: the cast in a scene graph, a studio around it, and its place in a game."""

from ecakit_pandafigure._engine import StudioEngine as StudioEngine
from ecakit_pandafigure._game import GameCast as GameCast
from ecakit_pandafigure._renderer import SOFTWARE as SOFTWARE
from ecakit_pandafigure._renderer import framebuffer as framebuffer
from ecakit_pandafigure._renderer import lacks_display as lacks_display
from ecakit_pandafigure._renderer import no_renderer as no_renderer
from ecakit_pandafigure._renderer import renderers as renderers

# These names are for ecakit's own packages, and may change.
__all__: list[str] = []
