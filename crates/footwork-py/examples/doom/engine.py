"""ViZDoom as footwork sees a game: it reports a body and the movers, and takes an intent."""

import math
from pathlib import Path

import vizdoom
from vizdoom import Button, GameVariable

import footwork

TICS_A_SECOND = 35
# The engine ignores input until this tic.
FIRST_LIVE_TIC = 8
FULL_MOVE = 50
# A mover's number is its sector's, but for these.
CEILING_NUMBERS = 1_000_000
SHOT_LINE_NUMBERS = 2_000_000

BUTTONS = [
    Button.MOVE_FORWARD_BACKWARD_DELTA,
    Button.MOVE_LEFT_RIGHT_DELTA,
    Button.TURN_LEFT_RIGHT_DELTA,
    Button.LOOK_UP_DOWN_DELTA,
    Button.USE,
    Button.ATTACK,
]
POSITION = [GameVariable.POSITION_X, GameVariable.POSITION_Y, GameVariable.POSITION_Z]
VELOCITY = [GameVariable.VELOCITY_X, GameVariable.VELOCITY_Y, GameVariable.VELOCITY_Z]


class Engine:
    """One headless single-player game, with no monsters and no jump button."""

    def __init__(self, wad: Path, level: footwork.Level, run_speed: float) -> None:
        self.level = level
        self.run_speed = run_speed
        self.movers = [mover for mover in level.movers if mover < SHOT_LINE_NUMBERS]
        self.game = game = vizdoom.DoomGame()
        game.set_doom_game_path(str(wad))
        game.set_doom_map(level.name or "")
        game.add_game_args("-nomonsters")
        game.set_seed(0)
        game.set_window_visible(False)
        game.set_sound_enabled(False)
        game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        game.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
        game.set_sectors_info_enabled(bool(self.movers))
        game.set_episode_start_time(FIRST_LIVE_TIC)
        game.set_available_buttons(BUTTONS)
        game.init()
        self.first_heights = self.heights()

    def close(self) -> None:
        self.game.close()

    def restart(self, spawn: footwork.Vector) -> None:
        """Starts the level afresh, with the player at rest at a spawn."""
        self.game.new_episode()
        self.game.send_game_command(f"warp {round(spawn[0])} {round(spawn[1])}")
        # A deathmatch level has no keys, as its locks need none when it is played as one.
        if not self.level.keys:
            self.game.send_game_command("give keys")
        self.game.make_action([0] * len(BUTTONS))

    def is_over(self) -> bool:
        """The player has died, or has left by an exit."""
        return self.game.is_episode_finished()

    def body(self) -> footwork.Body:
        read = self.game.get_game_variable
        return footwork.Body(
            [read(axis) for axis in POSITION],
            [read(axis) * TICS_A_SECOND for axis in VELOCITY],
            on_ground=bool(read(GameVariable.ON_GROUND)),
            health=read(GameVariable.HEALTH),
        )

    def heights(self) -> list[tuple[float, float]]:
        """The floor and ceiling of each mover's sector."""
        sectors = self.game.get_state().sectors if self.movers else []
        moving = (sectors[mover % CEILING_NUMBERS] for mover in self.movers)
        return [(sector.floor_height, sector.ceiling_height) for sector in moving]

    def report_movers(self, world: footwork.World) -> None:
        for mover, first, now in zip(self.movers, self.first_heights, self.heights(), strict=True):
            floor, ceiling = now[0] - first[0], now[1] - first[1]
            is_floor_of_two = mover + CEILING_NUMBERS in self.movers
            rise = ceiling if mover >= CEILING_NUMBERS else floor if is_floor_of_two else floor or ceiling
            world.observe(mover, (0, 0, rise))

    def perform(self, intent: footwork.Intent) -> None:
        """Plays one tic. The engine turns the player first, so the moves are along the new view."""
        read = self.game.get_game_variable
        turn_right = (read(GameVariable.ANGLE) - intent.yaw + 180) % 360 - 180
        look_up = read(GameVariable.PITCH) - intent.pitch
        cos, sin = math.cos(math.radians(intent.yaw)), math.sin(math.radians(intent.yaw))
        x, y, _ = (axis * FULL_MOVE / self.run_speed for axis in intent.wish)
        forward, right = round(x * cos + y * sin), round(x * sin - y * cos)
        # The engine uses a line only as the button goes down.
        use = intent.activate and not self.game.get_button(Button.USE)
        self.game.make_action([forward, right, turn_right, look_up, use, intent.fire])
