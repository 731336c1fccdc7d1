"""Standing and waiting, measured from the frames."""

import numpy as np
import pytest

from ecakit_core.waiting import CHANNELS
from ecakit_motor._kernels.weight import weight_side
from onlooking import FULL, arms_down, blinks, onsets, recurrence, states, tilt, watch
from performing import bml, needs_shared

FPS = 8  # Just enough to see every blink.


@pytest.fixture(scope="module", params=range(1, 9 if FULL else 2))
def hour(request):
    return watch(3600, FPS, seed=request.param)["ada"]


@pytest.fixture
def restless(tmp_path):
    """Makes a scene whose character has only this state, from the first second on."""

    def scene(state, more=""):
        (tmp_path / "rules.toml").write_text(f'builtin = "replace"\ncalm = 1\n[states.only]\n{state}')
        (tmp_path / "scene.toml").write_text(f'[characters.ada]\nwaiting = "rules.toml"\n{more}')
        return tmp_path / "scene.toml"

    return scene


def test_the_weight_is_on_one_leg_four_times_as_often_as_on_both(hour):
    hips, offset = tilt(hour, "hip"), hour.place("HumanoidRoot")[:, 0]
    shares = [np.mean(np.abs(hips) > degrees) for degrees in (1, 2, 3, 4)]
    shares += [np.mean(np.abs(offset) > meters) for meters in (0.015, 0.025, 0.035)]
    assert min(shares) > 0.75
    assert max(shares) < 0.85
    assert np.mean((np.abs(hips) > 1) & (np.abs(hips) < 4)) < 0.05
    assert 0.3 < np.mean(hips > 3) / shares[2] < 0.7


def test_that_share_holds_for_any_seed():
    times = np.arange(0, 3600, 1.0)
    seeds = np.random.default_rng(0).integers(0, 2**32, 5000 if FULL else 100)
    shares = [np.mean(np.abs(weight_side(times, np.full(len(times), seed))) > 0.5) for seed in seeds]
    assert 0.75 < min(shares) <= max(shares) < 0.85


def test_the_shoulders_tilt_against_the_hips_and_the_free_knee_eases(hour):
    for sign, standing, free in ((1, "l", "r"), (-1, "r", "l")):
        frames = (sign * tilt(hour, "hip") > 4.5) & arms_down(hour)
        assert np.median(sign * tilt(hour, "shoulder")[frames]) < -3
        assert (sign * hour.place("HumanoidRoot")[frames, 0] > 0.025).all()
        assert (hour.place(f"{free}_knee") - hour.place(f"{standing}_knee"))[frames, 2].min() > 0.03


def test_the_feet_stay_planted_but_to_tap(hour):
    for side in "lr":
        ankle, toes = hour.place(f"{side}_ankle"), hour.place(f"{side}_midtarsal")
        flat = np.abs(toes[:, 1] - toes[0, 1]) < 1e-4
        assert flat.mean() > 0.9
        assert np.abs(ankle[flat] - ankle[0]).max() < 1e-3
        assert toes[:, 1].min() > toes[0, 1] - 1e-3


def test_it_blinks_10_to_25_times_in_every_minute(hour):
    counts = np.histogram(blinks(hour), np.arange(0, 3601, 60))[0]
    assert 10 <= counts.min() <= counts.max() <= 25


def test_every_state_is_seen_and_impatience_comes_late(hour):
    seen = states(hour)
    assert [name for name, frames in seen.items() if frames.sum() < 2 * FPS] == []
    assert arms_down(hour)[hour.times < 18].all()
    assert np.ptp(hour.yaw("l_eyeball_joint")[hour.times < 7]) < 5
    for name in ("arms crossed", "checking the time", "sighing", "hands on hips", "tapping a foot"):
        assert hour.times[seen[name]].min() > 45


def test_nothing_recurs(hour):
    hips = tilt(hour, "hip")
    signals = [hips, np.abs(hips), hour.place("HumanoidRoot")[:, 2], hour.place("r_wrist")[:, 1], hour.yaw("skullbase")]
    found = [recurrence(signal, FPS, 40) for signal in (*signals, hour.weight("eyeBlinkLeft"))]
    dwells = np.diff(np.flatnonzero(np.diff(np.digitize(hips, [-3, 3])))) / FPS
    dwells = dwells[dwells > 1.5]
    assert max(found) < 0.25
    assert dwells.std() > 0.5 * dwells.mean()


