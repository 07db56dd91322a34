"""Everyone in a game, and who stands where."""

from dataclasses import dataclass
from typing import Any

from footpad.sim.state.actor import Actor, SentryActor
from footpad.space.cells import Cell

OFF_MAP: Cell = (-10_000, -10_000)


@dataclass(slots=True)
class Roster:
    everyone: list[Actor]
    """By number: the level's own character, the sentries, then the allies."""
    player: Actor
    """The one whose moves the player chooses."""
    sentries: list[SentryActor]
    allies: list[Actor]
    """The rest of the party who have not left, in marching order."""
    subjects: list[Actor]
    """Those whom sentries watch for. It is empty while they patrol with no intruder."""
    standing: dict[Cell, int]
    """Who is on their feet in each cell."""
    way_out: Cell | None = None
    """The exit that a column is walking on to, after its leader has left."""
    avoided: tuple[Cell, ...] = ()
    """For planning one member's way: where the others wait."""

    @classmethod
    def of(
        cls, player: Actor, sentries: list[SentryActor], allies: list[Actor], *, present: bool
    ) -> "Roster":
        everyone = [player, *sentries, *allies]
        standing = {each.at: each.id for each in everyone if not each.down}
        subjects = [player, *(ally for ally in allies if not ally.unseen)] if present else []
        return cls(everyone, player, sentries, allies, subjects, standing)

    def copy(self) -> "Roster":
        everyone = [each.copy() for each in self.everyone]
        sentries: list[Any] = everyone[1 : len(self.sentries) + 1]
        allies, subjects = [everyone[a.id] for a in self.allies], [everyone[s.id] for s in self.subjects]
        player = everyone[self.player.id]
        return Roster(
            everyone, player, sentries, allies, subjects, self.standing.copy(), self.way_out, self.avoided
        )
