import random

import pytest

from ecakit_core.errors import InputError
from ecakit_core.source import Source

TEXT = "Zoë’s café\nis open.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_however_it_was_saved(encoding, newline):
    assert Source.from_bytes(TEXT.replace("\n", newline).encode(encoding), "a.txt") == Source(TEXT, "a.txt")


@pytest.mark.parametrize(
    ("declared", "actual", "word"),
    [
        ("KOI8-R", "koi8-r", "привет"),
        ("Shift_JIS", "shift_jis", "こんにちは"),
        ("ISO-8859-1", "latin-1", "café"),
        ("ISO-8859-1", "utf-8", "café"),
        ("UTF-16", "utf-8", "café"),
        ("UTF-8", "cp1252", "café"),
    ],
)
def test_a_declared_encoding_is_used_unless_the_bytes_contradict_it(declared, actual, word):
    text = f'<?xml version="1.0" encoding="{declared}"?><a>{word}</a>'
    assert Source.from_bytes(text.encode(actual)).text == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'<?xml version="1.0" encoding="klingon"?><a/>', 'a:1: the encoding "klingon" is not known'),
        (b"\xef\xbb\xbfone\ntw\xff", "a:2: this line is not valid UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a: this is not a text file"),
        (random.Random(1).randbytes(2000), "a: this is not a text file"),
        (bytes(100), "a: this is not a text file"),
    ],
    ids=["unknown encoding", "damaged", "picture", "noise", "zeros"],
)
def test_what_cannot_be_decoded_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        Source.from_bytes(data, "a")


def test_terminal_colors_are_not_part_of_the_text():
    assert Source.from_bytes(b"\x1b[1;32mHello\x1b[0m").text == "Hello"


def test_a_file_is_named_by_its_path(tmp_path):
    path = tmp_path / "hello.txt"
    path.write_bytes(b"Hello")
    assert Source.from_file(path) == Source("Hello", str(path))


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match=r"gone\.bml: there is no such file"):
        Source.from_file(tmp_path / "gone.bml")
    with pytest.raises(InputError, match="this is a folder"):
        Source.from_file(tmp_path)
