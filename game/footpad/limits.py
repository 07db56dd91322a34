"""Sizes past which input is refused at once."""

MAP_SIDE = 1024
WALL_SEGMENTS = 50_000
SENTRIES = 1_000
JOBS = 1024
PLUGIN_SECONDS = 20  # for one call to a plug-in in a batch, unless it is given another timeout
LEAST_PLUGIN_SECONDS = 0.1
VIEW_RADIUS = 1024  # cells that an agent is shown on each side
DICE = 1_000
FILE_BYTES = 200 * 1024 * 1024
PICTURE_PIXELS = 80_000_000
COORDINATE = 100_000  # cells from the corner, which keeps exact geometry inside 64 bits
WAIT_TICKS = 10_000
HELPLESS_TICKS = 10_000  # for which the rules may keep a sneak from moving
TOML_VALUES = 2_000_000
RECORDING_BYTES = 50 * 1024 * 1024
REPLAY_TICKS = 1_000_000
FILM_PIXELS = 8_000_000_000  # in all the frames of a GIF, which take some minutes to draw
ATTACKERS = 8  # in one question of odds, whose branches multiply
PAGE_TICKS = 5_000  # in a replay that is written as a web page
RUNGS = 20
LOCKS = 1_000
LOCK_TICKS = 60
