"""How well each way of finding phoneme times agrees with Festival's own, on synthetic speech.

Needs the Debian packages festival, festvox-kallpc16k and festvox-us-slt-hts, and Node with npm for TalkingHead.
Exits with 1 if a target is missed. docs/reference/alignment.md defines the measures.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from ecakit_align import Aligner, Listener, from_arpabet, read_sound
from ecakit_core.speech import Phoneme, Sound, Utterance, Word

SENTENCES = [
    "Please bring the blue map to the meeting room.",
    "My brother baked five loaves before the sun came up.",
    "We should thank the children for their patience.",
    "A small boat drifted past the old stone bridge.",
    "Would you rather have soup or a cheese sandwich?",
    "The museum opens at nine and closes after dark.",
    "Put both of those boxes behind the purple sofa.",
    "Nobody knew why the engine made such a strange noise.",
    "She found a silver ring under the kitchen table.",
    "If it rains tomorrow, we will move the party indoors.",
    "Every visitor must sign the book by the front door.",
    "Our neighbor grows peppers, beans and sweet potatoes.",
    "The judge gave a short speech about fair play.",
    "Turn left at the bakery and follow the river north.",
    "I usually measure the flour with a wooden spoon.",
    "How many people can fit inside this yellow bus?",
    "They watched the moon rise over the frozen lake.",
    "A good teacher makes hard problems look simple.",
    "Remember to switch off the lamp when you leave.",
    "The young pilot flew through thick clouds all morning.",
    "Fresh paint covered most of the garden fence.",
    "He picked up the phone, but the line was busy.",
    "Three brown horses were waiting near the farm gate.",
    "Thank you very much for coming, and enjoy the show.",
]
VOICES = {"kal_diphone": "festvox-kallpc16k", "cmu_us_slt_arctic_hts": "festvox-us-slt-hts"}
TALKING_HEAD = "@met4citizen/talkinghead@1.7.0"
FRAME = 0.01
CHUNK = 0.02
SNR = 15

_ROWS = tomllib.loads((files("ecakit_motor") / "data" / "visemes.toml").read_text("utf-8"))
VISEME_OF = {
    symbol: name
    for name, row in _ROWS.items()
    for kind in ("consonants", "vowels")
    for symbol in row.get(kind, "").split()
}
_SCRIPT = """
(define (report file utt)
  (utt.save.wave utt file 'riff)
  (mapcar (lambda (s) (format t "phone %s %f %f\\n" (item.name s) (item.feat s 'segment_start) (item.feat s 'end)))
          (utt.relation.items utt 'Segment))
  (mapcar (lambda (w) (format t "word %s %f %f\\n" (item.name w) (item.feat w 'word_start) (item.feat w 'word_end)))
          (utt.relation.items utt 'Word))
  (format t "end\\n"))
"""

Shape = tuple[str, float, float]


class Score(NamedTuple):
    """Shares, and errors in milliseconds."""

    agreement: float
    agreement_in_speech: float
    matched: float
    median: float
    p90: float


def festival(sentences: Sequence[str], voice: str) -> list[Utterance]:
    """The truth: each sentence's sound, with the times that Festival made it from."""
    with tempfile.TemporaryDirectory() as folder:
        calls = (f'(report "{n}.wav" (utt.synth (Utterance Text {json.dumps(s)})))' for n, s in enumerate(sentences))
        Path(folder, "say.scm").write_text(f"(voice_{voice}){_SCRIPT}{''.join(calls)}")
        output = subprocess.run(["festival", "-b", "say.scm"], cwd=folder, capture_output=True, text=True, check=True)
        truths = []
        for n, report in enumerate(output.stdout.split("end\n")[:-1]):
            rows = [(kind, name, float(a), float(b)) for kind, name, a, b in map(str.split, report.splitlines())]
            words = tuple(Word(name, (0, 0), a, b) for kind, name, a, b in rows if kind == "word")
            phones = [Phoneme(from_arpabet(name)[0], a, b) for kind, name, a, b in rows if kind == "phone"]
            truths.append(Utterance(read_sound(Path(folder, f"{n}.wav")), words, tuple(p for p in phones if p.symbol)))
        return truths


def shapes(phonemes: Sequence[Phoneme]) -> list[Shape]:
    """A diphthong is two equal halves. A sound without a viseme, such as h, has the next one's."""
    found: list[Shape] = []
    for phoneme in reversed(phonemes):
        parts = [phoneme.symbol] if phoneme.symbol in VISEME_OF else phoneme.symbol
        names = [VISEME_OF[part] for part in parts if part in VISEME_OF]
        if not names and found and found[0][1] - phoneme.end < FRAME:
            names = [found[0][0]]
        edges = np.linspace(phoneme.start, phoneme.end, len(names) + 1).tolist()
        found[:0] = zip(names, edges, edges[1:], strict=False)
    return found


def frames(found: Sequence[Shape], duration: float) -> np.ndarray:
    middles = np.arange(FRAME / 2, duration, FRAME)
    names = np.full(len(middles), "sil")
    for name, start, end in found:
        names[(start <= middles) & (middles < end)] = name
    return names


def onsets(found: Sequence[Shape]) -> list[tuple[str, float]]:
    """Where the viseme changes."""
    pairs = zip(found, [("", 0, 0), *found], strict=False)
    return [(name, start) for (name, start, _), (last, _, end) in pairs if name != last or start - end > FRAME]


def score(truths: Sequence[Utterance], guesses: Sequence[Sequence[Shape]]) -> Score:
    wanted, got, errors, count = [], [], [], 0
    for truth, guess in zip(truths, guesses, strict=True):
        true_shapes = shapes(truth.phonemes)
        wanted.append(frames(true_shapes, truth.sound.duration))
        got.append(frames(guess, truth.sound.duration))
        ours, theirs = onsets(guess), onsets(true_shapes)
        matcher = SequenceMatcher(None, [name for name, _ in ours], [name for name, _ in theirs], autojunk=False)
        for i, j, size in matcher.get_matching_blocks():
            errors += [1000 * abs(ours[i + k][1] - theirs[j + k][1]) for k in range(size)]
        count += len(theirs)
    right, spoken = np.concatenate(wanted) == np.concatenate(got), np.concatenate(wanted) != "sil"
    return Score(right.mean(), right[spoken].mean(), len(errors) / count, *np.percentile(errors or [np.nan], [50, 90]))


def with_noise(sound: Sound, snr: float = SNR) -> Sound:
    """White noise, this many decibels below the whole sentence's mean power."""
    signal = sound.samples.astype(float)
    noise = np.random.default_rng(len(signal)).normal(0, signal.std() / 10 ** (snr / 20), len(signal))
    return Sound((signal + noise).clip(-(2**15), 2**15 - 1).astype(np.int16), sound.rate)


def listen(sounds: Sequence[Sound]) -> list[list[Phoneme]]:
    """The sounds as one stream in short chunks, and the phonemes that fall into each."""
    rate, stream = sounds[0].rate, np.concatenate([sound.samples for sound in sounds])
    chunk = round(CHUNK * rate)
    with Listener(rate) as listener:
        pieces = [piece for at in range(0, len(stream), chunk) for piece in listener.hear(stream[at : at + chunk])]
        pieces += listener.flush()
    starts = np.cumsum([0, *(sound.duration for sound in sounds)])
    found: list[list[Phoneme]] = [[] for _ in sounds]
    done = 0
    for piece in pieces:
        for phoneme in piece.phonemes:
            n = int(np.searchsorted(starts, done / rate + phoneme.start, "right")) - 1
            offset, start = done / rate - starts[n], done / rate - starts[n] + phoneme.start
            if found[n] and found[n][-1].symbol == phoneme.symbol and start - found[n][-1].end < FRAME / 2:
                start = found[n].pop().start
            found[n].append(Phoneme(phoneme.symbol, start, offset + phoneme.end))
        done += len(piece.sound.samples)
    return found


def talking_head(truths: Sequence[Utterance]) -> list[list[Shape]]:
    words = [[(word.text, word.start, word.end) for word in truth.words] for truth in truths]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, TALKING_HEAD], check=True)
        module = Path(folder, "node_modules/@met4citizen/talkinghead/modules/lipsync-en.mjs")
        command = ["node", str(Path(__file__).with_suffix(".mjs")), str(module)]
        return json.loads(subprocess.check_output(command, input=json.dumps(words), text=True))


def main() -> int:
    if not shutil.which("festival"):
        sys.exit(f"This needs Festival: apt-get install festival {' '.join(VOICES.values())}")
    truths = [truth for voice in VOICES for truth in festival(SENTENCES, voice)]
    halves = slice(len(SENTENCES)), slice(len(SENTENCES), None)
    clean = [truth.sound for truth in truths]
    noisy = [with_noise(sound) for sound in clean]
    print(f"Synthetic speech: {len(SENTENCES)} sentences in Festival's voices {' and '.join(VOICES)},")
    print(f"{sum(len(truth.phonemes) for truth in truths)} phones. Expect worse on human recordings.\n")
    print("| Method | Viseme agreement (kal, slt) | In speech only | Boundaries matched | Median error | p90 |")
    print("|---|---|---|---|---|---|")

    def report(method: str, guesses: Sequence[Sequence[Shape]]) -> Score:
        s = score(truths, guesses)
        voices = ", ".join(f"{score(truths[half], guesses[half]).agreement:.0%}" for half in halves)
        shares = f"{s.agreement:.1%} ({voices}) | {s.agreement_in_speech:.1%} | {s.matched:.0%}"
        print(f"| {method} | {shares} | {s.median:.0f} ms | {s.p90:.0f} ms |", flush=True)
        return s

    def measure(method: str, run: Callable[[list[Sound]], Sequence[Sequence[Phoneme]]]) -> Score:
        result = report(method, [shapes(phonemes) for phonemes in run(clean)])
        report(f"{method}, {SNR} dB SNR", [shapes(phonemes) for phonemes in run(noisy)])
        return result

    with Aligner() as aligner:

        def align(sounds: list[Sound]) -> list[tuple[Phoneme, ...]]:
            texts = SENTENCES * len(VOICES)
            return [aligner.align(sound, text).phonemes for sound, text in zip(sounds, texts, strict=True)]

        def recognize(sounds: list[Sound]) -> list[tuple[Phoneme, ...]]:
            return [aligner.recognize(sound).phonemes for sound in sounds]

        aligned = measure("Transcript, pocketsphinx", align)
        with patch.dict(sys.modules, pocketsphinx=None):
            measure("Transcript, DTW", align)
        recognized = measure("Sound alone", recognize)
        measure("Listener", lambda sounds: [found for half in halves for found in listen(sounds[half])])
        with patch.dict(sys.modules, pocketsphinx=None):
            report("Loudness alone", [shapes(phonemes) for phonemes in recognize(clean)])
    if shutil.which("npm"):
        report("TalkingHead's text rules, given the true word times", talking_head(truths))
    else:
        print("\nTalkingHead was not measured: it needs Node and npm.")

    targets = {
        "with a transcript, a median boundary error of at most 15 ms": aligned.median <= 15,
        "with a transcript, viseme agreement of at least 85%": aligned.agreement >= 0.85,
        "from sound alone, viseme agreement of at least 70%": recognized.agreement >= 0.70,
    }
    print("", *(f"{'Met' if met else 'MISSED'}: {target}" for target, met in targets.items()), sep="\n")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
