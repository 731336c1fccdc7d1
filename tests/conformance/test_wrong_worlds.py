"""Each plugin that gets walking, handling or the world wrong fails, with a message that names its mistake."""

import os
import re

import pytest

from ecakit_conformance._examiner import Examiner

# The specimen, the check that must catch it, and a pattern for what that must say.
MISTAKES = {
    "compiler": [
        ("stops_short", "behavior-locomotion", r"ends 0.\d+ m from its target"),
        ("never_runs", "behavior-locomotion", "the manner is ignored"),
        ("ghost", "obstacles", 'in "walk-round", .* touches the crate'),
        ("skater", "feet", "the feet skate"),
        ("wader", "feet", r"sinks 4.\d cm into the floor"),
        ("always_seeks", "steering", "with FLEE, the character ends"),
        ("sits_in_the_air", "stances", "not SITTING .* hips are not on the chair"),
        ("short_arm", "behavior-grasp", "the hand does not reach it"),
        ("open_hand", "behavior-grasp", "fingers do not close"),
        ("snatcher", "behavior-grasp", r"jumps by 2.\d cm as it is taken"),
        ("no_holder", "behavior-grasp", "no frame gives the cup a holder"),
        ("right_handed", "behavior-grasp", "with l_wrist is made with r_wrist"),
        ("never_lets_go", "behavior-grasp", "still held after the grasp's end"),
        ("forgetful", "holding", "holds across blocks"),
        ("puts_back", "behavior-put", "does not come to stand on the tray"),
        ("keeps_it", "behavior-put", "not handed over"),
        ("no_looks", "behavior-object", "first pose must have its looks"),
        ("never_hides", "behavior-object", "the ball is not hidden"),
        ("echo", "behavior-emit", "in the frames comes 2 times"),
        ("no_emission", "behavior-emit", "Emission in the feedback comes 0 times"),
        ("stale_target", "moving-target", "gaze falls .* behind a moving target"),
        ("rooted", "target-behind", "does not turn round"),
        ("talks_over", "cross-references", r"s:start is \d+ ms early .* of another character"),
        ("restless", "stillness", "moves after 61 s of waiting"),
    ],
    "translator": [
        ("always_upright", "travel", "kept at its standing height"),
        ("shows_all", "object-changes", 'a hidden object is shown. In frame 3, .* has "ball"'),
        ("first_only", "object-changes", "only the first character's objects"),
        ("shows_all_picture", "world-picture", "visible is ignored"),
        ("unturned_picture", "world-picture", "rotations are ignored"),
    ],
    "interpreter": [
        ("lost_hand", "meaning-grasp", 'it lacks grasp.*joint="l_wrist"'),
        ("lost_place", "meaning-put", 'it lacks put.*to="tray"'),
        ("lost_visibility", "meaning-object", "it lacks object.*visible=False"),
        ("lowered_data", "meaning-emit", "it lacks emit.*<Lamp"),
    ],
}
CASES = [pytest.param(kind, *row, id=row[0]) for kind, rows in MISTAKES.items() for row in rows]
if not os.environ.get("ECAKIT_TEST_FULL"):
    # The first for each check.
    CASES = list({case.values[2]: case for case in reversed(CASES)}.values())


@pytest.mark.parametrize(("kind", "name", "check", "pattern"), CASES)
def test_the_message_names_the_mistake(install, require, tmp_path, kind, name, check, pattern):
    if name.endswith("_picture"):
        require("translator", "panda3d")
    install(kind, name, "world")
    result = Examiner(kind, name, tmp_path).run(check)
    assert result.status == "failed" and re.search(pattern, result.message), result.message
