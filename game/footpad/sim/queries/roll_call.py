"""How each of the party stands, for scripts and the terminal."""

from typing import NamedTuple

from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.sim.state.roster import OFF_MAP
from footpad.space.cells import Cell


class Member(NamedTuple):
    place: int
    """As moves name it, from 1."""
    number: int
    """As events name it."""
    name: str
    at: Cell | None
    hit_points: int
    conditions: tuple[str, ...]
    controlled: bool
    order: str | None
    """`follow` or `hold`, for one on its feet whom the player does not control."""
    left: bool


def roll_call(game: Game) -> list[Member]:
    """The level's own character, then its allies."""
    members, escaped = [], game.result == "escaped"
    for place, number in enumerate(game.survey.members, 1):
        body = game.body(number)
        left = body.at == OFF_MAP or (escaped and not body.down)
        controlled = body is game.state.player
        members.append(
            Member(
                place,
                number,
                game.name(number),
                None if left else body.at,
                game.hit_points(body)[0],
                tuple(body.conditions),
                controlled,
                None if controlled or left or body.down else body.controller,
                left,
            )
        )
    return members


def unseen_notes(level: Level) -> list[str]:
    """A warning that a level's odds are those of one character, though it has allies."""
    if not level.allies or level.survey.sneaks_as_party:
        return []
    whom = "the ally" if len(level.allies) == 1 else f"the {len(level.allies)} allies"
    return [
        f"Sentries ignore {whom}, because `party` is `unseen`. "
        'To have them sneak too, put party = "each" in the level, or use --set rules.world.party=each.'
    ]
