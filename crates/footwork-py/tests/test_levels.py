import errno
import math
import pickle

import numpy as np
import pytest

from footwork import Level, LevelBuilder, Nav, Profile, Router, Shape

FLOOR = b"v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 4 3 2\n"


@pytest.mark.parametrize("as_path", [str, lambda path: path])
def test_a_mesh_file_is_y_up_and_for_a_humanoid(tmp_path, as_path):
    (tmp_path / "floor.obj").write_bytes(FLOOR)
    level = Level.open(as_path(tmp_path / "floor.obj"), scale=2)
    assert (level.name, level.up) == ("floor", "y")
    assert Nav.compile(level).profile == Profile("humanoid")
    hit = level.trace((15, 3, 15), (15, -1, 15))
    assert (hit.fraction, *hit.normal) == pytest.approx((0.75, 0, 1, 0), abs=0.01)
    assert level.trace((21, 3, 15), (21, -1, 15)) is None


def test_a_mesh_is_built_from_arrays_of_any_layout():
    vertices = np.asfortranarray([[0, 0, 0], [20, 0, 0], [20, 0, 20], [0, 0, 20]], dtype=">f8")
    builder = LevelBuilder(up="y")
    builder.add(Shape.mesh(vertices, np.array([[0, 2, 1]], np.uint8)) | Shape.mesh(vertices, [(0, 3, 2)]))
    nav = Nav.compile(builder.build(), Profile("humanoid", run_speed=4))
    assert Router(nav).travel_time((2, 0, 10), (18, 0, 10)) == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize("read", [Level.open, Nav.open, Profile.open])
def test_file_errors_are_pythons_own(tmp_path, read):
    with pytest.raises(FileNotFoundError) as caught:
        read(tmp_path / "missing.bsp")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, str(tmp_path / "missing.bsp"))
    (tmp_path / "junk.bsp").write_bytes(b"not a level")
    with pytest.raises(ValueError, match=r"junk\.bsp"):
        read(tmp_path / "junk.bsp")
    with pytest.raises(TypeError):
        read(3)


def test_a_nav_survives_a_file_and_a_pickle(gap, tmp_path):
    gap.save(tmp_path / "gap.nav")
    assert Nav.open(tmp_path / "gap.nav").to_bytes() == gap.to_bytes()
    assert pickle.loads(pickle.dumps(gap)).level.items == gap.level.items
    with pytest.raises(FileNotFoundError):
        gap.save(tmp_path / "nowhere" / "gap.nav")
    with pytest.raises(ValueError, match="truncated"):
        Nav.from_bytes(gap.to_bytes()[:-9])


def test_a_profile_is_a_preset_and_changes():
    profile = Profile(
        "humanoid", step_height=np.float32(0.25), run_speed=3.3, fall_cost=math.inf, solid={"solid"}
    )
    assert (profile.step_height, profile.run_speed, profile.fall_cost) == (0.25, 3.3, math.inf)
    assert (profile.solid, profile.top) == (["solid"], 1.8)
    assert pickle.loads(pickle.dumps(profile)) == profile
    assert repr(Profile("doom")) == "Profile('doom')"


def test_a_capsule_eases_and_takes_changes():
    capsule = Profile.capsule(0.4, 2, run_speed=7)
    assert (capsule.foothold, capsule.top, capsule.run_speed, capsule.eases) == (0.4, 2, 7, True)
    with pytest.raises(ValueError, match="half_width"):
        Profile.capsule(-1, 2)


def test_every_key_of_a_profile_is_an_attribute():
    keys = {line.split(" = ")[0] for line in Profile().to_toml().splitlines() if " = " in line}
    assert keys - {"version"} == {name for name in dir(Profile) if name in keys} != set()


def test_a_wall_that_is_added_and_moved_and_removed(yard):
    def seconds(nav):
        return Router(nav).travel_time((64, 256, 24), (1000, 256, 24))

    edit = yard.level.edit()
    wall = edit.add(Shape.cuboid((500, -600, 0), (532, 1100, 200)))
    walled = yard.recompile(edit.build())
    assert seconds(walled) == math.inf
    assert walled.level.solids_in((510, 0, 50), (520, 10, 60)) == [wall]
    edit.move_by(wall, (1000, 0, 0))
    assert seconds(walled.recompile(edit.build())) == pytest.approx(seconds(yard), rel=0.01)
    edit.remove(wall)
    assert edit.build().trace((0, 256, 50), (2048, 256, 50)) is None
    edit.remove(wall)
    with pytest.raises(ValueError, match="removed"):
        edit.build()


def test_the_check_counts_pairs(gap):
    report = gap.check()
    assert (report.pairs, report.routed, report.problems) == (1, 1, [])
    report = Nav.compile(gap.level, Profile(jump_speed=0)).check()
    assert report.routed == 0
    assert "item_unreachable" in [problem.kind for problem in report.problems]
