"""The user's own gestures, each character's expressivity, and `ecakit gestures`."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import ecakit
from ecakit._rehearsal import _open_eyed
from ecakit_core.feedback import Prediction
from ecakit_core.rig import JOINT_INDEX

GLASS = '<bml id="b"><gesture id="g" lexeme="skoal"/></bml>'


@pytest.fixture
def mine(folder, fixtures):
    """Writes the frozen gesticon, with one change if wanted."""

    def mine(old="", new="", name="mine/party.xml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = (fixtures / "gesticon.xml").read_text(encoding="utf-8")
        (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")

    mine()
    Path("glass.bml").write_text(GLASS)
    return mine


def performed(script=GLASS, **options):
    """The stroke's length in seconds, and how far the right wrist rises in it."""
    with ecakit.Realizer(avatar="mannequin", idle="none", **options) as realizer:
        realizer.submit(script)
        (prediction,) = (each for each in realizer.step(0).feedback if isinstance(each, Prediction))
        syncs, heights = dict(prediction.behaviors[0].syncs), []
        for sync in ("strokeStart", "strokeEnd"):
            frame = realizer.step(syncs[sync] - realizer.time).frames[0]
            places = realizer.stage.characters[0].skeleton.pose(frame.rotations, frame.root)[1]
            heights.append(places[JOINT_INDEX["r_wrist"], 1])
    return syncs["strokeEnd"] - syncs["strokeStart"], heights[1] - heights[0]


def names(result):
    return [entry["name"] for entry in json.loads(result.out)]


@pytest.mark.parametrize("gestures", ["mine", Path("mine/party.xml"), ["mine"]])
def test_a_file_or_a_folder_of_gestures_is_performed(mine, gestures):
    assert performed(gestures=gestures)[1] == pytest.approx(0.15, abs=0.03)
    assert ecakit.render(GLASS, "out.txt", avatar="mannequin", gestures=gestures) == []


@pytest.mark.parametrize("command", ["plan", "check", "render -o out.txt"])
def test_commands_take_gestures(run, mine, command):
    assert run(f"{command} glass.bml --strict").status == 1
    assert run(f"{command} glass.bml --strict --gestures mine").status == 0


def test_a_scene_names_gestures_from_its_own_folder_and_the_option_replaces_them(mine):
    mine('value="15"', 'value="28"', "set/high/party.xml")
    Path("set/room.toml").write_text('gestures = ["high"]')
    assert performed(scene="set/room.toml")[1] > 0.22
    assert performed(scene="set/room.toml", gestures="mine")[1] < 0.18


def test_expressivity_is_each_characters_own(mine):
    Path("room.toml").write_text(
        "[characters.ada.expressivity]\nextent = 1.6\n[characters.bo.expressivity]\nspeed = 0.5"
    )
    seconds, rise = performed(gestures="mine")
    assert performed(gestures="mine", scene="room.toml")[1] > 1.4 * rise
    script = GLASS.replace('id="b"', 'id="b" characterId="bo"')
    assert performed(script, gestures="mine", scene="room.toml")[0] > 1.7 * seconds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[characters.ada.expressivity]\nextent = 5", "2: extent must be from 0.3 to 2, not 5"),
        ("[characters.ada.expressivity]\nspeed = nan", "2: speed must be a number"),
        ("[characters.ada.expressivity]\npower = 1\nrepetition = 1.5", "3: repetition must be a whole number"),
        ("[characters.ada.expressivity]\nextend = 1", '2: .*did you mean "extent"'),
        ("[characters.ada]\nexpressivity = 2", "2: .*must be a table"),
        ('\ngestures = ["absent"]', "2: there is no file or folder absent"),
        ("gestures = 3", "1: gestures must be a list"),
        ('[characters.ada]\ngestures = ["mine"]', "2: gestures must be at the top"),
    ],
)
def test_a_fault_in_a_scene_has_its_line(run, text, message):
    Path("room.toml").write_text(text)
    status, out, _ = run("check room.toml")
    assert status == 1 and re.match(f"room.toml:{message}", out)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hold=", "hodl=", '4: .*did you mean "hold"'),
        ("</sequence>", "", r"\d+: .*sequence"),
        ('<gesticon version="1"', '<gesticon version="2"', "3: .*upgrade ecakit"),
        ("<choice", "<option", "7: a <param> holds <choice>"),
        ("</param>", '</param><param name="Lift" default="1"/>', '9: .*already has a parameter "Lift"'),
    ],
)
def test_a_fault_in_a_gesticon_is_an_error_with_its_line(run, mine, old, new, message):
    mine(old, new)
    status, _, err = run("plan glass.bml --gestures mine")
    assert status == 1 and re.match(f"mine/party.xml:{message}", err)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<gesticon version="1"', '<gesticon version="1.0" xmlns:s="urn:schema" s:location="gesticon.xsd"'),
        ("skoal prosit", "bottoms up, skoal, prosit"),
    ],
)
def test_a_gesticon_is_read_as_people_write_it(run, mine, old, new):
    mine(old, new)
    (entry,) = json.loads(run("gestures skoal --gestures mine --json").out)
    assert entry["aliases"] in (["skoal", "prosit"], ["bottoms_up", "skoal", "prosit"])


