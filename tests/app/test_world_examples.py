"""The examples of `ecakit demo NAME` do what they say. ECAKIT_TEST_FULL=1 adds Piper and other seeds."""

import os
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from performing import ROOT, angle, needs_shared, perform

NAMES = ("directions", "blocks", "weather", "conversation")
FULL = os.environ.get("ECAKIT_TEST_FULL") == "1"
WAYS = [(tts, seed) for tts in ("espeak", "piper") for seed in range(4)] if FULL else [("espeak", 0)]


@cache
def _take(name, tts, seed):
    folder = ROOT / "examples" / name
    return perform(folder / f"{name}.bml", scene=folder / f"{name}.toml", tts=tts, seed=seed)


@pytest.fixture(params=WAYS, ids=lambda way: f"{way[0]}-{way[1]}")
def example(request):
    return lambda name: _take(name, *request.param)


def pointing_miss(take, place):
    """Degrees, at the worst moment of the pointing that is named after the place, for the better hand."""
    syncs = take.syncs(place)
    held = take.during(syncs["stroke"], syncs["relax"])
    return min(take.finger_miss(side, take.path(place))[held].max() for side in "lr")


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_with_no_warning(example, name):
    take = example(name)
    assert not take.warnings
    assert 18 < take.times[-1] < 35


@needs_shared
@pytest.mark.parametrize("name", NAMES)
def test_it_keeps_to_human_limits(example, name):
    take = example(name)
    assert not [fault for character in take.stage.characters for fault in take.of(character.id).faults()]


def test_the_guide_turns_to_the_way_points_out_the_landmarks_and_turns_back(example):
    take = example("directions")
    yaw = take.yaw("HumanoidRoot")
    assert 70 < yaw[take.at(take.syncs("s", "route")["straight"] + 0.5)] < 100
    assert pointing_miss(take, "tree") < 3 and pointing_miss(take, "tower") < 3
    assert abs(yaw[-1]) < 30


def test_the_child_fetches_the_last_block_and_the_tower_stands(example):
    take = example("blocks")
    tower = ["table", "red_block", "purple_block", "green_block", "blue_block"]
    heights = {thing.id: thing.size[1] for thing in take.stage.objects}
    for below, above in pairwise(tower):
        rise = take.path(above)[-1] - take.path(below)[-1]
        assert rise[1] == pytest.approx((heights[below] + heights[above]) / 2, abs=0.003)
        assert below == "table" or np.hypot(*rise[::2]) < 0.01
        assert take.poses(above)[-1].holder is None
    hips, found = take.place("HumanoidRoot"), take.at(take.syncs("take", "search")["stroke"])
    assert hips[found, 0] < -0.5 and hips[found, 1] < 0.6 * hips[0, 1]


def test_the_presenter_side_steps_and_points_at_each_town(example):
    take = example("weather")
    x = take.place("HumanoidRoot")[:, 0]
    passing = np.argmax(x < -0.5)
    assert passing and abs(take.yaw("HumanoidRoot")[passing]) < 50
    assert x[-1] > 0.8
    for town in ("westby", "northport", "southwick"):
        assert pointing_miss(take, town) < 3


@pytest.mark.parametrize(
    ("town", "color"), [("westby", (255, 255, 255)), ("northport", (85, 96, 110)), ("southwick", (255, 217, 59))]
)
def test_the_map_has_its_weather_just_above_each_town(town, color):
    things = {thing.id: thing for thing in _take("weather", *WAYS[0]).stage.objects}
    picture = Image.open(ROOT / "examples" / "weather" / "map.png").convert("RGB")
    x, y, _ = (np.add(things[town].position, [0, 0.15, 0]) - things["map"].position) / things["map"].size
    assert picture.getpixel((int((0.5 + x) * picture.width), int((0.5 - y) * picture.height))) == pytest.approx(
        color, abs=12
    )


def test_ben_walks_up_the_cup_changes_hands_and_both_sit(example):
    ada = example("conversation")
    ben, cup = ada.of("ben"), ada.path("cup")
    given = ada.at(ada.syncs("give")["stroke"])
    assert ben.place("HumanoidRoot")[0, 0] - ben.place("HumanoidRoot")[given, 0] > 1.5
    for person, frames in ((ada, slice(given - 60, given)), (ben, slice(given, None))):
        assert min(np.linalg.norm(person.place(f"{side}_middle1") - cup, axis=1)[frames].max() for side in "lr") < 0.1
    for person, stool in ((ada, "adas_stool"), (ben, "bens_stool")):
        above = person.place("HumanoidRoot")[-1] - ada.path(stool)[-1]
        assert np.hypot(*above[::2]) < 0.2 and 0.25 < above[1] < 0.45


def test_ada_looks_at_ben_and_nods_while_he_speaks(example):
    ada = example("conversation")
    ben, syncs = ada.of("ben"), ada.syncs("sorry")
    listening = ada.during(syncs["start"] + 1, syncs["end"])
    toward = (ben.place("l_eyeball_joint") + ben.place("r_eyeball_joint")) / 2 - ada.place("l_eyeball_joint")
    assert np.median(angle(ada.axis("l_eyeball_joint", [0, 0, 1]), toward)[listening]) < 5
    assert np.ptp(ada.pitch("skullbase")[listening]) > 5


def test_demo_draws_an_example_by_name(run):
    assert run("demo weather --strict --at 0 --size 160x90 -o map.png")[:2] == (0, "wrote map.png\n")
    picture = Image.open("map.png").convert("RGB")
    assert np.argmax(picture.getpixel((10, 45))) == 2  # The sea,
    assert np.argmax(picture.getpixel((110, 30))) == 1  # and the island.


def test_demo_suggests_the_example_that_was_meant(run):
    status, _, err = run("demo bloks")
    assert status == 2 and 'did you mean "blocks"' in err
