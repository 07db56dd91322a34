"""The dialog for a question that a rule asks in mid-action."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from footpad.sim.actions.attempts import Decision
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Ui
from footpad.ui.panels.odds_bar import draw_odds
from footpad.ui.shell.shell import Shell


class DecisionDialog(Dialog):
    """It cannot be cancelled, because the player has already seen the dice."""

    dismissable = False
    width = 600

    def __init__(
        self, app: Shell, decision: Decision, good: Sequence[str], answer: Callable[[bool], object]
    ) -> None:
        answers = [Button("Yes", partial(answer, True), "yes"), Button("No", partial(answer, False), "no")]
        rolls = "\n".join(roll.text for roll in decision.rolls)
        super().__init__(app, theme.sentence(decision.question), rolls, answers)
        self._decision, self._good = decision, good

    def body(self, ui: Ui, area: Rect) -> int:
        top, bottoms = super().body(ui, area) + ui.px(12), []
        for n, (name, odds) in enumerate(
            (("If yes", self._decision.if_yes), ("If no", self._decision.if_no))
        ):
            column = Rect(area.x + n * (area.width // 2 + ui.px(14)), top, area.width // 2 - ui.px(14), 0)
            bottoms.append(
                draw_odds(ui, column.move_to(y=ui.heading(name, column.topleft)), odds, self._good)
            )
        return max(bottoms)
