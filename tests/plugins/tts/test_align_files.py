import struct
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecakit_align import PHONEME_SUFFIXES, from_arpabet, is_sound, read_phonemes, read_sound
from ecakit_core.errors import InputError

SAMPLES = Path(__file__).parents[2] / "fixtures" / "phonemes"
NAMES = sorted(path.name for path in SAMPLES.iterdir())
TONE = 0.5 * np.sin(2 * np.pi * 440 * np.arange(44100) / 44100)


def wav(data, coding=1, channels=1, bits=16, rate=44100, size=None, extensible=False):
    block = channels * bits // 8
    layout = struct.pack("<HHIIHH", 0xFFFE if extensible else coding, channels, rate, rate * block, block, bits)
    layout += struct.pack("<HHIH14x", 22, bits, 0, coding) if extensible else b""
    chunks = b"fmt " + struct.pack("<I", len(layout)) + layout + b"note\3\0\0\0odd\0"
    chunks += b"data" + struct.pack("<I", len(data) if size is None else size) + data
    return b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WAVE" + chunks


def encode(path, container, codec, rate=44100):
    with av.open(str(path), "w", container) as file:
        stream = file.add_stream(codec, rate, layout="stereo", options={"strict": "experimental"})
        frame = av.AudioFrame.from_ndarray(np.float32([TONE, TONE]), "fltp", "stereo")
        frame.sample_rate = 44100
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


def written(folder, content):
    path = folder / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_importing_is_light():
    code = "import sys, ecakit_align; print({'numpy', 'pocketsphinx', 'miniaudio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_arpabet():
    found = [from_arpabet(label) for label in ("AE1", "AH0", "ah", "ax", "CH", "OW2", "T_E", "pau", "+NSN+")]
    assert [symbol for symbol, _ in found] == ["æ", "ə", "ʌ", "ə", "tʃ", "oʊ", "t", "", ""]
    assert [stressed for _, stressed in found] == [True] + [False] * 8


@pytest.mark.parametrize(
    "content",
    [
        wav(np.uint8(TONE * 128 + 128.5).tobytes(), bits=8),
        wav(np.int16(TONE * 2**15).tobytes(), size=0xFFFFFFFF),
        wav(np.int32(TONE * 2**31).view(np.uint8).reshape(-1, 4)[:, 1:].tobytes(), bits=24, extensible=True),
        wav(np.int32(TONE * 2**31).tobytes(), bits=32),
        wav(np.float32([2 * TONE, 0 * TONE]).T.tobytes(), coding=3, channels=2, bits=32),
        wav(TONE.tobytes() + b"\0", coding=3, bits=64, size=10**6),
    ],
    ids=["8", "piped", "24", "32", "stereo float", "cut short"],
)
def test_any_wav_is_read_without_miniaudio(tmp_path, monkeypatch, content):
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    sound = read_sound(written(tmp_path, content))
    assert sound.rate == 44100
    assert sound.samples / 2**15 == pytest.approx(TONE, abs=0.005)


@pytest.mark.parametrize(
    ("container", "codec"), [("mp3", "libmp3lame"), ("ogg", "vorbis"), ("flac", "flac"), ("wav", "pcm_mulaw")]
)
def test_compressed_sound_is_told_by_content(tmp_path, monkeypatch, container, codec):
    path = encode(tmp_path / "café.txt", container, codec)
    sound = read_sound(path)
    assert is_sound(path)
    assert (sound.rate, sound.duration) == (44100, pytest.approx(1, abs=0.01))
    # Compared sample by sample, so that an encoder's delay would show.
    assert sound.samples[2000:20000] / 2**15 == pytest.approx(TONE[2000:20000], abs=0.08)
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    with pytest.raises(InputError, match=r"café\.txt: .*ecakit\[align\]"):
        read_sound(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"ID3 is how this sentence starts", "not a sound file"),
        ("Hello there".encode("utf-16"), "not a sound file"),
        (wav(b""), "no sound"),
        (wav(b"\0\0")[:30], "damaged"),
        (wav(b"\0\0", rate=0), "0 samples a second"),
        (wav(b"\0\0", channels=0), "0 channels"),
        (b"fLaC" + bytes(14) + b"\x0a\xc4\x40" + bytes(99), "damaged"),
        (b"OggS\0" + bytes(23) + b"OpusHead", "Opus sound cannot be read; save it as WAV"),
    ],
)
def test_bad_sound_names_the_file(tmp_path, content, cause):
    path = written(tmp_path, content)
    with pytest.raises(InputError, match=cause) as error:
        read_sound(path)
    assert error.value.location.file == str(path)
    assert is_sound(path) == (cause not in ("empty", "not a sound file"))


