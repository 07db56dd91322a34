"""What the play scene hands to its screen on each frame."""

from dataclasses import dataclass, replace

from footpad.sim.game import Game
from footpad.sim.stars import stars_set
from footpad.ui.panels.noticing import is_hunted
from footpad.ui.play.actions.action_setup import ActionSetup
from footpad.ui.play.modes import PlayModes
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.wayfinding.wayfinder import Wayfinder


@dataclass(frozen=True)
class PlayView:
    """The state of play, as the screen reads it."""

    queries: QueryCache
    """About the game after the last move."""
    panel: QueryCache
    """About the game that the side panel shows, which lags a little behind a move."""
    inside: Game | None
    """A tick within the next move, if the player has rewound to one."""
    turn: int
    """The number of the last turn."""
    selected: int | None
    aimed_at: int | None
    """The sentry that an action would be aimed at."""
    assisted: bool
    modes: PlayModes
    setup: ActionSetup
    way: Wayfinder
    foreseen: bool
    """The sentries' next steps have been worked out, or can wait no longer."""
    controls: frozenset[str] | None
    """Those that a level of the campaign keeps to. None is all of them."""

    def shows(self, control: str) -> bool:
        if self.controls is None or self.modes.all_controls or control in self.controls:
            return True
        # Trouble does not wait for its lesson.
        if control == "actions":
            return self.panel.game.state.fight is not None
        return control == "run" and is_hunted(self.game)

    @property
    def target(self) -> int | None:
        """The sentry to mark and describe. With no actions on show, only one that the player chose."""
        return self.aimed_at if self.shows("actions") else self.selected

    @property
    def cost_of_help(self) -> str:
        """What to add to an offer of the planner's route."""
        return " (no stars)" if stars_set(self.game.level.par) and not self.assisted else ""

    @property
    def side_facts(self) -> object:
        """All that the side panel's cards depend on. They are drawn again only when this changes."""
        way, setup = self.way, replace(self.setup, values=dict(self.setup.values))
        planning = way.hint, way.jobs.hinting, way.walk is None, way.danger_offset
        choices = self.selected, self.target, replace(self.modes), setup, self.controls
        return self.panel, self.inside, planning, choices

    @property
    def game(self) -> Game:
        return self.queries.game
