"""The structures of eSpeak NG's C interface, and reading them into Python's."""

import ctypes
from collections.abc import Iterator

from ecakit_espeakng._messages import Event, Listing

_MARK_EVENT = 3
_PHONEME_EVENT = 7


class _Name(ctypes.Union):
    _fields_ = (("pointer", ctypes.c_char_p), ("inline", ctypes.c_char * 8))


class CEvent(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("type", "id", "position", "length", "milliseconds", "sample")),
        ("user", ctypes.c_void_p),
        ("name", _Name),
    )


class CVoice(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("languages", ctypes.c_void_p),
        ("file", ctypes.c_char_p),
        ("gender", ctypes.c_ubyte),
        ("age", ctypes.c_ubyte),
        ("variant", ctypes.c_ubyte),
        ("internal", ctypes.c_ubyte),
        ("score", ctypes.c_int),
        ("spare", ctypes.c_void_p),
    )


Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(CEvent))


def read_events(found: "ctypes._Pointer[CEvent]") -> Iterator[Event]:
    index = 0
    while (event := found[index]).type:
        if event.type == _MARK_EVENT:
            yield Event(True, event.name.pointer.decode(), event.sample)
        elif event.type == _PHONEME_EVENT:
            # Eight bytes can end in the middle of a letter.
            yield Event(False, event.name.inline.decode(errors="ignore"), event.sample)
        index += 1


def list_voices(library: ctypes.CDLL, like: object) -> list[Listing]:
    listings = []
    for pointer in library.espeak_ListVoices(like):
        if not pointer:
            break
        voice = pointer.contents
        languages = []
        # A priority byte and a string for each language, until a priority of zero.
        address = voice.languages
        while priority := ctypes.string_at(address, 1)[0]:
            tag = ctypes.string_at(address + 1)
            languages.append((tag.decode(), priority))
            address += len(tag) + 2
        listings.append(Listing(voice.file.decode().replace("\\", "/"), languages, voice.gender))
    return listings
