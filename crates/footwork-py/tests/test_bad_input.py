import math

import numpy as np
import pytest

from footwork import Agent, Aimer, Body, Level, LevelBuilder, Nav, Profile, Router, Shape, Sim, Weapon, World

HERE = (64, 128, 24)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "3 numbers, not 2", lambda nav: nav.area_at((1, 2))),
        (ValueError, "not finite", lambda nav: nav.area_at((1, 2, math.nan))),
        (ValueError, "not finite", lambda nav: Body((1e300, 0, 0))),
        (TypeError, "not str", lambda nav: nav.area_at("123")),
        (TypeError, "not NoneType", lambda nav: Router(nav).route(HERE, None)),
        (ValueError, r"\(4, 2\)", lambda nav: Router(nav).travel_times(np.zeros((4, 2)), HERE)),
        (ValueError, "point 1", lambda nav: Router(nav).travel_times([HERE, (0, math.inf, 0)], HERE)),
        (TypeError, "numbers", lambda nav: Router(nav).travel_times([["1", "2", "3"]], HERE)),
        (ValueError, "jump_pad", lambda nav: Router(nav).route(HERE, HERE, forbid="hop")),
        (ValueError, "no key", lambda nav: Router(nav).route(HERE, HERE, keys=["gold"])),
        (TypeError, "integers", lambda nav: Shape.mesh([HERE], [(0.5, 0, 0)])),
        (ValueError, "triangle 0", lambda nav: Shape.mesh([HERE], [(-1, 0, 0)])),
        (ValueError, "up axis", lambda nav: LevelBuilder(up="x")),
        (ValueError, "empty", lambda nav: Level.from_bytes(b"")),
        (ValueError, "humanoid", lambda nav: Nav.compile(nav.level, "ogre")),
        (ValueError, "threads", lambda nav: Nav.compile(nav.level, threads=0)),
        (TypeError, "Profile", lambda nav: Nav.compile(nav.level, 3)),
        (TypeError, "speeed", lambda nav: Profile(speeed=1)),
        (TypeError, "run_speed", lambda nav: Profile(run_speed="fast")),
        (ValueError, "^.?run_speed", lambda nav: Profile(run_speed=math.nan)),
        (ValueError, "pace", lambda nav: Agent(nav).set_style(pace=-1)),
        (TypeError, "haste", lambda nav: Agent(nav).set_style(haste=1)),
        (ValueError, "seconds", lambda nav: Sim(nav.level).step(0)),
        (ValueError, "record=True", lambda nav: Sim(nav.level).page()),
        (ValueError, "no mover 7", lambda nav: World(nav.level).observe(7, HERE)),
        (ValueError, "speed", lambda nav: Weapon(-1)),
        (ValueError, "no thing 7", lambda nav: Aimer().aim(World(nav.level), Weapon(), HERE, 7)),
    ],
)
def test_the_error_names_the_cause(gap, error, words, call):
    with pytest.raises(error, match=words):
        call(gap)


def test_parts_of_other_levels_are_refused(gap, yard, vault):
    with pytest.raises(ValueError, match="router is of another"):
        Agent(gap).update(Router(yard), World(gap.level), Body(HERE), 0.02)
    with pytest.raises(ValueError, match="world is of another"):
        Agent(gap).update(Router(gap), World(vault.level), Body(HERE), 0.02)
    with pytest.raises(ValueError, match="area is of another"):
        Router(gap).route(HERE, yard.area_at((1500, 256, 24)))
    with pytest.raises(ValueError, match="another level"):
        Sim(gap.level).add(vault, HERE)


def test_a_triangle_past_the_vertices_is_refused():
    builder = LevelBuilder()
    builder.add(Shape.mesh([HERE], [(0, 1, 2)]))
    with pytest.raises(ValueError, match="shape 0"):
        builder.build()
