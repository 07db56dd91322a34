"""Small party levels, as files."""

import tomlkit

from footpad.sim.combat import conditions

CORRIDOR = """\
##############
######.#######
######.#######
#..@......$.>#
##############
"""
WATCHER = {
    "creature": {"name": "Watcher", "srd5": {"hp": 5, "perception": 0}},
    "route": [[6, 2]],
    "facing": "n",
}


def member(name, stealth):
    return {"name": name, "srd5": {"hp": 5, "stealth": stealth}}


def corridor(folder, party="each", order="follow", **keys):
    """All three must pass behind the watcher. Alone, Ann does so 19 times in 20, Bo 9 and Cy 12."""
    allies = [
        {"at": [2, 3], "creature": member("Bo", -1), "order": order},
        {"at": [1, 3], "creature": member("Cy", 2), "order": order},
    ]
    table = {"light": "bright", "party": party, "map": CORRIDOR, "player": member("Ann", 9)}
    (file := folder / f"{party}-{order}.toml").write_text(
        tomlkit.dumps(table | {"sentry": [WATCHER], "ally": allies} | keys)
    )
    return file


def fell(game, number):
    """Kill a member, by the engine's own steps, and give the events."""
    game.events = []
    conditions.hurt(game, game.body(number), 1000, None)
    return game.events
