"""Utterances on disk. An entry is a checksum, a line of JSON and the samples."""

import json
import os
import re
import tempfile
from contextlib import suppress
from dataclasses import fields
from hashlib import sha256
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from ecakit._settings import megabytes_in
from ecakit_core.speech import Phoneme, Sound, Utterance, Word

_SETTING = "ECAKIT_SPEECH_CACHE_MB"
# Megabytes: about an hour and a half of speech.
_DEFAULT_SIZE = 256
# Of the free room, which a process fills without looking at what others have written.
_OWN_SHARE = 0.1
# Part of every key, so that another layout of an entry is another entry.
_FORMAT = 1
_CHECKSUM = sha256().digest_size
# An entry, or what a process that was killed left of one. Nothing else in the folder is ever deleted.
_OURS = re.compile(r"[0-9a-f]{64}(\.\w+\.part)?")


def key_of(*parts: object) -> str:
    return sha256(json.dumps([_FORMAT, *parts]).encode()).hexdigest()


class SpeechCache:
    """Any number of processes may share it. Whatever goes wrong with the disk only loses the caching."""

    def __init__(self) -> None:
        self.folder = Path(os.environ.get("ECAKIT_CACHE") or user_cache_path("ecakit")).expanduser() / "speech"
        self.limit = megabytes_in(_SETTING, _DEFAULT_SIZE, "0 for no cache")
        # Bytes that may be written before the folder is looked through again.
        self._room = 0.0

    def __contains__(self, key: str) -> bool:
        return bool(self.limit) and os.path.isfile(self.folder / key)  # noqa: PTH113 - Path's raises without access.

    def get(self, key: str) -> Utterance | None:
        if not self.limit:
            return None
        try:
            data = (self.folder / key).read_bytes()
        except OSError:
            return None
        checksum, body = data[:_CHECKSUM], data[_CHECKSUM:]
        if checksum != _checksum(key, body):
            return None
        with suppress(OSError):
            os.utime(self.folder / key)  # The time of its last use, by which entries are dropped.
        return _decode(body)

    def put(self, key: str, utterance: Utterance) -> None:
        # An aligner that failed gives cruder times with a warning, and may do better the next time.
        if utterance.sound.samples.nbytes >= self.limit or (utterance.timing == "aligned" and utterance.warnings):
            return
        body = _encode(utterance)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            descriptor, name = tempfile.mkstemp(".part", f"{key}.", self.folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.write(_checksum(key, body) + body)
                Path(name).replace(self.folder / key)
            finally:
                Path(name).unlink(missing_ok=True)
            self._room -= _CHECKSUM + len(body)
            if self._room < 0:
                self._trim()

    def _trim(self) -> None:
        entries = []
        with os.scandir(self.folder) as listing:
            for entry in listing:
                with suppress(OSError):  # Another process may be trimming too.
                    if _OURS.fullmatch(entry.name):
                        entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.name))
        total = 0
        for _, size, name in sorted(entries, reverse=True):
            total += size
            if total > self.limit:
                with suppress(OSError):
                    (self.folder / name).unlink()
        self._room = (self.limit - total) * _OWN_SHARE


def _checksum(key: str, body: bytes) -> bytes:
    return sha256(key.encode() + body).digest()


def _encode(utterance: Utterance) -> bytes:
    words, phonemes = (
        [[getattr(each, field.name) for field in fields(each)] for each in parts]
        for parts in (utterance.words, utterance.phonemes)
    )
    values = [utterance.sound.rate, words, phonemes, utterance.timing, utterance.warnings]
    head = json.dumps(values, default=lambda number: number.item())  # An engine may give numpy's numbers.
    return head.encode() + b"\n" + utterance.sound.samples.astype("<i2").tobytes()


def _decode(body: bytes) -> Utterance | None:
    head, _, samples = body.partition(b"\n")
    try:
        rate, words, phonemes, timing, warnings = json.loads(head)
        return Utterance(
            Sound(np.frombuffer(samples, "<i2"), rate),
            tuple(Word(text, (first, last), start, end) for text, (first, last), start, end in words),
            tuple(Phoneme(*values) for values in phonemes),
            timing,
            tuple(warnings),
        )
    except (ValueError, TypeError, RecursionError):
        return None
