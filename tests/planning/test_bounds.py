"""What the solver's upper bound takes for granted about patrols and lamps."""

import pytest

from footpad.planning.bounds.limits import Limits
from footpad.planning.bounds.patrols import Patrols
from footpad.planning.movement.search import Search
from footpad.sim.minds.percepts import Found
from scenes import game
from scripts.scripted import table


def test_the_longest_that_loot_goes_unseen_spans_the_end_of_a_lap():
    looks = [{"at": [4, 0], "wait": wait, "face": way} for wait, way in ((5, "e"), (2, "w"), (6, "n"))]
    unseen = Patrols(game("$...1#@>", {"route": looks})).longest_unseen(Found((0, 0), "loot", 0))
    # It looks away for 6 ticks and then 5, and back on the next.
    assert (unseen.ticks, unseen.for_ever) == (6 + 5 + 1, True)


@pytest.mark.parametrize(("aim", "lamps"), [("creature", 0), ("self", 1)])
def test_a_lamp_behind_a_sentry_matters_only_if_it_may_mind_an_action_there(aim, lamps):
    actions = {"try": {"aim": aim, "kind": "attack", "resolve": "return 'done'"}}
    rules = table("return 'unnoticed'", hit_points="5", actions=actions) | {"takedown": "mine"}
    g = game(">@......1", "e", light="dark", lamp=[{"at": [2, 0], "radius": 1}], rules=rules)
    assert Limits(g, Search(g).graph, lambda: None).lamps.worth_dousing([1]) == lamps
