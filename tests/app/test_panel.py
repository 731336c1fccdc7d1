import csv
import io
import shutil
from pathlib import Path

import pytest

from ecakit._panel import Panel, read_panel
from ecakit_core.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
NOD = '<bml>\n  <head lexeme="NOD"/>\n</bml>'
FROZEN = [
    {"label": "Café", "text": 'Hello, it’s a "café"; welcome.', "group": "Opening", "hotkey": "1", "gamepad": 0}
    | {"color": "#2f62d8", "mode": "queue"},
    {"label": "Nod", "script": NOD, "group": "Reactions", "hotkey": "Shift+N", "gamepad": 12}
    | {"color": "#00aa88", "mode": "merge"},
    {"label": "Leave", "script": "Goodbye.\n", "hotkey": "F2", "character": "ada", "mode": "cut"},
    {"label": "Listening", "command": "listening", "hotkey": "Space", "mode": "queue"},
]


def buttons(text, name="p.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_panel(name).to_json()["buttons"]


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("name", ["panel.csv", "panel.toml"])
def test_version_1_stays_readable(fixtures, name):
    assert read_panel(fixtures / name).to_json() == {"version": 1, "title": "panel", "buttons": FROZEN}


def test_no_file_is_an_empty_panel():
    assert Panel().to_json()["buttons"] == []


SAVINGS = {
    "semicolons in Windows-1252": lambda rows: saved(rows, delimiter=";").encode("cp1252"),
    "tabs in UTF-16": lambda rows: saved(rows, delimiter="\t").encode("utf-16"),
    "sep= and a BOM": lambda rows: ("sep=;\r\n" + saved(rows, delimiter=";")).encode("utf-8-sig"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "another order": lambda rows: saved(row[::-1] for row in rows),
    "another case": lambda rows: saved([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "title and blank rows": lambda rows: saved([["Study 2"], [], rows[0], [""] * 12, *rows[1:], [], ["# end"]]),
    "numbered rows": lambda rows: saved([number or "", *row] for number, row in enumerate(rows)),
    "own column": lambda rows: saved([*row, "Condition"] for row in rows),
    "numbers as floats": lambda rows: saved([cell + ".0" * cell.isdigit() for cell in row] for row in rows),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_a_sheet_reads_the_same_however_it_is_saved(folder, fixtures, save):
    shutil.copy(fixtures / "panel.txt", folder)
    rows = list(csv.reader(io.StringIO((fixtures / "panel.csv").read_text("utf-8"))))
    assert buttons(save(rows)) == FROZEN


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("p.csv", "label, text\nHi, “Well, hello.”", {"text": "Well, hello."}),
        ("p.csv", "label,text\n“Yes” or no,“Maybe”", {"label": "“Yes” or no", "text": "Maybe"}),
        ("p.csv", 'label,text\nHi,"Say ,“this”, please"', {"text": "Say ,“this”, please"}),
        ("p.csv", "text\nWell, hello.", {"label": "Well, hello.", "text": "Well, hello."}),
        ("p.csv", "label,script\nHi,<bml><head lexeme=“NOD”/></bml>", {"script": '<bml><head lexeme="NOD"/></bml>'}),
        ("p.csv", "label,script\nHi,faulty.bml\n", {"label": "Hi"}),
        ("p.csv", "Group,Say,Hot key\nTalk,a,\ntalk,b,Shift - ctrl - +", {"group": "Talk", "hotkey": "Ctrl+Shift++"}),
        ("p.csv", "color,text,mode\n#ff0000,a,Cut in", {"color": "#ff0000", "mode": "cut"}),
        ("p.toml", "[[buttons]]\ntext = “It’s \\ fine” # Yes", {"text": "It’s \\ fine"}),
        ("p.toml", 'button = [{text = "a", key = "numpad 1", gamepad = "L1"}]', {"hotkey": "Num1", "gamepad": 4}),
    ],
)
def test_what_people_type(folder, name, text, wanted):
    assert wanted.items() <= buttons(text, name)[-1].items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("label,text,key\nA,a,q\n\nB,b,Q", 'p.csv:4: the key Q is already that of "A" on line 2'),
        ('sep=;\ntext;gamepad\n"a\nb";A\nc;0', 'p.csv:5: the gamepad button 0 is already that of "a b" on line 3'),
        ("lable,text\nA,a", 'p.csv:1: no column "lable"; did you mean "label"?'),
        ("Hi,Hello there", "p.csv:1: a panel needs a first row that names its columns"),
        ("label,text\nA,Well, hello", 'p.csv:2: "hello" is in a column without a name'),
        ('label,text\nA,"Hello\nB,b', "p.csv:2: the quotes in this row do not pair up"),
        ("label,text,command\nA,a,stop", 'p.csv:2: the button "A" has both text and command'),
        ("label,text\nA,", 'p.csv:2: the button "A" does nothing'),
        ("label,file\nA,gone.bml", "p.csv:2: gone.bml: there is no such file"),
        ("command\nstpo", 'p.csv:2: no command "stpo"; did you mean "stop"?'),
        ("text,hotkey\na,Escape", "p.csv:2: Esc always stops the character"),
        ("text,hotkey\na,ctrl+w", "p.csv:2: the browser keeps Ctrl+W for itself"),
        ("text,hotkey\na,10", 'p.csv:2: no key "10"'),
        ("text,version\na,2", "p.csv:2: this panel is version 2"),
        ("label,text\n", "p.csv: this panel has no buttons"),
        ('version = 2\n[[button]]\ntext = "a"', "p.toml:1: this panel is version 2"),
        ('[[button]]\ntext = "a"\n\n[[button]]\ntext = "b"\ncolor = "bleu"', 'p.toml:6: no color "bleu"'),
        ('[[button]]\ntext = "a"\nhotky = "b"', 'p.toml:3: no setting "hotky"; did you mean "hotkey"?'),
        ('[button]\ntext = "a"', "p.toml:1: each button starts with the line [[button]]"),
        ("[[button]]\ntext = true", "p.toml:2: text must be text in quotes"),
        ("PK", "p.xlsx: a panel cannot be a workbook; save the sheet as CSV"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(folder, text, message):
    with pytest.raises(InputError) as error:
        buttons(text, message.partition(":")[0])
    assert str(error.value).startswith(message)


def test_murml_becomes_bml_which_the_page_can_queue(folder):
    (button,) = buttons("label,script\nHi,<utterance><specification>Good day.</specification></utterance>")
    assert button["script"].startswith("<bml ")
    assert "Good day." in button["script"]
    with pytest.raises(InputError, match=r"^p\.csv:3: "):
        buttons("label,script\n\nHi,<utterance><specification></utterance>")


def test_check_lists_the_faults_of_the_file_and_of_each_script(run, folder):
    (folder / "p.toml").write_text(
        '[[button]]\nfile = "faulty.bml"\nhotkey = "a"\n'
        "[[button]]\nlabel = 'Look'\nhotkey = 'a'\nscript = '''\n<bml>\n<gaze target='nowhere'/>\n</bml>'''\n"
        "[[button]]\ntext = 'Hi.'\ncharacter = 'bob'\n"
        "[[button]]\ntext = '<b>Not a tag</b>'\n"
    )
    (folder / "p.csv").write_text("label,script,Condition\nGood,hello.bml\nBroken,<bml><head\n")
    status, out, err = run("check p.toml p.csv")
    lines = out.splitlines()
    places = ["faulty.bml:3", "p.csv:3", "p.toml:6", "p.toml:9", "p.toml:11"]
    assert (status, [line.partition(": ")[0] for line in lines]) == (1, places)
    assert 'the button "Look": ' in lines[3]
    assert 'no character "bob"' in lines[4]
    assert 'p.csv:1: the column "Condition"' in err


def test_the_example_has_no_problems(run, folder):
    for name in ("panel.csv", "panel.bml"):
        shutil.copy(EXAMPLES / name, folder)
    assert run("check panel.csv")[:2] == (0, "")
