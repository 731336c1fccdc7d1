"""Wizard-of-Oz panels: the buttons that a researcher presses, from a CSV or TOML file."""

from ecakit._panel.model import Button, Panel
from ecakit._panel.reader import is_panel, read_panel

__all__ = ["Button", "Panel", "is_panel", "read_panel"]
