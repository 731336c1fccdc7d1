"""Where a stream of text is cut into pieces."""

import random

import pytest

from ecakit._talk.cuts import cuts, last_cut
from ecakit._talk.pieces import due, whole_clauses

# "|" marks where each is cut when all of it is there in good time.
TEXTS = [
    "Of course, |I can help, if you like. |What is it? |Tell me!",
    "Well, I think so, |but who knows.",
    "Ask Dr. Smith or Mrs. J. K. Jones. |They know the U.S. Army, e.g. in St. Louis.",
    "It costs $1,234.50 and pi is 3.14 or so. |See Fig. 3 at 10:30.",
    "It was on May 5, 2020 at noon. |Yes.",
    "See https://example.com/a_b?x=1,2&y=(3. |Then www.example.org/a*b now. |Done.",
    "Look [point at=red box, now. Yes] there! |[smile] Nice.",
    "Read [this. Or, that](https://example.com/a.b) first. |Then rest.",
    "That is *very, very good. Really* so. |And **bold, *too*. Yes** it is. |End.",
    "So 2 * 3 is six. |And a_b is snake_case. |Yes.",
    "It works (mostly, I think. Or not) today. |Good.",
    "Try this:\n|```python\nx = 1. Foo, bar\n\nprint(x)\n```\n|It prints one.",
    "Run:\n|```ls```\n|````\n```\nA. B\n````\n|Done.",
    "Use `a. B, c` here. |Fine.",
    "Great news! 👨‍👩‍👧‍👦👍🏽 |We won 🇩🇪 |Thanks. :) |Bye.",
    "Three steps:\n|1. Boil it.\n|2. Drain it.\n|\n* Eat",
    'She said "Stop." |He did. |"Why?" he asked.',
    "你好世界\uff0c|今天天气很好\uff0c我们去公园吧。|好吗\uff1f|圆周率是3\uff0e14。",
    "はい、そうです。|「行きましょう。」|と言いました。",
    "नमस्ते दोस्त। |आप कैसे हैं?",
    "I have been thinking about it for a very long time |and I have come to believe that it is so.",
    "A bracket [ that is never closed\n|is only a character. |Yes.",
]


def pieces(tokens):
    found, waiting = [], ""
    for token in tokens:
        waiting += token
        while length := due(waiting, first=not found):
            found.append(waiting[:length])
            waiting = waiting[length:]
    return [*found, waiting]


@pytest.mark.parametrize("marked", TEXTS)
def test_text_is_cut_at_its_clauses_and_sentences_however_it_arrives(marked):
    text = marked.replace("|", "")
    wanted = [piece.strip() for piece in marked.split("|")]
    for tokens in ([text], list(text)):
        assert [piece.strip() for piece in pieces(tokens)] == wanted


def test_no_cut_is_taken_back_by_what_follows():
    dice = random.Random(1)
    parts = [*'ab A1.,!? \n\n*_`[]()<>:"好。😀\u200d—', " ", " ", "```", "**", "Dr", "http://", "\r\n", "word "]
    for _ in range(150):
        text = "".join(dice.choices(parts, k=24))
        whole = list(cuts(text))
        for length in range(len(text)):
            early = list(cuts(text[:length]))
            assert early == whole[: len(early)], (text, length)


def test_a_sentence_without_end_is_still_cut():
    assert max(map(len, pieces(["and on we go "] * 200))) < 260
    assert max(map(len, pieces("我们去公园" * 200))) < 260


def test_a_voice_that_is_running_out_takes_the_finished_clauses():
    text = "If it rains, or if it snows, we will st"
    assert text[: whole_clauses(text)] == "If it rains, or if it snows, "


@pytest.mark.parametrize(
    "marked",
    [
        "I think that is |extra",
        "That is all.|",
        "Is that all?|",
        "That is all |",
        "It |costs",
        "It costs |$1,",
        "Pi is |3.",
        "Please ask |Dr.",
        "Please ask |Dr. Smi",
        "It is |5 kilo",
        "Go to |www.example.",
        "Look |[point at the ",
        "It is |*very, very ",
        "So |good 👨\u200d",
    ],
)
def test_a_stalled_text_is_spoken_only_as_far_as_is_safe(marked):
    text, wanted = marked.replace("|", ""), marked.index("|")
    assert last_cut(text, stalled=True) == wanted
