import array
import math
import pickle

import numpy as np
import pytest

from footwork import Goal, Nav, NoRouteError, Profile, Router, World

WEST, EAST = (64, 128, 24), (600, 128, 24)


@pytest.mark.parametrize("convert", [list, np.array, np.float32, lambda point: array.array("d", point)])
def test_a_point_is_any_sequence(gap, convert):
    route = Router(gap).route(convert(WEST), convert(EAST))
    assert route.legs[0].start == pytest.approx(WEST, abs=0.5)
    assert route.legs[-1].end == pytest.approx(EAST, abs=0.5)
    assert sum(leg.seconds for leg in route.legs) == pytest.approx(route.seconds, abs=0.01)


def test_every_kind_of_goal(gap):
    for goal in [gap.level.items[0], gap.area_at(EAST), Goal.item(EAST, 8), Goal.touch(EAST, (620, 140, 60))]:
        assert Router(gap).route(WEST, goal).legs[-1].end[0] > 400


def test_no_route_has_a_reason_that_can_be_pickled(gap):
    with pytest.raises(NoRouteError, match="gap") as caught:
        Router(Nav.compile(gap.level, Profile(run_speed=100))).route(WEST, EAST)
    reason = pickle.loads(pickle.dumps(caught.value)).reason
    assert (reason.obstacle, str(reason)) == ("gap_too_wide", str(caught.value))
    assert 0 < reason.by < 160
    assert 240 < reason.position[0] < 432


def test_travel_times_are_distances_over_speed(yard):
    starts = np.random.default_rng(1).uniform((20, 20, 24), (1200, 490, 24), size=(2, 10_000, 3))
    goals = np.array([(2000, 256, 24), (1800, 100, 24)])
    router = Router(yard)
    table = router.travel_time_table(starts, goals)
    assert (table.dtype, table.flags.writeable) == (np.float32, True)
    np.testing.assert_allclose(table, np.linalg.norm(starts[..., None, :] - goals, axis=-1) / 320, rtol=0.1)
    np.testing.assert_array_equal(router.travel_times(starts[:, ::-7], goals[1]), table[:, ::-7, 1])
    assert table[1, -1, 0] == np.float32(router.travel_time(starts[1, -1], goals[0]))


def test_travel_times_of_nothing_and_of_nowhere(gap):
    router = Router(gap)
    assert router.travel_times([], EAST).shape == (0,)
    assert router.travel_times(WEST, EAST).shape == ()
    assert router.travel_time_table([WEST], []).shape == (1, 0)
    times = router.travel_times([WEST, (500, 128, 24), (9e3, 9e3, 0)], EAST, forbid=["jump"])
    assert np.isinf(times).tolist() == [True, False, True]


def test_a_route_fetches_a_key_unless_it_is_held(vault):
    router, start, goal = Router(vault), (300, 64, 24), (900, 64, 24)
    assert [key for leg in router.route(start, goal).legs for key in leg.keys] == ["gold"]
    assert router.travel_time(start, goal, keys="gold") < router.travel_time(start, goal) - 1


def test_links_switched_off_and_obstacles_stop_routes(gap):
    router = Router(gap)
    for link in gap.links():
        router.set_link_enabled(link, link.kind != "jump")
    assert router.travel_time(WEST, EAST) == math.inf
    router, world = Router(gap), World(gap.level)
    obstacle = world.add_obstacle((500, -100, 0), (520, 400, 100))
    router.observe(world)
    with pytest.raises(NoRouteError) as caught:
        router.route(WEST, EAST)
    assert caught.value.reason.obstacle == "obstructed"
    assert world.remove_obstacle(obstacle)


def test_random_points_can_be_reached(gap):
    points = {Router(gap).random_point(WEST, seed, forbid="jump") for seed in range(20)}
    assert len(points) == 20
    assert all(x < 272 for x, _, _ in points)
