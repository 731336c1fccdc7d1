"""COL version 2, the stream of frames between a compiler and a translator, as XML and as packed binary.

Nothing here opens a file or a socket: encoders return bytes, and the decoder is fed them.
"""

from ecakit_core.col._binary import BinaryEncoder
from ecakit_core.col._decoder import Decoder
from ecakit_core.col._header import Header
from ecakit_core.col._objects import latest_poses, starting_pose
from ecakit_core.col._original import is_original as is_original
from ecakit_core.col._original import read_original as read_original
from ecakit_core.col._xml_encoder import XmlEncoder

# The other names are for ecakit's own packages, and may change.
__all__ = ["BinaryEncoder", "Decoder", "Header", "XmlEncoder", "latest_poses", "starting_pose"]
