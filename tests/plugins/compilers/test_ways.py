"""The paths that characters take, seen from above."""

import os
from dataclasses import replace

import numpy as np
import pytest

from ecakit_motor._refusal import Refusal
from ecakit_motor._ways.route import is_obstructed, route_to
from ecakit_motor._world.changes import Change
from ecakit_motor._world.deed import Timed
from ecakit_motor._world.thing import Holder, Thing
from rooms import SPEED, bends, block, gaps, glide, lengths, outlook, person, place, random_room, route, walls

FULL = bool(os.environ.get("ECAKIT_TEST_FULL"))
# Meters from the middle of a body at rest to the outside of its hands and its feet, and the height of its fingertips.
WIDTHS = {"ben": (0.32, 0.2, 0.77), "zoe": (0.22, 0.14, 0.5)}
TABLE = [block("table", 0, 2, 1.8, 1, 0.75), block("cup", 0.5, 2.3, 0.08, 0.08, 0.1, 0.75, shape="cylinder")]


def me(x=0.0, z=0.0, avatar="ben"):
    return [person("me", x, z, avatar=avatar)]


def spare(points, objects, avatar="ben"):
    hands, feet, height = WIDTHS[avatar]
    return min(gaps(points, each).min() - (hands if each.size[1] > height else feet) for each in objects)


def facing_miss(way, point):
    return np.degrees(abs(np.angle(np.exp(1j * (way.facing - np.arctan2(*(point - way.points[-1])))))))


def apart(way, other, lag=0.5):
    """From another walker, every 50 ms, for legs that lose `lag` seconds in setting out."""
    free, ticks = lengths(way.points) / SPEED, np.arange(0, 25, 0.05)
    times = free + np.maximum(lag, 0 if way.times is None else np.maximum.accumulate(way.times - free))
    places = np.stack([np.interp(ticks, times, column) for column in way.points.T], -1)
    return np.linalg.norm(places - other.deed.at(other.times, ticks), axis=1)


