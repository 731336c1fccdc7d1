"""Internal. What the exporters share: a performance as tracks, the files beside an export, angles and ARKit's face."""

from ecakit_takes._angles import euler_angles as euler_angles
from ecakit_takes._arkit import ARKIT as ARKIT
from ecakit_takes._arkit import SPOKEN as SPOKEN
from ecakit_takes._arkit import capitalized as capitalized
from ecakit_takes._arkit import with_speech as with_speech
from ecakit_takes._export import Export as Export
from ecakit_takes._files import SoundFile as SoundFile
from ecakit_takes._files import files_by_character as files_by_character
from ecakit_takes._files import required_path as required_path
from ecakit_takes._take import Take as Take
from ecakit_takes._take import joint_places as joint_places
from ecakit_takes._tracks import Tracks as Tracks

# These names are for ecakit's own packages, and may change.
__all__: list[str] = []
