"""An `audio` element's phoneme list as a TextGrid, because a speech takes its times from a file."""

from functools import cache
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element
from ecakit_cues import Reading
from ecakit_pml._values import needed, seconds


@cache
def _folder() -> TemporaryDirectory[str]:
    """It is removed when the process ends."""
    return TemporaryDirectory(prefix="ecakit-pml-")


def phoneme_file(audio: Element, reading: Reading) -> str | None:
    """None if there is no list. Raises `InputError`."""
    labels, lengths = [], []
    for phoneme in reading.children(audio, ("phoneme",)):
        given, location = reading.attributes(phoneme, ("refId", "dur")), reading.locate(phoneme)
        needed(given, "dur", location)
        labels.append(needed(given, "refId", location).replace('"', '""'))
        lengths.append(seconds(given, "dur", location))
    if not labels:
        return None
    # Text may come from anybody on the network, who must not be able to fill the disk.
    if reading.source.name.startswith("<"):
        raise InputError("it is read only from a script in a file; the lips follow the sound", reading.locate(audio))
    times = [f"{time:.6f}" for time in accumulate(lengths, initial=0.0)]
    rows = (f'{start} {end} "{label}"' for start, end, label in zip(times, times[1:], labels, strict=False))
    head = f'"ooTextFile" "TextGrid" 0 {times[-1]} <exists> 1 "IntervalTier" "phones" 0 {times[-1]} {len(labels)}'
    content = "\n".join((head, *rows, "")).encode()
    try:
        path = Path(_folder().name) / f"{sha256(content).hexdigest()[:16]}.TextGrid"
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"it cannot be saved to a temporary file: {error.strerror}", reading.locate(audio)) from error
    return str(path)
