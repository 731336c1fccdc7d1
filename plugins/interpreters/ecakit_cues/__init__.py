"""What the interpreters of action lists share: names, verbs, words, and schedules of cues in turn and together."""

from ecakit_cues._actions import VERBS, make_cue
from ecakit_cues._arguments import Arguments
from ecakit_cues._names import Names, key
from ecakit_cues._reading import Ids, Reading, name_of
from ecakit_cues._schedule import Cue, Group, Playlist

__all__ = [
    "VERBS",
    "Arguments",
    "Cue",
    "Group",
    "Ids",
    "Names",
    "Playlist",
    "Reading",
    "key",
    "make_cue",
    "name_of",
]
