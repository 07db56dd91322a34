"""What the action panel heads each card with, and the choices that it offers."""

from footpad.ui.play.actions.action_setup import ActionSetup
from footpad.ui.play.query_cache import QueryCache
from scenes import game, level


def test_the_takedown_is_headed_by_the_chance_of_a_silent_kill(window):
    frail = {"facing": "e", "creature": {"name": "Clerk", "srd5": {"hp": 1, "ac": 17, "perception": -9}}}
    window.start(level("@1..>", frail, player="thief", light="dark"))
    window.press("wait")
    # The thief needs 11 on either die, and any damage kills.
    assert "75% Takedown" in window.text
    assert "a kill that starts a fight is not counted" in window.text


def test_splitting_an_attack_brings_a_choice_of_where_its_critical_stones_go():
    queries = QueryCache(game("1@2\n..>", "w", "e", player="thief", rules="sneak-attack"))
    setup = ActionSetup(values={("attack", "critical-1"): 3, ("attack", "split-1"): 2})
    (offer,) = setup.offers(queries, 1)
    assert (offer.move.choices, offer.refusal) == ((("split-1", 2), ("critical-1", 3)), None)
