"""A running Festival. This module is in the hosted process, which is killed together with it if it hangs."""

import contextlib
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from ecakit_core.errors import SpeechError

# Answers are lines that start with "ecakit". The last is asked for apart, so it also comes after an error.
_DEFINITIONS = r"""
(define (ecakit.done) (format t "\necakit done\n") (fflush nil))
(define (ecakit.voices)
  (mapcar
    (lambda (name)
      (let ((facts (cadr (voice.description name))))
        (format t "ecakit %s %l %l %l\n" name
          (cadr (assoc 'language facts)) (cadr (assoc 'dialect facts)) (cadr (assoc 'gender facts)))))
    (voice.list)))
(define (ecakit.say text file)
  (let ((utt (SynthText text)) (token nil) (number 0))
    (set! token (utt.relation.first utt 'Token))
    (while token
      (set! number (+ number 1))
      (item.set_feat token "number" number)
      (set! token (item.next token)))
    (utt.save.wave utt file 'riff)
    (mapcar
      (lambda (phone)
        (format t "ecakit %s %f %s %s\n" (item.name phone) (item.feat phone "end")
          (item.feat phone "R:SylStructure.parent.stress")
          (item.feat phone "R:SylStructure.parent.parent.R:Token.parent.number")))
      (utt.relation.items utt 'Segment))))
"""
# Characters of Festival's own complaint that are quoted.
_LAST_WORDS = 300


class Segment(NamedTuple):
    """`end` is in seconds. `word` counts the text's words from 1, and is 0 for a pause."""

    label: str
    end: float
    stressed: bool
    word: int


class Session:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._voice = ""

    def voices(self) -> list[list[str]]:
        """The name, language, dialect and gender of each, in Festival's words."""
        # Describing a voice can load it.
        self._voice = ""
        return self._ask("(ecakit.voices)")

    def say(self, text: str, voice: str) -> tuple[bytes, list[Segment]]:
        """The WAV and its segments. `voice` must be a name from `voices`."""
        with tempfile.TemporaryDirectory(prefix="ecakit-") as folder:
            path = Path(folder, "speech.wav")
            self._start()
            selection = "" if voice == self._voice else f"(voice_{voice})"
            self._voice = ""
            rows = self._ask(f"(begin {selection} (ecakit.say {_quoted(text)} {_quoted(str(path))}))")
            self._voice = voice
            segments = [Segment(label, float(end), stress == "1", int(word)) for label, end, stress, word in rows]
            return path.read_bytes(), segments

    def close(self) -> None:
        self._voice = ""
        if self._process is not None:
            self._process.kill()
            with contextlib.suppress(OSError):
                self._process.communicate()
            self._process = None

    def _start(self) -> subprocess.Popen[str]:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                ["festival", "--pipe"], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True, errors="replace"
            )
            self._ask(_DEFINITIONS)
        return self._process

    def _ask(self, scheme: str) -> list[list[str]]:
        process = self._start()
        assert process.stdin is not None and process.stdout is not None
        rows: list[list[str]] = []
        said = ""
        with contextlib.suppress(OSError):
            process.stdin.write(f"{scheme}\n(ecakit.done)\n")
            process.stdin.flush()
        for line in process.stdout:
            match line.split():
                case ["ecakit", "done"] if "ERROR" in said:
                    raise SpeechError(f"Festival failed:{said[-_LAST_WORDS:]}")
                case ["ecakit", "done"]:
                    return rows
                case ["ecakit", *row]:
                    rows.append(row)
                case words:
                    said = " ".join((said, *words))
        self.close()
        raise SpeechError("Festival stopped unexpectedly" + (f":{said[-_LAST_WORDS:]}" if said else ""))


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
