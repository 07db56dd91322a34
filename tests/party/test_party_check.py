"""A party's one check: what its members' rolls see of each other, and which effects are kept."""

from fractions import Fraction

from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.effects import Noise, SetState
from footpad.rules.core.party import party_sneak
from footpad.rules.core.resolver import Result
from footpad.rules.core.situation import Situation
from footpad.sim.moves import Move
from scenes import game, play

ANYONE = Creature(name="Anyone")


def check(mode, roll, members=3):
    return party_sneak(mode, [Situation(ANYONE, ANYONE, UNARMED)] * members, roll, lambda _: Fraction(1, 2))


def test_a_roll_sees_what_the_last_wrote_on_the_watcher_and_the_level_but_not_its_own_notes():
    keepers, seen = ("attacker", "pair", "target", "level"), []

    def roll(place, situation):
        seen.append([keeper for keeper in keepers if getattr(situation.memory, keeper)])
        return Result("unnoticed", tuple(SetState(1, key="mark", on=keeper) for keeper in keepers))

    check("all", roll, 2)
    assert seen == [[], ["target", "level"]]


def test_only_the_blamed_rolls_effects_follow_a_failure_and_only_the_passes_a_success():
    def roll(place, _):
        return Result("noticed" if place == 1 else "unnoticed", (Noise(place + 1),))

    assert check("all", roll).effects == (Noise(2),)
    assert check("half", roll).effects == (Noise(1), Noise(3))


def test_a_member_who_trades_places_with_a_creeper_takes_two_ticks_too():
    g = game("@..>", party="each", ally=[{"at": [1, 0], "order": "hold"}])
    play(g, "crouch")
    g.step(Move("e"))
    (other,) = g.state.allies
    assert (other.at, other.stance, other.task.until) == ((0, 0), "crouch", 2)
