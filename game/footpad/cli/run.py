"""`footpad run`: plays a list of moves with no window."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from footpad.cli import common
from footpad.text import how_many, printable

if TYPE_CHECKING:
    from footpad.sim.events import Event
    from footpad.sim.game import Game
    from footpad.sim.moves import Move
    from footpad.sim.queries.roll_call import Member

MovesOption = Annotated[str, Option("--moves", help='Words such as "e e crouch ne wait takedown".')]


def command(
    level: common.LevelArgument,
    moves: MovesOption = "",
    seed: common.SeedOption = 0,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    save: Annotated[Path | None, Option("--save", metavar="FILE", help="Save the run as a replay.")] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Play moves without a window, and tell what happened."""
    from footpad.formats.files.inputs import check_outputs
    from footpad.formats.level.levels import load_level
    from footpad.formats.options.settings import parse_settings
    from footpad.sim.game import Game
    from footpad.sim.moves import parse_moves
    from footpad.sim.queries.roll_call import roll_call
    from footpad.sim.replay.playback import PlayedMove, Replay
    from footpad.sim.verbs.table import check_verb

    presets = [setting for setting in settings or () if setting.strip().lower().startswith("choice.")]
    others = [setting for setting in settings or () if setting not in presets]
    overrides = common.overrides(rules, stealth, takedown, others, plugin, brain, walls)
    game = Game(load_level(level, overrides), seed)
    check_outputs(save)
    script, choices, turns = parse_moves(moves), parse_settings(presets).choice, []
    for move in script:
        check_verb(game.rules, move.verb)
    for move in script:
        if game.result == "playing":
            chosen = _with_choices(game, move, choices)
            turns.append(PlayedMove(chosen, tuple(game.play(chosen)), game.ticks))
    if save:
        from footpad.formats.replays import save_replay

        save_replay(Replay(game.level, seed, tuple(turns)), save)
    events = [event for turn in turns for event in turn.events]
    if as_json:
        ending = {"result": game.result, "ghost": game.ghost, "ticks": game.ticks, "at": game.state.player.at}
        party = {"members": [m._asdict() for m in roll_call(game)]} if game.survey.sneaks_as_party else {}
        common.print_json({**ending, **party, "events": [event.as_json() for event in events]})
    else:
        _tell(game, events)


def _tell(game: "Game", events: "list[Event]") -> None:
    from footpad.sim.queries.roll_call import roll_call
    from footpad.sim.replay.narration import describe

    for event in events:
        if sentence := describe(event, game):
            print(printable(f"{event.tick:>4}  {sentence}"))
    (x, y), manner = game.state.player.at, ", as a ghost," if game.ghost else ""
    print(f"{game.result.capitalize()}{manner} after {how_many(game.ticks, 'tick')}, at {x},{y}.")
    for member in roll_call(game) if game.survey.sneaks_as_party else ():
        print(printable(f"{member.place:>4}  {member.name}: {_standing(member)}."))


def _standing(member: "Member") -> str:
    where = "out" if member.at is None else f"at {member.at[0]},{member.at[1]}"
    role = {"follow": ["following"], "hold": ["holding"]}.get(member.order or "", [])
    role += ["controlled"] * (member.controlled and not member.left)
    health = how_many(member.hit_points, "hit point")
    return ", ".join([where, *role, *member.conditions, health])


def _with_choices(game: "Game", move: "Move", choices: Mapping[str, object]) -> "Move":
    """Give an action those of the `--set choice.` values that it takes."""
    from footpad.sim.moves import READY_PREFIX, parse_move
    from footpad.sim.queries.offers import offer

    verb = move.verb.removeprefix(READY_PREFIX)
    if not choices or all(action.name != verb for action in game.rules.actions):
        return move
    offered = offer(game, replace(move, verb=verb)).choices
    names = {choice.name for choice in (*offered, *game.rules.presets(verb))}
    given = parse_move(move.verb + "".join(f"/{name}={choices[name]}" for name in choices if name in names))
    return replace(move, choices=tuple((dict(given.choices) | dict(move.choices)).items()))
