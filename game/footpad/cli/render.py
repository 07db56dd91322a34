"""`footpad render`: a level or a replay as a PNG, a GIF or a web page, with no display."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from footpad import limits
from footpad.cli import common
from footpad.errors import FootpadError
from footpad.formats.files.inputs import check_outputs
from footpad.formats.options.overrides import Overrides
from footpad.text import how_many, printable

if TYPE_CHECKING:
    from footpad.ui.history.session import SessionTurn


def command(
    source: Annotated[str, Argument(metavar="LEVEL_OR_REPLAY", help="A level's name or file, or a replay.")],
    output: Annotated[Path, Option("--output", "-o", help="The .png, .gif or .html file to write.")],
    width: Annotated[int | None, Option(min=200, max=4096, help="In pixels. Left out, up to 960.")] = None,
    height: Annotated[int | None, Option(min=200, max=4096, help="Left out, it suits the map.")] = None,
    first: Annotated[int, Option("--from", min=0, metavar="TICK", help="Where a GIF or a page begins.")] = 0,
    last: Annotated[
        int | None, Option("--to", min=0, metavar="TICK", help="Where it ends, or what a PNG shows.")
    ] = None,
    speed: Annotated[int, Option(min=1, max=50, help="Ticks a second in a GIF or a page.")] = 5,
    seed: Annotated[int, Option(help="For a level's patrols. A replay has its own.")] = 0,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Draw a level or a replay as a PNG, an animated GIF, or a page that plays in a browser."""
    from footpad.formats.files.disk import save_atomically
    from footpad.formats.level.levels import find_level
    from footpad.formats.replays import is_replay
    from footpad.ui.pictures.film import Film

    kind = output.suffix.lower()
    if kind not in (".png", ".gif", ".html"):
        raise FootpadError(f"{output}: the name must end in .png, .gif or .html.")
    overrides = common.overrides(rules, stealth, takedown, settings, plugin, brain, walls)
    if is_replay(path := find_level(source)):
        turns = _of_replay(path, overrides, output)
    else:
        turns = _of_level(path, overrides, output, seed, (last or 0) if kind == ".png" else last)
    end = turns[-1].game.ticks
    last = end if last is None else last
    if last > end:
        raise FootpadError(f"--to {last} is past the end: {source} lasts {how_many(end, 'tick')}.")
    if first > last:
        raise FootpadError(f"--from {first} is after the last tick drawn, {last}. Choose that with --to.")
    content: bytes | Iterator[bytes]
    if kind == ".html":
        from footpad.ui.sharing.replay_page import replay_page

        content = replay_page(turns, first, last, speed).encode()
    else:
        film = Film(turns, width, height)
        content = film.png(last) if kind == ".png" else film.gif(first, last, speed)
    check_outputs(output)  # The level's picture has been read too, now.
    save_atomically(output, content)
    size = output.stat().st_size
    if as_json:
        common.print_json({"file": str(output), "bytes": size})
    else:
        print(printable(f"{output}: {size / 1000:,.0f} kB."))


def _of_replay(path: Path, overrides: Overrides, output: Path) -> "list[SessionTurn]":
    """The turns of a replay. If any option changes the level, its moves are played afresh."""
    from footpad.formats.level.levels import level_from_text
    from footpad.formats.level.writer import self_contained
    from footpad.formats.replays import load_replay
    from footpad.sim.replay.playback import play_back
    from footpad.ui.history.rerun import rerun
    from footpad.ui.history.session import Session

    replay, changed = load_replay(path), None
    if overrides != Overrides():
        changed = level_from_text(self_contained(replay.level), overrides, name=str(path))
        changed = replace(changed, picture=replay.level.picture)
    check_outputs(output)
    playback = play_back(replay)
    turns = Session.of(playback).history
    if changed:
        return rerun(turns, changed)
    if playback.divergence:
        common.console(stderr=True).print(printable(f"{path}: {playback.divergence.message}"))
    return turns


def _of_level(
    path: Path, overrides: Overrides, output: Path, seed: int, last: int | None
) -> "list[SessionTurn]":
    """The turns of a level: the opening position if `last` is 0, and else the patrols with no player."""
    from footpad.formats.level.levels import load_level
    from footpad.sim.game import Game
    from footpad.ui.history.session import SessionTurn
    from footpad.ui.pictures.film import patrols

    if last and last > limits.WAIT_TICKS:
        raise FootpadError(f"--to {last} is past the limit of {limits.WAIT_TICKS:,} ticks of patrols.")
    level = load_level(path, overrides, playable=False)
    check_outputs(output)
    if last == 0:
        return [SessionTurn(None, Game(level, seed, intruder=level.start is not None))]
    return patrols(level, seed, last)
