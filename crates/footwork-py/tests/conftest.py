import pytest

import footwork


@pytest.fixture(scope="session")
def gap():
    """Two platforms, 160 apart."""
    builder = footwork.LevelBuilder()
    builder.add_box((0, 0, -16), (256, 256, 0))
    builder.add_box((416, 0, -16), (672, 256, 0))
    builder.add_spawn("west", (64, 128, 24))
    builder.add_item("east", (600, 128, 24), 15)
    return footwork.Nav.compile(builder.build())


@pytest.fixture(scope="session")
def yard():
    """A floor 2,048 long."""
    builder = footwork.LevelBuilder()
    builder.add_box((0, 0, -16), (2048, 512, 0))
    return footwork.Nav.compile(builder.build())


@pytest.fixture(scope="session")
def vault():
    """A corridor with a locked door at 512, whose key is behind the start."""
    builder = footwork.LevelBuilder()
    builder.add_box((0, 0, -16), (1024, 128, 0))
    door = builder.add_door(footwork.Shape.cuboid((512, -512, 0), (528, 640, 128)), (0, 0, 128), 200, 5)
    builder.add_opener(door, footwork.Opener.approach(60))
    builder.add_key("gold", (32, 64, 24), 15)
    builder.lock(door, "gold")
    return footwork.Nav.compile(builder.build())
