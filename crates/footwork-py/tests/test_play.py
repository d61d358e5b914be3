import base64
import gzip
import json
import math
import re

import pytest

from footwork import Agent, Aimer, Body, Command, Intent, Router, Shape, Sim, Thing, Weapon, World

FRAME = 1 / 60


def test_an_agent_fetches_a_key_and_opens_a_door(vault):
    agent, router, world, body = Agent(vault), Router(vault), World(vault.level), Body((300, 64, 24))
    assert agent.move_to(router, world, body, (900, 64, 24))
    for _ in range(600):
        intent = agent.update(router, world, body, FRAME)
        world.advance(FRAME)
        body = vault.step(body, intent, world, FRAME)
    assert (agent.status, body.keys) == ("done", ["gold"])
    assert body.position == pytest.approx((900, 64, 24), abs=16)


def test_an_agent_says_why_it_cannot_go(gap):
    agent, scene = Agent(gap), (Router(gap), World(gap.level), Body((64, 128, 24)))
    agent.set_style(forbid="jump")
    assert not agent.move_to(*scene, gap.level.items[0])
    assert (agent.status, agent.why_unreachable(*scene).obstacle) == ("dest_unreachable", "forbidden")


def test_the_game_says_where_a_mover_is(vault):
    world, [door] = World(vault.level), vault.level.movers
    world.observe(door, (0, 0, 32))
    assert World.from_bytes(vault.level, world.to_bytes()).offset(door) == (0, 0, 32)


def test_an_intent_overrules_an_actor(yard):
    sim = Sim(yard.level)
    actor = sim.add(yard, (64, 256, 24))
    for _ in range(60):
        sim.decide(FRAME)
        actor.intent = Intent((320, 0, 0))
        sim.perform(FRAME)
    assert actor.body.velocity == pytest.approx((320, 0, 0), abs=1)


def test_a_restored_sim_goes_on_the_same(gap):
    sim = Sim(gap.level)
    actor = sim.add(gap, (64, 128, 24))
    item = sim.add_item("coin", (560, 128, 24), 15)
    actor.move_to((600, 128, 24))
    assert not sim.run(0.5)
    assert sim.seconds == pytest.approx(0.5)
    copy = Sim.from_bytes([gap], sim.to_bytes())
    assert sim.run()
    assert copy.run()
    assert copy.actors[0].body.position == actor.body.position
    assert [(event.kind, event.item) for event in sim.events] == [("collected", item)]


def test_an_actor_goes_round_a_wall_that_appears(yard):
    sim = Sim(yard.level)
    actor, quarry = sim.add(yard, (64, 100, 24)), sim.add(yard, (1200, 100, 24))
    actor.command(Command.to_thing(quarry.id))
    sim.run(0.5)
    edit = yard.level.edit()
    edit.add(Shape.cuboid((700, -600, 0), (732, 400, 200)))
    sim.set_nav(yard.recompile(edit.build()))
    sim.run(0.5)
    assert max(y for _, y, _ in actor.waypoints) > 400
    sim.run(10)
    assert math.dist(actor.body.position, quarry.body.position) < 80


def test_aim_leads_a_moving_target_and_spares_an_ally(yard):
    world, muzzle = World(yard.level), (0, 0, 100)
    world.set_thing(1, Thing.prop((396, -4, 96), (404, 4, 104), velocity=(0, 300, 0)))
    shot = Aimer().aim(world, Weapon(500), muzzle, 1)
    assert shot.direction == pytest.approx((0.8, 0.6, 0), abs=0.01)
    assert shot.seconds == pytest.approx(1, abs=0.03)
    world.set_thing(2, Thing.actor(yard, Body(muzzle), team=1))
    world.set_thing(3, Thing.actor(yard, Body((100, 0, 100)), team=1))
    shot = Aimer().aim(world, Weapon(), muzzle, 1, shooter=2)
    assert not shot.clear
    assert "ally 3" in shot.reason


def test_a_lobbed_shot_hurts(yard):
    sim = Sim(yard.level)
    shooter, victim = sim.add(yard, (64, 256, 24)), sim.add(yard, (500, 256, 24))
    weapon, muzzle = Weapon(700, gravity=800), (64, 256, 50)
    shot = Aimer().aim(sim.world, weapon, muzzle, victim.id, shooter=shooter.id)
    sim.fire(shooter.id, weapon, 30, muzzle, shot.facing)
    for _ in range(120):
        sim.step(FRAME)
    assert victim.body.health == 70


def data_of(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search(rb"H4sI[\w+/=]+", page)[0])))


def test_the_viewer_shows_the_map_and_the_play(gap):
    data = data_of(gap.page(title="gap"))
    assert (data["title"], len(data["areas"]), data["replay"]) == ("gap", len(gap.areas()), None)
    assert gap.picture().startswith(b"\x89PNG")
    sim = Sim(gap.level, record=True)
    sim.add(gap, (64, 128, 24)).move_to((600, 128, 24))
    sim.run()
    frames = data_of(sim.page())["replay"]["frames"]
    assert [frames[index]["poses"][0]["origin"][0] for index in (0, -1)] == pytest.approx([64, 600], abs=16)