def test_missing_and_overlong_sound(tmp_path):
    assert not is_sound(tmp_path) and not is_sound(tmp_path / "none.wav")
    with pytest.raises(InputError, match=r"none\.wav: there is no such file"):
        read_sound(tmp_path / "none.wav")
    path = written(tmp_path, wav(b"", bits=8, rate=4000))
    with path.open("ab") as file:
        file.truncate(4000 * 7300)
    with pytest.raises(InputError, match="longer than 2 hours"):
        read_sound(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", NAMES)
def test_every_format_says_mop(tmp_path, name, encoding):
    text = (SAMPLES / name).read_text("utf-8").replace("\n", "\r\n")
    phonemes = read_phonemes(written(tmp_path, text.encode(encoding)))
    shapes_only = name.startswith(("rhubarb", "smartbody"))
    assert [p.symbol for p in phonemes] == ["m", "ɑ", "m" if shapes_only else "p"]
    assert [time for p in phonemes for time in (p.start, p.end)] == pytest.approx([0.1, 0.2, 0.2, 0.35, 0.35, 0.45])
    assert phonemes[1].stressed == name.endswith("TextGrid")
    assert Path(name).suffix in PHONEME_SUFFIXES


def test_labels_are_read_in_the_alphabet_of_their_file(tmp_path):
    def symbols(text):
        return [phoneme.symbol for phoneme in read_phonemes(written(tmp_path, text))]

    assert symbols("MillisecondsPerFrame: 1\nEND OF HEADER\n0 9 th\n9 19 T\n19 29 @") == ["t", "θ", "æ"]
    assert symbols("T 50\n@ 50\ny 50\ntS 50\ni: 50") == ["θ", "ə", "y", "tʃ", "iː"]
    grid = (SAMPLES / "short.TextGrid").read_text("utf-8").replace('"m"', '"y"')
    assert symbols(grid)[0] == "y"
    assert symbols(grid.replace("ˈɑ", "aa"))[0] == "j"


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"),
    [
        ("cslu.pho", "20 35 A", "20 15 A", 5, "before its start"),
        ("cslu.pho", "20 35 A", "20 35 Ah!", 5, '"Ah!" is not a phoneme'),
        ("cslu.pho", "20 35 A", "20 A", 5, "expected a start, an end and a phoneme"),
        ("mbrola.pho", "p 100", "p long", 5, 'must be a number, not "long"'),
        ("mop.ltf", "5 0.200", "50 0.200", 9, "no phoneme 50"),
        ("rhubarb.tsv", "0.35", "0.15", 4, "out of order"),
        ("rhubarb.tsv", "D", "Q", 3, '"Q" is not'),
        ("rhubarb.json", '"end": 0.35', '"end": null', 6, '"end" is missing'),
        ("rhubarb.json", '"D" },', '"D" }', 7, "not valid JSON"),
        ("rhubarb.xml", 'end="0.35"', 'end="1e999"', 6, "not a number of seconds"),
        ("smartbody.xml", 'viseme="Ah"', "", 5, '"viseme" is missing'),
        ("long.TextGrid", '"phones"', '"notes"', 0, "there is words, notes"),
        ("short.TextGrid", "\n5\n", "\n6\n", 34, "cut short"),
    ],
)
def test_faults_have_a_line_and_a_cause(tmp_path, name, old, new, line, cause):
    path = written(tmp_path, (SAMPLES / name).read_text("utf-8").replace(old, new))
    with pytest.raises(InputError, match=cause) as error:
        read_phonemes(path)
    assert (error.value.location.file, error.value.location.line) == (str(path), line)


@pytest.mark.parametrize("text", ["Hello there.", "<bml/>", '{"name": 1}', "", "[" * 10**5])
def test_other_files_are_refused(tmp_path, text):
    with pytest.raises(InputError):
        read_phonemes(written(tmp_path, text))


@settings(deadline=None, max_examples=150, derandomize=True, database=None)
@given(st.sampled_from(NAMES), st.floats(0, 1), st.integers(0, 30), st.text('019-.e"{}<> \nAé', max_size=4))
def test_a_damaged_file_is_refused_or_in_order(tmp_path_factory, name, where, length, insert):
    text = (SAMPLES / name).read_text("utf-8")
    at = int(where * len(text))
    try:
        phonemes = read_phonemes(written(tmp_path_factory.getbasetemp(), text[:at] + insert + text[at + length :]))
    except InputError as error:
        assert error.location.file
    else:
        times = [0, *(time for phoneme in phonemes for time in (phoneme.start, phoneme.end))]
        assert times == sorted(times)
