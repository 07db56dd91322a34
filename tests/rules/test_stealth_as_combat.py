import pytest

from footpad.dice.expression import parse
from footpad.dice.seeded import SeededDice
from footpad.formats.creature.creatures import load_creature
from footpad.rules.core.effects import Calm, Deed, Fight, Inflict, Later, Noise, Notice, SetState, Wait
from rules.rules_bench import Bench

RULES = "stealth-as-combat"
GATES = {
    ("roll", "impossible", "impossible"): [
        "backstab",
        "subdue",
        "take-hostage",
        "pickpocket",
        "pass-guarded",
    ],
    ("free", "roll", "impossible"): ["snipe", "steal", "distract", "pass-patrolled"],
    ("free", "free", "roll"): ["disengage", "wait-out", "draw", "use-item"],
}


@pytest.mark.parametrize(
    ("settings", "chance"),
    [
        ("", "7/10"),  # d20 beats morale 6
        ("attacker.osr.stealth=3 attacker.osr.dex_mod=1 attacker.osr.armour_stealth=-2", "4/5"),
        ("target.traits=rarely-surprised", "3/5"),
        ("target.mind=beast attacker.osr.stealth=3", "2/5"),  # d20 under 9
        ("target.mind=beast target.traits=easily-surprised", "7/20"),
        ("target.mind=undead", "1"),
        ("target.mind=undead attacker.traits=clanking", "0"),
        ("target.mind=construct", "0"),
    ],
)
def test_each_mind_is_sneaked_past_in_its_own_way(settings, chance):
    assert Bench(RULES, "sneak", settings).chance() == chance


def test_the_one_who_does_the_deed_rolls_unless_a_house_rule_lets_a_follower():
    party = load_creature("guard"), load_creature("thief")
    assert Bench(RULES, "pickpocket", attacker="paladin", party=party, sneaked=False).chance("noticed") == "1"
    assert Bench(RULES, "sneak", party=party).chance() == Bench(RULES, "sneak").chance()
    assert Bench(RULES, "sneak", f"rules.{RULES}.stealthiest_rolls=true", party=party).chance() == "19/20"


def test_subduing_does_nothing_to_the_stun_immune():
    result = Bench(RULES, "subdue", "target.traits=stun-immune", attacker="thief").play()
    assert (result.outcome, result.effects) == ("immune", ())


@pytest.mark.parametrize(
    ("action", "gates"), [(name, gates) for gates, names in GATES.items() for name in names]
)
def test_an_action_is_rolled_free_or_impossible_by_state(action, gates):
    def gate(state):
        bench = Bench(RULES, action, "attacker.traits=takedown-training", state=state, sneaked=False)
        return "impossible" if bench.refusal else {"0": "free", "3/10": "roll"}[bench.chance("noticed")]

    assert (gate("stealth"), gate("caution"), gate("alerted")) == gates


def test_the_approach_roll_pays_for_the_first_close_action():
    assert Bench(RULES, "pickpocket").play().effects == (Deed("pick-pocket"),)


@pytest.mark.parametrize(
    ("settings", "state"),
    [
        ("", "stealth"),
        ("target.traits=on-watch", "caution"),
        ("situation.target_lit=true", "caution"),
        ("situation.target_backed=true", "caution"),
        ("situation.mood=suspicious", "caution"),
        ("situation.mood=suspicious situation.state=Stealth", "stealth"),
        ("situation.mood=searching situation.state=caution", "alerted"),
    ],
)
def test_the_state_is_stored_or_read_from_the_map(settings, state):
    bench = Bench(RULES, "sneak", settings)
    assert bench.rules.state(bench.situation) == state


def test_each_failure_moves_one_row_down():
    assert Bench(RULES, "sneak").play(6).effects == (SetState("caution"),)
    assert Bench(RULES, "steal", state="caution").play(6).effects == (SetState("alerted"), Notice("search"))
    assert Fight("attacker") in Bench(RULES, "disengage", state="alerted").play(6).effects


@pytest.mark.parametrize(
    ("entrance", "chances"), [("guarded", ["7/10", "0", "0"]), ("patrolled", ["1", "7/10", "0"])]
)
def test_walking_through_an_entrance_is_gated_like_an_action(entrance, chances):
    facts = {"trigger": "pass", "entrance": entrance, "sneaked": False}
    assert [
        Bench(RULES, "sneak", state=s, **facts).chance() for s in ("stealth", "caution", "alerted")
    ] == chances


def test_a_backstab_is_a_strike_at_plus_4_for_double_damage():
    bench = Bench(RULES, "backstab", "target.osr.hp=20")
    assert bench.play(6, 3).figures["damage"] == 6
    assert bench.play(5).effects == (Fight("target"),)
    assert Bench(RULES, "backstab", "target.osr.hp=99", target_helpless=True).play().outcome == "dead"


def test_only_a_loud_weapon_makes_a_sniper_heard():
    quiet, loud = (
        Bench(RULES, "snipe", f"weapon.traits={traits}").play(15, 4) for traits in ("ranged", "ranged,loud")
    )
    assert (quiet.outcome, len(quiet.effects)) == ("dead", 1)
    assert loud.effects == (*quiet.effects, Noise(12, "attacker"))


def test_subduing_takes_training_and_a_hostage_gets_a_save():
    assert "takedown-training" in Bench(RULES, "subdue").refusal
    assert Bench(RULES, "subdue", attacker="thief").play().effects == (
        Inflict("unconscious", parse("1d6"), 60),
    )
    assert Bench(RULES, "take-hostage").chance("hostage") == "7/10"  # it saves on 15


def test_waiting_a_turn_moves_one_row_up_and_a_distraction_lasts_a_round():
    assert Bench(RULES, "wait-out", state="alerted").play(7).effects == (
        Wait(60),
        Later(60, (SetState("caution"), Calm())),
    )
    assert Bench(RULES, "distract").play().effects == (Deed("throw"), SetState("stealth", 1))


def test_a_surprised_enemy_acts_on_one_in_six():
    takedown, guard = Bench(RULES, "draw").rules.takedown, load_creature("guard")
    assert [takedown.acts_when_surprised(guard, SeededDice(0, forced=[face])) for face in (1, 2)] == [
        True,
        False,
    ]


def test_each_slot_brings_its_own_actions():
    rules = Bench(RULES, "sneak").rules
    blows = {action.name for action in rules.changed(stealth="stones").actions}
    tricks = {action.name for action in rules.changed(takedown="sneak-attack").actions}
    assert blows == {"backstab", "subdue", "take-hostage", "snipe", "strike"}
    assert tricks == {"attack"} | {name for names in GATES.values() for name in names} - blows