def test_sway_is_a_random_walk_within_bounds():
    place = watch(900, 2, idle="none,sway=1")["ada"].place("HumanoidRoot")[:, 2]
    near, far, later, last = (np.mean((place[lag:] - place[:-lag]) ** 2) for lag in (2, 16, 80, 240))
    assert 3 < far / near < 16  # A random walk's grows eightfold, a drift's by 64, and jitter's not at all.
    assert 0.7 < last / later < 1.4
    assert 0.01 < np.ptp(place) < 0.05


def test_it_is_the_same_at_any_frame_rate(tmp_path):
    (tmp_path / "rules.toml").write_text("calm = 1\npatience = 0\n[states.soon]\ngesture = 'think'\nweight = 9")
    pair = (
        '[characters.ada]\nfacing = 50\nwaiting = "rules.toml"\n[characters.ben]\nposition = [1.3, 0, 0]\nfacing = -50'
    )
    (tmp_path / "scene.toml").write_text(pair)
    script = '<bml id="b" characterId="ben"><speech id="s" start="13"><text>Well, here we are.</text></speech></bml>'
    slow, quick = (watch(36, fps, [(0, script)], scene=tmp_path / "scene.toml") for fps in (1 / 6, 10))
    for name in slow:
        assert np.abs(slow[name].rotations - quick[name].rotations[::60]).max() < 1e-5
        assert np.abs(slow[name].faces - quick[name].faces[::60]).max() < 1e-5


@needs_shared
@pytest.mark.parametrize("avatar", ["ada", "ben", "zoe"] if FULL else ["ada"])
def test_minutes_of_waiting_are_within_human_limits(avatar):
    assert watch(600 if FULL else 150, 60 if FULL else 30, avatar=avatar, seed=3)["ada"].faults() == []


SCRIPTS = [
    *(f'<gesture id="g" lexeme="{name}"/>' for name in ("beat", "wave", "shrug", "thumbs_up", "big", "me")),
    '<pointing id="g" target="-1 1.4 2"/>',
]
FIDGETS = [
    *(f'pose = "{name}"' for name in ("ARMS_CROSSED", "ARMS_AKIMBO", "clasp_hands")),
    *(f'gesture = "{name}"\nseconds = 1' for name in ("think", "scratch_head", "glance_at_watch", "rub_neck")),
]


@needs_shared
@pytest.mark.parametrize("fidget", FIDGETS if FULL else FIDGETS[::2])
def test_a_script_at_any_moment_makes_its_stroke_on_time(restless, fidget):
    random = np.random.default_rng(len(fidget))
    times = np.cumsum(random.uniform(6, 10, 30 if FULL else 2)).round(1)
    later = [(time, bml(random.choice(SCRIPTS), f"b{n}")) for n, time in enumerate(times)]
    waiting, plain = (
        watch(times[-1] + 3, 60, later, scene=restless(fidget), idle=idle)["ada"] for idle in ("natural", "states=0")
    )
    assert waiting.feedback == plain.feedback
    assert not all(arms_down(waiting)[waiting.at(time)] for time in times)
    assert waiting.faults() == []
    misses = []
    for n in range(len(times)):
        stroke = plain.at(plain.syncs("g", f"b{n}")["stroke"])
        used = [w for w in ("l_wrist", "r_wrist") if np.linalg.norm(np.diff(plain.place(w)[[0, stroke]], axis=0)) > 0.2]
        misses.append(max(np.linalg.norm(waiting.place(w)[stroke] - plain.place(w)[stroke]) for w in used))
    assert max(misses) < 0.02


def test_what_a_script_has_set_is_kept(restless):
    scene = restless('pose = "ARMS_AKIMBO"\n[states.other]\nlook = "left"\nangle = 50\nface = "JOY"\nseconds = 3')
    shifts = """<postureShift id="p"><pose part="ARMS" lexeme="ARMS_CROSSED"/></postureShift>
        <gazeShift id="g" target="-1 1.5 2"/><faceShift id="f"><lexeme lexeme="SADNESS"/></faceShift>"""
    release = bml('<postureShift id="p"><stance type="STANDING"/></postureShift>', "c")
    take = watch(60, 4, [(0, bml(shifts)), (30, release)], scene=scene)["ada"]
    assert states(take)["arms crossed"][take.during(2, 30)].all()
    assert take.eye_miss([-1, 1.5, 2])[take.times > 2].max() < 2
    assert take.weight("mouthSmileLeft").max() == 0
    assert states(take)["hands on hips"][take.times > 30].any()


