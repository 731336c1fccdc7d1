"""Captions, as a player reads them."""

import html
import json
import re
from itertools import pairwise
from pathlib import Path

import av
import pytest

import ecakit

LONG = (
    "Dr. Smith paid $1,234.50, didn't he? “Yes!” When the old mill was built beside the river, just below the "
    "bridge, farmers brought their barley from all over the valley and went home with flour."
)


def cues(path):
    with av.open(path) as file:
        packets = [packet for packet in file.demux() if packet.size]
        return [(float(p.pts * p.time_base), float(p.duration * p.time_base), bytes(p).decode()) for p in packets]


def test_captions_keep_the_text_and_break_at_sentences_and_readable_lengths(folder):
    ecakit.render(LONG, "out.vtt", captions="out.srt", plan="plan.json", avatar="mannequin")
    found = cues("out.vtt")
    texts = [text for _, _, text in found]
    assert found == cues("out.srt") and " ".join(texts).split() == LONG.split()
    assert texts[:2] == ["Dr. Smith paid $1,234.50, didn't he?", "“Yes!”"] and texts[2].endswith("bridge,")
    assert all(text.count("\n") < 2 and max(map(len, text.split("\n"))) <= 42 for text in texts)
    blocks = json.loads(Path("plan.json").read_text())["blocks"]
    words = [word for block in blocks for word in block["behaviors"][0]["words"]]
    assert found[1][0] == pytest.approx(next(word["start"] for word in words if word["text"] == "Yes"), abs=1e-3)
    assert all(start + length <= later[0] + 1e-6 for (start, length, _), later in pairwise(found))


def test_speakers_are_named_and_text_stays_text(run, fixtures):
    text = r"<i>a</i> & b --> {\an8}c"
    script = f'<bml characterId="bo"><speech>{html.escape(text)}</speech></bml>'
    Path("s.bml").write_text(script)
    assert run(f"render s.bml -o x.srt --captions x.vtt --scene {fixtures / 'scene.toml'}").status == 0
    ((_, _, vtt),), ((_, _, srt),) = cues("x.vtt"), cues("x.srt")
    assert vtt == f"<v bo>{html.escape(text)}"
    assert srt.replace("\u2060", "") == f"bo: {text}" and not re.search(r"<[i/]|\{\\|-->", srt)


def test_captions_need_their_extension_and_words(run, fixtures):
    assert ".vtt or .srt" in run("render hello.bml -o x.wav --captions x.doc").err
    assert "no words" in run(f"render {fixtures / 'frozen.col'} -o x.vtt").err
    assert run("render faulty.bml -o x.vtt").status == 0 and Path("x.vtt").read_text() == "WEBVTT\n"
