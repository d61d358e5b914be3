"""Drives ViZDoom's player from random spawns to random items, and counts the arrivals."""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from engine import TICS_A_SECOND, Engine

import footwork

TIME_LIMIT = 60
PLAYER_HALF_WIDTH = 16
PLAYER_HEIGHT = 56
# Doom gives an item only to a player whose feet are at most this far above its base.
ITEM_HEIGHT = 8
FREEDM_MAPS = [f"map{number:02}" for number in range(1, 33)]

Box = tuple[footwork.Vector, footwork.Vector]


@dataclass
class Result:
    outcome: str
    seconds: float
    remark: str = ""


def pickup_box(item: footwork.Marker) -> Box:
    (x, y, z), half = item.position, item.half_size
    return (x - half, y - half, z - half), (x + half, y + half, z - half + ITEM_HEIGHT)


def touches(feet: footwork.Vector, box: Box) -> bool:
    below = (PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, 0)
    above = (PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, PLAYER_HEIGHT)
    axes = zip(feet, below, above, *box, strict=True)
    return all(at - less <= high and at + more >= low for at, less, more, low, high in axes)


def play(engine: Engine, router: footwork.Router, spawn: footwork.Marker, item: footwork.Marker) -> Result:
    engine.restart(spawn.position)
    agent, world, body = footwork.Agent(router.nav), footwork.World(engine.level), engine.body()
    box = pickup_box(item)
    if not agent.move_to(router, world, body, footwork.Goal.touch(*box)):
        return Result("no_route", 0, str(agent.why_unreachable(router, world, body)))
    for tic in range(1, TIME_LIMIT * TICS_A_SECOND + 1):
        engine.perform(agent.update(router, world, body, 1 / TICS_A_SECOND))
        body = engine.body()
        if engine.is_over():
            outcome = "died" if body.health <= 0 else "left_level"
            return Result(outcome, tic / TICS_A_SECOND, f"at {body.position}")
        if touches(body.position, box):
            return Result("arrived", tic / TICS_A_SECOND)
        world.advance(1 / TICS_A_SECOND)
        engine.report_movers(world)
    return Result("timeout", TIME_LIMIT, f"{agent.status} at {body.position}")


def play_level(wad: Path, name: str, count: int, seed: int) -> Iterator[Result]:
    level = footwork.Level.open(wad, name)
    if not level.spawns or not level.items:
        raise ValueError(f"{name} has no spawns or no items")
    nav = footwork.Nav.compile(level, "doom")
    router, chance = footwork.Router(nav), random.Random(f"{seed} {level.name}")
    with closing(Engine(wad, level, nav.profile.run_speed)) as engine:
        for trip in range(count):
            spawn, item = chance.choice(level.spawns), chance.choice(level.items)
            result = play(engine, router, spawn, item)
            if result.outcome != "arrived":
                way = f"{spawn.position} to {item.name} at {item.position}"
                print(f"{name} trip {trip}, {way}: {result.outcome}, {result.remark}", flush=True)
            yield result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wad", type=Path, help="a whole game's WAD, such as freedm.wad")
    parser.add_argument("maps", nargs="*", default=FREEDM_MAPS, help="default: map01 to map32")
    parser.add_argument("--trips", type=int, default=10, help="on each level (default: 10)")
    parser.add_argument("--seed", type=int, default=1, help="draws the trips (default: 1)")
    parser.add_argument("--min-arrived", type=float, default=0, help="fail below this share of all trips")
    arguments = parser.parse_args()
    if arguments.trips < 1:
        parser.error("--trips must be at least 1")
    wad, home = arguments.wad.resolve(), Path.cwd()

    outcomes: Counter[str] = Counter()
    # The engine leaves its settings in the working folder.
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            for name in arguments.maps:
                outcomes.update(it.outcome for it in play_level(wad, name, arguments.trips, arguments.seed))
        except (OSError, ValueError) as error:
            parser.error(str(error))
        finally:
            os.chdir(home)

    arrived, total = outcomes["arrived"], outcomes.total()
    routed = total - outcomes["no_route"]
    print(", ".join(f"{outcome} {count}" for outcome, count in outcomes.most_common()))
    of_all, of_routed = arrived / total, arrived / max(routed, 1)
    print(f"Arrived on {of_all:.1%} of {total} trips, and {of_routed:.1%} of {routed} routed.")
    return int(of_all < arguments.min_arrived)


if __name__ == "__main__":
    sys.exit(main())
