"""Everyone in a game, and who stands where."""

from dataclasses import dataclass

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
    subjects: list[Actor]
    """Those whom sentries watch for. It is empty while they patrol with no intruder."""
    standing: dict[Cell, int]
    """Who is on their feet in each cell."""

    @classmethod
    def of(
        cls, player: Actor, sentries: list[SentryActor], allies: list[Actor], *, present: bool
    ) -> "Roster":
        everyone = [player, *sentries, *allies]
        standing = {each.at: each.id for each in everyone}
        return cls(everyone, player, sentries, allies, [player] * present, standing)

    def copy(self) -> "Roster":
        player, sentries = self.player.copy(), [each.copy() for each in self.sentries]
        allies = [each.copy() for each in self.allies]
        everyone = [player, *sentries, *allies]
        subjects = [everyone[each.id] for each in self.subjects]
        return Roster(everyone, player, sentries, allies, subjects, self.standing.copy())
