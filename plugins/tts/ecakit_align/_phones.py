"""The recognizer's phones as phonemes, and the process that finds them."""

from importlib.util import find_spec

from ecakit_align._arpabet import from_arpabet
from ecakit_align._signal import FRAME_RATE
from ecakit_core.errors import SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import Phoneme

# A name in ARPAbet, the first frame, and the frame after the last.
Phone = tuple[str, int, int]

# Seconds to wait for the start or for one piece of a recording: about 20 times what an idle machine needs.
PATIENCE = 30.0
# The recognizer has one phone for the vowels of "cup" and "the". From this many frames on, it is the first.
_FULL_VOWEL = 10


def has_sphinx() -> bool:
    return find_spec("pocketsphinx") is not None


def host_sphinx(kind: str) -> Host:
    return Host(f"ecakit_align._sphinx:{kind}", name="pocketsphinx", error=SpeechError, start_timeout=PATIENCE)


def heard_symbol(phone: Phone) -> str:
    """Empty for silence and noises."""
    name, start, stop = phone
    return from_arpabet(name + ("1" if stop - start >= _FULL_VOWEL else "0"))[0]


def timed(symbol: str, phone: Phone, offset: int, stressed: bool = False) -> Phoneme:
    return Phoneme(symbol, (offset + phone[1]) / FRAME_RATE, (offset + phone[2]) / FRAME_RATE, stressed)