@pytest.mark.parametrize("seed", range(200 if FULL else 8))
def test_a_path_through_a_random_room_is_clear_and_smooth(seed):
    avatar, count = ("ben", "zoe")[seed % 2], (10, 25, 50, 100)[seed // 2 % 4]
    objects, start, goal = random_room(seed, count, 10 if count < 50 else 16)
    way = route(me(*start, avatar), objects, target=place(goal))
    steps = np.diff(lengths(way.points))
    assert np.allclose(way.points[[0, -1]], [start, goal]) and not way.notes
    assert steps.min() > 0.045 and steps.max() < 0.0501
    assert spare(way.points, objects, avatar) > 0
    assert np.abs(bends(way.points)).max() < 3


def test_an_obstacle_is_passed_in_one_easy_curve():
    box = block("box", 0.1, 2, 1, 1, facing=20)
    points = route(me(), [box], target="0 7 4").points
    assert 0.1 < spare(points, [box]) < 0.35
    assert lengths(points)[-1] < 5 and -0.05 < bends(points).min() < bends(points).max() < 1


@pytest.mark.parametrize(
    "thing",
    [
        block("rug", 0, 2, 2, 2, 0.02),
        block("lamp", 0, 2, 1, 1, 0.3, 2.1),
        block("ghost", 0, 2, 1, 1, visible=False),
        block("room", 0, 2, 12, 12, 3),
    ],
    ids=lambda thing: thing.id,
)
def test_what_is_not_in_the_way_is_not_avoided(thing):
    assert not route(me(), [thing], target="0 0 4").points[:, 0].any()


def test_what_is_held_is_not_avoided():
    view = outlook(me(), [block("tray", 0, 0.5, 0.4, 0.3, 0.05, 1)])
    things = view.glance().things
    things["tray"] = replace(things["tray"], holder=Holder("me", (), 0.0))
    assert not route_to(np.array([0, 4]), view, SPEED).points[:, 0].any()


def test_a_child_walks_under_what_an_adult_goes_round():
    beam = [block("beam", 0, 2, 2, 0.2, 0.2, 1.5)]
    assert not route(me(avatar="zoe"), beam, target="0 0 4").points[:, 0].any()
    assert np.abs(route(me(), beam, target="0 0 4").points[:, 0]).max() > 1.3


@pytest.mark.parametrize(("avatar", "door", "fits"), [("ben", 0.75, True), ("ben", 0.6, False), ("zoe", 0.55, True)])
def test_a_door_is_taken_if_the_body_fits(avatar, door, fits):
    room = [*walls(-2, -1, 3, 4), block("left", -0.5, 2, 3, 0.05), block("right", 2 + door / 2, 2, 2 - door, 0.05)]
    if fits:
        assert spare(route(me(avatar=avatar), room, target="0 0 3").points, room, avatar) > 0
    else:
        with pytest.raises(Refusal, match=r'no way to the place: "(left|right)" blocks it'):
            route(me(avatar=avatar), room, target="0 0 3")


def test_the_way_out_of_a_wide_pocket_is_found():
    pocket = walls(-4, -3, 4, 1, open="south")
    assert spare(route(me(), pocket, target="0 0 3").points, pocket) > 0.05


def test_an_object_behind_a_wall_is_not_reached_through_it():
    with pytest.raises(Refusal, match=r'no way to "cup": "(south|north|east|west)"'):
        route(me(), [*walls(-1, 2, 1, 4), block("cup", 0, 2.2, 0.1, 0.1, 0.1, 1)], target="cup")


@pytest.mark.parametrize("avatar", WIDTHS)
def test_it_goes_round_a_table_to_be_in_reach_of_a_cup(avatar):
    way, cup = route(me(avatar=avatar), TABLE, target="cup"), np.array([0.5, 2.3])
    assert np.linalg.norm(way.points[-1] - cup) < {"ben": 0.65, "zoe": 0.5}[avatar]
    assert spare(way.points, TABLE, avatar) > 0 and facing_miss(way, cup) < 1 and not way.notes


@pytest.mark.parametrize(("target", "at"), [("other", (1, 3)), ("camera", (0, 2.6))])
@pytest.mark.parametrize("distance", [None, 2.0, 4.0])
def test_it_stops_facing_a_person(target, at, distance):
    way = route([*me(), person("other", 1, 3, 180)], target=target, distance=distance)
    assert np.linalg.norm(way.points[-1] - at) == pytest.approx(distance or 1.1, abs=0.05)
    assert facing_miss(way, np.array(at)) < 1


def test_facing_is_degrees_or_a_target():
    assert route(me(), TABLE, target="cup", facing="270").facing == pytest.approx(-np.pi / 2)
    assert facing_miss(route(me(), TABLE, target="2 0 0", facing="cup"), np.array([0.5, 2.3])) < 1
    with pytest.raises(Refusal, match="cup"):
        route(me(), TABLE, target="2 0 0", facing="cop")


def test_it_gets_out_from_between_a_chair_and_a_table():
    furniture = [TABLE[0], block("chair", 0, 1, 0.45, 0.45, 0.45)]
    points = route(me(0, 1.35), furniture, target="0 0 4").points
    assert all(gaps(points, each).min() > gaps(points[:1], each)[0] - 0.015 for each in furniture)
    assert np.allclose(points[-1], [0, 4]) and spare(points[30:], furniture) > 0


def test_one_who_touches_a_thin_wall_does_not_slip_through_it():
    wall = block("wall", 0, 0.04, 3, 0.02)
    assert np.abs(route(me(), [wall], target="0 0 1").points[:, 0]).max() > 1.8


def test_a_seat_is_walked_up_to_but_not_through():
    chair = block("chair", 0, 2, 0.5, 0.5, 0.45)
    way = route_to(np.array([0, 2.35]), outlook(me(), [chair]), SPEED, touching=["chair"])
    assert np.allclose(way.points[-1], [0, 2.35]) and gaps(way.points, chair).min() > 0.085 and not way.notes


def test_a_place_inside_an_obstacle_is_stopped_short_of():
    way = route(me(), TABLE, target="0 0 1.9")
    assert 0 < spare(way.points, TABLE) < 0.25 and way.points[-1, 1] < 1.5
    assert 'taken by "table"' in str(*way.notes)


@pytest.mark.parametrize("asked", [{"target": "0 0 9000"}, {"target": "cup", "steering": "FLEE", "distance": 900}])
def test_an_absurd_distance_is_refused(asked):
    with pytest.raises(Refusal, match="at most 500 m"):
        route(me(), TABLE, **asked)


@pytest.mark.parametrize("seed", range(100 if FULL else 3))
def test_two_who_cross_keep_apart(seed):
    random = np.random.default_rng(seed)
    yaw, speed = random.uniform(0.6, 2 * np.pi - 0.6), random.uniform(0.8, 1.6)
    line = np.array([0, 4]) + np.outer([-3, 3], [np.sin(yaw), np.cos(yaw)])
    other = glide("other", line, max(3.8 - 3 / speed + random.uniform(-0.5, 0.5), 0), speed)
    way = route([*me(), person("other", *line[0])], deeds=[other], target="0 0 8")
    assert np.allclose(way.points[-1], [0, 8]) and not way.notes
    assert min(apart(way, other, lag).min() for lag in (0.2, 0.5, 1.2)) > 0.64


def test_it_waits_for_another_to_come_through_a_door():
    room = [*walls(-3, -2, 3, 6), block("left", -1.7, 2, 2.5, 0.1), block("right", 1.7, 2, 2.5, 0.1)]
    other = glide("other", [[0, 4], [0, 1.2], [-2, 0]])
    way = route([*me(1.5, 0), person("other", 0, 4)], room, [other], target="1 0 4")
    assert way.times[0] > 0 and apart(way, other).min() > 0.64 and not way.notes


def test_a_walker_who_cannot_be_passed_is_named():
    other = glide("other", [[0, 5], [0, 0.8]])
    way = route([*me(), person("other", 0, 5)], walls(-0.5, -1, 0.5, 7), [other], target="0 0 6")
    assert '"other"' in str(*way.notes)


def test_an_object_that_is_about_to_appear_is_avoided():
    crate = block("crate", 0, 4, 1, 1)
    coming = Timed(Change("crate", Thing.of(crate), None, True), {"start": 1.0, "end": 1.0})
    assert spare(route(me(), deeds=[coming], target="0 0 6").points, [crate]) > 0


def test_what_comes_into_a_way_is_noticed():
    points, people = route(me(), TABLE, target="0 0 5").points, [*me(), person("other", -4, 2)]
    times, middle = lengths(points) / SPEED, points[len(points) // 2]
    assert not is_obstructed(points, times, outlook(people, TABLE))
    assert is_obstructed(points, times, outlook(people, [*TABLE, block("crate", *middle, 0.3, 0.3)]))
    assert is_obstructed(points, times, outlook(people, TABLE, [glide("other", [[-4, 2], middle], speed=3)]))


def test_a_walker_is_met_where_it_will_be():
    other = glide("other", [[-3, 5], [9, 5]], speed=0.7)
    way = route([*me(), person("other", -3, 5)], deeds=[other], target="other")
    there = other.deed.at(other.times, 0.5 + lengths(way.points)[-1] / SPEED)
    assert 0.8 < np.linalg.norm(way.points[-1] - there) < 1.4 and there[0] < 2


def test_a_follower_keeps_its_distance_round_corners():
    box, other = block("box", 1.5, 2.5, 1.6, 2.5), glide("other", [[0, 1.5], [0, 4.5], [3, 4.5], [3, 0]], 2, 0.8)
    way = route([*me(), person("other", 0, 1.5)], [box], [other], target="other", steering="FOLLOW", distance=1.5)
    assert 1.3 < apart(way, other, 0).min() < apart(way, other, 0).max() < 2
    assert spare(way.points, [box]) > 0 and np.abs(bends(way.points)).max() < 2.5 and not way.notes
    assert (np.diff(way.times) >= 0).all()


def test_a_follower_stops_when_its_time_is_up():
    other = glide("other", [[0, 1.3], [0, 20]], speed=1)
    way = route([*me(), person("other", 0, 1.3)], deeds=[other], target="other", steering="FOLLOW", seconds=5)
    assert way.points[-1, 1] == pytest.approx(5, abs=0.2) and way.times[-1] <= 5


def test_one_who_flees_shuns_a_dead_end():
    alley = walls(-1, 1, 1, 3.2, open="south")
    points = route([*me(), person("other", 0, -1.5)], alley, target="other", steering="FLEE", distance=4).points
    away = np.linalg.norm(points - [0, -1.5], axis=1)
    assert away[-1] == pytest.approx(4) and away.min() > 1.49
    assert abs(points[-1, 0]) > 1.3 and spare(points, alley) > 0


def test_one_who_is_shut_in_flees_as_far_as_it_can():
    way = route([*me(), person("other", 0, -1)], walls(-2, -2, 2, 2), target="other", steering="FLEE", distance=6)
    assert np.linalg.norm(way.points[-1] - [0, -1]) > 2.3 and "gets only" in str(*way.notes)


def test_one_who_is_approached_flees_farther():
    other = glide("other", [[0, -4], [0, -1]])
    way = route([*me(), person("other", 0, -4)], deeds=[other], target="other", steering="FLEE", distance=3)
    assert np.linalg.norm(way.points[-1] - [0, -1]) == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize("seed", range(60 if FULL else 4))
def test_wandering_is_smooth_clear_and_in_bounds(seed):
    (objects, start, _), radius = random_room(seed, 25), (1.5, 2, 3, 5)[seed % 4]
    points = route(me(*start), objects, steering="WANDER", distance=radius, seconds=15).points
    assert lengths(points)[-1] == pytest.approx(15 * SPEED, abs=0.1)
    assert np.linalg.norm(points - start, axis=1).max() < radius + 0.02
    assert spare(points, objects) > 0 and np.abs(bends(points)).max() < 3.5


def test_wandering_turns_both_ways_and_differs_by_character_and_time():
    def stroll(name, time=0.0):
        return route([person(name, 0, 0)], steering="WANDER", distance=3, seconds=15, time=time).points[:300]

    assert bends(stroll("a")).min() < -0.3 and bends(stroll("a")).max() > 0.3
    assert np.array_equal(stroll("a"), stroll("a"))
    assert np.abs(stroll("a") - stroll("b")).max() > 1 and np.abs(stroll("a") - stroll("a", 60.0)).max() > 1


def test_a_wanderer_first_goes_to_its_target():
    points = route(me(0, -4), TABLE, target="table", steering="WANDER", distance=1.5, seconds=12).points
    assert gaps(points[100:], TABLE[0]).max() < 1.52 and spare(points, TABLE) > 0


def test_with_no_room_to_wander_it_stays_and_says_so():
    way = route(me(), steering="WANDER", distance=0.3, seconds=5)
    assert len(way.points) == 1 and "no room" in str(*way.notes)
