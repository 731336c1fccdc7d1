"""From tables and folders to items, and from items to keys. Nothing is rendered here."""

import csv
import io
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ecakit._batch.inputs import Inputs
from ecakit._batch.model import Outcome, Products
from ecakit._batch.results import Fate, results_table
from ecakit._batch.sources import read_items
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import InputError


def items_in(source, notices=None, extension=".mp4", **defaults):
    notify = [].append if notices is None else notices.append
    return read_items([Path(source)], Settings(**defaults), Presentation(), extension, notify)


@pytest.fixture
def table(folder):
    def read(text, encoding="utf-8", **options):
        Path("t.csv").write_bytes(text.encode(encoding))
        return items_in("t.csv", **options)

    return read


def test_a_table_of_version_1_keeps_its_meaning(fixtures):
    study = fixtures / "batch-1"
    warm, sad, nod, inline = items_in(study / "study.csv", seed=9)
    names = ["warm", "welcome_mannequin_sad_none_density0", "nod_room_seed7", "inline"]
    assert [each.name for each in (warm, sad, nod, inline)] == names
    conditions = {"voice": "en-us", "idle": "blink=1,sway=0.5", "mood": "happy", "density": 1.5, "camera": "face"}
    assert warm.settings == Settings(avatar="mannequin", seed=3, interpreter="text", **conditions)
    assert (warm.script.text, warm.cells["condition"]) == ("Welcome, dear friend.", "A")
    assert (sad.settings.seed, sad.settings.density) == (9, 0)
    assert (nod.script, nod.settings.scene) == (study / "nod.bml", study / "room.toml")
    assert (inline.script.text[:5], inline.first_line, inline.settings.interpreter) == ("<bml>", 5, None)


def test_a_record_of_version_1_still_resumes_after_a_move(run, fixtures):
    shutil.copytree(fixtures / "batch-1", "moved", copy_function=shutil.copy)
    status, _, err = run("batch moved/study.csv -o moved/out -f srt")
    assert (status, err) == (0, "0 rendered, 4 already done; see moved/out/results.csv\n")


def test_later_versions_are_refused(run, fixtures, table):
    with pytest.raises(InputError, match=r"t\.csv:2: this table is version 2"):
        table("text,version\nHi,2\n")
    shutil.copytree(fixtures / "batch-1", "study")
    record = Path("study/out/.ecakit-batch/record.jsonl")
    record.write_text(later := record.read_text().replace('"version": 1', '"version": 2'))
    status, _, err = run("batch study/study.csv -o study/out -f srt")
    assert (status, "this record is version 2" in err, record.read_text()) == (1, True, later)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Study 2;;\r\n\r\nText;Density;SEED\r\n"Ça va; bien";0,5;3,0\r\n;;\r\n', "cp1252"),
        ("text\tdensity\tseed\nÇa va; bien\t.5\t3\n", "utf-16"),
        ('"","text","density","seed","mood"\n"1","Ça va; bien",0.5,3.0,NA\n', "utf-8-sig"),
    ],
)
def test_tables_as_spreadsheets_save_them(table, text, encoding):
    (item,) = table(text, encoding)
    assert (item.name, item.script.text, item.fault) == ("ça-va-bien_density0-5_seed3", "Ça va; bien", None)
    assert item.settings == Settings(density=0.5, seed=3, interpreter="text")


def test_a_faulty_row_is_only_its_own_items_fault(table):
    items = table("text,seed,camera,script\nA,1.000\nB,,fase\n,3\nC,,,c.bml\nD,,,,stray\nFine\n")
    assert [each.fault and each.fault[:44] for each in items] == [
        "t.csv:2: in the column seed: it must be a wh",
        "t.csv:3: in the column camera: no camera pre",
        "t.csv:4: this row has nothing to perform; gi",
        "t.csv:5: this row has both a text and a scri",
        't.csv:6: "stray" is in a column without a na',
        None,
    ]


def test_own_columns_change_nothing_and_a_likely_slip_is_mentioned(table):
    (item,) = table("text,vioce,#mood,group\nHi,fr,grim,2\n", notices=(notices := []))
    assert item.settings == Settings(interpreter="text")
    assert item.cells == {"text": "Hi", "vioce": "fr", "#mood": "grim", "group": "2"}
    assert [('"vioce"' in each, 'did you mean "voice"' in each) for each in notices] == [(True, True)]


@pytest.mark.parametrize("name", ["../up", "/tmp/x", r"a\b", "C:x", "..", ".ecakit-batch", "NUL", "é" * 150, '"a\nb"'])
def test_a_name_cannot_leave_the_folder(table, name):
    (item,) = table(f"name,text\n{name},Hi\n")
    assert item.fault.startswith("t.csv:2: ")


def test_names_never_collide(table):
    rows = ",Hi\nhi,A\nCafé,B\ncafe\u0301.csv,C\n,Hi\nResults,D\n,../..\n"
    items = table(f"name,text\n{rows}", extension=".csv")
    assert [each.name for each in items if not each.fault] == ["hi-2", "hi", "Café", "hi-3", "item"]
    assert "already that of line 4" in items[3].fault
    assert "the results table" in items[5].fault


def test_a_folder_gives_only_its_scripts(folder):
    for name in ("hello.txt", "README.txt", "take.wav", "take.txt", "room.toml", ".hidden.bml"):
        Path(name).write_text("Hi")
    Path("mine.xml").write_text("<gesticon/>")
    notices = []
    assert [each.name for each in items_in(".", notices)] == ["faulty", "hello-bml", "hello-txt"]
    assert "README.txt, mine.xml, room.toml, take.txt, take.wav" in notices[0]


def test_users_text_stays_text_in_the_results(table):
    (item,) = table('name,text,status,@who,score\n=a,"=HYPERLINK(""x"")",new,+cmd,-1.5\n')
    content = results_table([Fate(item, "=a.mp4", Outcome(warnings=("-x",)))]).decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(content))
    assert [row[each] for each in ("name", "output", "warnings")] == ["'=a", "'=a.mp4", "'-x"]
    assert (row["text"], row["'@who"], row["score"]) == ('\'=HYPERLINK("x")', "'+cmd", "-1.5")
    assert (row["status"], row["table_status"]) == ("done", "new")


def test_the_key_follows_every_file_that_an_item_reads_and_no_other(table):
    files = {
        "s.bml": '<bml><speech id="s" ref="take"/></bml>',
        "take.wav": "",
        "take.TextGrid": "",
        "room.toml": 'gestures = ["mine"]\n[characters.a]\navatar = "me.glb"',
        "me.glb": "",
        "me.glb.toml": "",
        "mine/g.xml": "<gesticon><clip file='../moves.glb#Wave'/></gesticon>",
        "moves.glb": "",
        "wall.png": "",
    }
    Path("mine").mkdir()
    for name, text in files.items():
        Path(name).write_text(text)
    (item,) = table("script,scene,background\ns.bml,room.toml,wall.png\n")

    def key(item=item, **products):
        return Inputs(Path("out")).key(item, Products(extension=".mp4", **products))

    keys = [key(), key(strict=True), key(replace(item, settings=replace(item.settings, seed=1)))]
    for name, text in files.items():
        Path(name).write_text(text + "\n")
        keys.append(key())
    assert len(set(keys)) == len(keys)
    Path("hello.bml").write_text("changed")
    assert key(replace(item, cells={"group": "B"})) == keys[-1]