def test_a_gap_in_a_script_is_waited_through(restless):
    script = bml('<gesture id="g" lexeme="beat" start="25"/>')
    take = watch(27, 4, [(0, script)], scene=restless('pose = "ARMS_CROSSED"\nseconds = 100'))["ada"]
    assert states(take)["arms crossed"][take.during(6, 23)].all()
    assert arms_down(take)[take.at(25)]


def test_an_object_that_appears_is_glanced_at():
    ball = bml('<ecakit:object id="o" target="ball" shape="sphere" position="1.2 1 1"/>')
    take = watch(9, 10, [(3, ball)])["ada"]
    miss = take.eye_miss([1.2, 1, 1])
    assert miss[take.during(3.6, 4.3)].max() < 2
    assert min(miss[take.at(2.9)], miss[-1]) > 30


def test_an_emit_ends_the_wait_and_can_call_up_a_state(restless):
    scene = restless('pose = "ARMS_CROSSED"\nseconds = 100\n[states.glad]\non = "emit:Bell"\nface = "JOY"\nseconds = 2')
    later = [
        (time, bml(f'<ecakit:emit id="e"><{word}/></ecakit:emit>', word)) for time, word in ((6, "x"), (12, "bell"))
    ]
    take = watch(16, 5, later, scene=scene)["ada"]
    assert states(take)["arms crossed"][take.at(6)]
    assert arms_down(take)[take.at(7)]
    assert 12 < take.times[take.weight("mouthSmileLeft") > 0.1].min() < 13


@pytest.mark.parametrize("channel", [None, "blink", "breath", "sway", "weight", "saccades", "states"])
def test_each_channel_works_alone_and_none_is_still(channel):
    take = watch(40, 8, idle=f"none,{channel}=1" if channel else "none")["ada"]
    moving = {
        "blink": len(blinks(take)) > 5,
        "breath": np.ptp(take.pitch("vt6")) > 1.5 and np.ptp(take.place("HumanoidRoot"), axis=0).max() == 0,
        "sway": np.ptp(take.place("HumanoidRoot")[:, 2]) > 0.004,
        "weight": np.abs(tilt(take, "hip")).max() > 4,
        "saccades": len(onsets(np.abs(np.diff(take.yaw("l_eyeball_joint"))) > 0.3)) > 20
        and not np.ptp(take.yaw("vc4")),
        "states": np.ptp(take.yaw("skullbase")) > 10,
    }
    assert set(moving) <= set(CHANNELS)
    assert [name for name, moves in moving.items() if moves] == ([channel] if channel else [])
    if not channel:
        assert not np.ptp(take.rotations, axis=0).any()
        assert not np.ptp(take.faces, axis=0).any()


def test_the_scene_sets_levels_by_character_and_the_option_overrides_them(tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text("[characters.a]\nliveliness = { weight = 0.5, blink = 0 }\n[characters.b]\nposition = [1, 0, 0]")
    own, overridden = (watch(30, 8, scene=scene, idle=idle) for idle in ("natural", "weight=1"))
    assert tilt(own["a"], "hip") == pytest.approx(tilt(overridden["a"], "hip") / 2, abs=0.01)
    assert tilt(own["b"], "hip") == pytest.approx(tilt(overridden["b"], "hip"))
    assert len(blinks(own["a"])) == 0 < len(blinks(own["b"]))


def test_a_full_hand_and_a_seated_body_are_left_as_they_are(restless):
    things = "[objects.cup]\nposition = [-0.2, 1, 0.3]\nsize = 0.06\n"
    things += "[objects.stool]\nposition = [0, 0.22, -0.6]\nsize = 0.44"
    scene = restless('pose = "ARMS_CROSSED"\ngesture = "tap_foot"', things)
    sit = '<postureShift id="p" ecakit:seat="stool"><stance type="SITTING"/></postureShift>'
    for script in ('<ecakit:grasp id="g" target="cup"/>', sit):
        take = watch(25, 2, [(0, bml(script))], scene=scene, idle="sway=0,weight=0" if "cup" in script else "natural")
        after = take["ada"].times > 9
        assert not take["ada"].warnings
        for joint in ("r_wrist", "l_wrist", "l_midtarsal", "r_midtarsal", "HumanoidRoot"):
            assert np.ptp(take["ada"].place(joint)[after], axis=0).max() < 0.03
