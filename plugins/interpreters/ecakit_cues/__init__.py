"""Internal, not for other plugins: the verbs, words and schedules that the interpreters of action lists share."""

from ecakit_cues._actions import VERBS, make_cue
from ecakit_cues._arguments import Arguments
from ecakit_cues._reading import Ids, Reading
from ecakit_cues._schedule import Cue, Group, Playlist

__all__ = ["VERBS", "Arguments", "Cue", "Group", "Ids", "Playlist", "Reading", "make_cue"]
