import _thread
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from footwork import Agent, Body, Command, Router, Sim


def test_threads_share_a_router_and_a_world(gap):
    router, sim = Router(gap), Sim(gap.level)

    def work(index):
        agent, body, goal = Agent(gap), Body((64, 128, 24)), (430 + index, 128, 24)
        agent.move_to(router, sim.world, body, goal)
        sim.step(0.02)
        wish = agent.update(router, sim.world, body, 0.02).wish
        return wish, router.travel_times([body.position] * 50, goal, forbid=["jump"][: index % 2]).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(200))) == [work(index) for index in range(200)]


def test_other_threads_run_during_a_long_call_and_can_interrupt_it(yard):
    # A process that a shell starts in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sim = Sim(yard.level)
    sim.add(yard, (1000, 256, 24)).command(Command.wander())

    def interrupt():
        while sim.seconds == 0:
            pass
        _thread.interrupt_main()

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        sim.run(1e5)
    thread.join()
    assert sim.seconds < 9e4
