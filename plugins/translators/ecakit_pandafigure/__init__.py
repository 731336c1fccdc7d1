"""What Panda3D and Ursina share: the cast in a scene graph, a studio around it, and a place for it in a game."""

from ecakit_pandafigure._engine import StudioEngine
from ecakit_pandafigure._game import GameCast
from ecakit_pandafigure._renderer import SOFTWARE, framebuffer, lacks_display, no_renderer, renderers

__all__ = ["SOFTWARE", "GameCast", "StudioEngine", "framebuffer", "lacks_display", "no_renderer", "renderers"]