def test_a_missing_or_empty_folder_is_an_error(run, folder):
    (folder / "empty").mkdir()
    assert run("gestures --gestures absent") == (1, "", "absent: there is no such file or folder of gestures\n")
    assert run("gestures --gestures empty") == (
        1,
        "",
        "empty: this folder has no .xml file of gestures and no motion file\n",
    )


def test_the_users_gestures_are_checked_with_every_choice(run, mine):
    assert run("gestures --gestures mine --strict").err == ""
    mine("ASLc", "BSfistt")
    status, out, err = run("gestures --gestures mine --json")
    assert status == 0 and json.loads(out) and re.fullmatch(r'mine/party.xml:11: warning: .*"BSfist".*\n', err)
    assert run("gestures --gestures mine --strict").status == 1
    mine('value="30"', 'value="lots"')
    Path("room.toml").write_text('gestures = "mine"')
    for file in ("mine/party.xml", "room.toml"):
        status, out, _ = run(f"check {file}")
        assert status == 1 and out.startswith("mine/party.xml:15: ")


@pytest.mark.parametrize("words", ["raise_glass", "PROSIT", "glass_left", "signal_toast", "CAFÉ lift", "raise glass"])
def test_words_find_names_aliases_functions_and_meanings(run, mine, words):
    assert names(run(f"gestures {words} --gestures mine --json"))[0] == "raise_glass"


def test_several_names_or_a_category_give_just_those(run, mine):
    assert names(run("gestures wave skoal --gestures mine --json")) == ["wave", "raise_glass"]
    assert names(run("gestures --category Party --gestures mine --json")) == ["raise_glass", "carry_tray"]


def test_no_match_gives_the_nearest_name(run, mine):
    assert run("gestures skoall --gestures mine") == (1, "", 'no gesture "skoall"; did you mean "skoal"?\n')
    assert 'did you mean "party"' in run("gestures --category parti --gestures mine").err


def test_the_list_is_by_category_and_one_match_is_in_full(run, mine):
    listed = run("gestures --gestures mine").out
    assert re.search(r"PARTY \(2\)\n  raise_glass +Lifts a glass.*\n +aliases: skoal, prosit", listed)
    detail = run("gestures prosit --gestures mine").out
    assert "little (15), high (30)" in detail and "mine/party.xml:4" in detail


def test_an_alias_is_listed_only_with_the_gesture_that_it_gives(run, mine):
    mine('mode="BOTH_HANDS"', 'aliases="prosit"')
    entries = json.loads(run("gestures --category party --gestures mine --json").out)
    assert [entry["aliases"] for entry in entries] == [["skoal"], ["prosit"]]


def arrow_pixels(picture):
    """The rows and columns that have the arrows' orange."""
    return np.nonzero(np.abs(np.asarray(picture, int) - (232, 89, 12)).max(-1) < 40)


def test_a_gallery_has_an_arrow_along_a_moving_hand_and_none_for_a_still_one(run, mine):
    mine('default="little"', 'default="high"')
    assert run("gestures --category party --gestures mine -o out.png --size 400x400 --orbit 0") == (0, "", "")
    with Image.open("out.png") as picture:
        rows, columns = arrow_pixels(picture)
        assert 800 < picture.width < 900 and 400 < picture.height < 550
    # The right hand is left of the first cell's middle, and goes straight up.
    assert columns.max() < 220 and np.ptp(rows) > 2 * np.ptp(columns)


def test_a_gallery_may_be_a_jpeg(run):
    assert run("gestures wave bow -o out.JPG --size 64x64").status == 0
    with Image.open("out.JPG") as picture:
        assert picture.format == "JPEG"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o out.gif", ".png or .jpg"),
        ("-o out.png --translator text", "no pictures"),
        ("-o out.png --size 8192x8192", "--size"),
    ],
)
def test_a_gallery_that_cannot_be_drawn_leaves_no_file(run, folder, options, cause):
    status, _, err = run(f"gestures {options}")
    assert status == 1 and cause in err and not list(folder.glob("out.*"))


def test_a_picture_avoids_a_blink_but_not_eyes_that_are_kept_shut():
    times = np.linspace(0, 2, 121)
    blink = np.interp(times, [0.92, 1, 1.15], [0, 1, 0])
    assert blink[_open_eyed(blink, times, 1.0)] <= 0.1
    assert _open_eyed(np.interp(times, [0.7, 0.9], [0, 1]), times, 1.0) == 60


def test_the_plan_says_what_a_nameless_behavior_is(run):
    Path("forms.bml").write_text("""<bml id="b">
      <coverbal id="e"><parallel><step part="head" shape="0 8 0"/></parallel></coverbal>
      <murmlgesture id="g" start="e:end"><murml-description>
        <static slot="HandShape" value="BSfist"/>
      </murml-description></murmlgesture>
      <murmlface id="f"><murml-description><dynamic><keyframing><phase>
        <frame ftime="0.5"><posture>(jawOpen 1 0.5)</posture></frame>
      </phase></keyframing></dynamic></murml-description></murmlface>
    </bml>""")
    rows = {tuple(line.split()[:3]) for line in run("plan forms.bml --strict").out.splitlines()}
    assert {("e", "coverbal", "head"), ("g", "gesture", "BSfist"), ("f", "murmlface", "jawOpen")} <= rows
