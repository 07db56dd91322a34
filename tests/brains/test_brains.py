import pytest

from footpad.brains.registry import brain_kinds, brain_spec
from footpad.errors import FootpadError
from footpad.sim import events as ev
from footpad.sim.game import Game
from scenes import game, level, only, play, sentry, wait

SHIPPED = ["route", "wander", "staleness", "cyclic", "last-known", "occupancy", "team", "stalker"]
BRAINS = [*SHIPPED, "staleness+team"]
ROOMS = """
    1........#.......2#@..
    .........#........#...
    ....#....+....#...#...
    .........#........#...
    3........#........####
"""
CORRIDORS = "\n".join(
    "." * 25 if y % 4 == 0 else "".join("#" if x % 6 else "." for x in range(25)) for y in range(13)
)


def sentry_events(events):
    return [event for event in events if getattr(event, "who", 0)]


def test_every_shipped_brain_can_be_named():
    assert set(SHIPPED) <= set(brain_kinds())


@pytest.mark.parametrize("brain", BRAINS)
def test_moving_a_hidden_silent_player_changes_nothing_a_brain_does(brain):
    def watch(words):
        g = game(ROOMS, *[{"brain": brain}] * 3, seed=5)
        events = wait(g, 10)
        for number in (1, 2):
            sentry(g, number).brain.consider(g.senses[number - 1], "Search", (11, 3), "a test", None)
        return sentry_events(events + play(g, words * 20))

    still = watch("wait wait wait wait ")
    assert only(still, ev.Moved)
    assert still == watch("e s w n ")


@pytest.mark.parametrize("brain", BRAINS)
def test_a_copy_thinks_apart_from_its_original(brain):
    g = game(ROOMS, *[{"brain": brain}] * 3, seed=2)
    wait(g, 5)
    sentry(g).brain.consider(g.senses[0], "Search", (11, 3), "a test", None)
    wait(g, 5)
    twin = g.copy()
    ahead = wait(twin, 80)
    assert wait(g, 80) == ahead
    assert all(0 <= heat <= 1 for heat in sentry(g).brain.heat(g.ticks).values())


@pytest.mark.parametrize("brain", ["wander", "staleness", "cyclic"])
def test_a_free_patrol_comes_to_look_at_every_cell(brain):
    g, seen = game(ROOMS.replace("@", "."), *[{"brain": brain}] * 3), set()
    for _ in range(400):
        g.play("wait")
        seen.update(cell for senses in g.senses for cell in senses.looked_at())
    assert seen >= {(x, y) for x in range(18) for y in range(5) if g.space.can_stand((x, y))}


def test_cyclic_guards_space_themselves_evenly():
    ring = "12" + "." * 19 + "\n" + ("." + "#" * 19 + ".\n") * 19 + "." * 21
    g = game(ring, *[{"brain": "cyclic", "range": 1.5}] * 2)
    wait(g, 100)
    for _ in range(40):
        g.play("wait")
        assert g.space.path(sentry(g, 1).at, sentry(g, 2).at).length == pytest.approx(40, abs=2)


def test_an_occupancy_map_spreads_round_corners_and_is_cleared_by_looking():
    g = game("1.....\n#####.\n......", {"brain": "occupancy", "facing": "e"})
    sentry(g).brain.consider(g.senses[0], "Search", (5, 1), "a test", None)
    g.play("wait")
    belief = sentry(g).brain.heat(g.ticks)
    assert belief and all(y > 0 for _, y in belief)
    wait(g, 7)
    assert sentry(g).at[1] == 2


def test_a_team_splits_up_at_a_fork():
    arm = "#" * 15
    g = game(
        f"{'.' * 31}\n{arm}.{arm}\n{arm}1{arm}\n{arm}2{arm}",
        *[{"brain": "team", "facing": "n", "range": 3}] * 2,
    )
    for number in (1, 2):
        sentry(g, number).brain.consider(g.senses[number - 1], "Search", (15, 0), "a test", None)
    wait(g, 12)
    left, right = sorted(body.at[0] for body in g.state.sentries)
    assert left < 12 and right > 18


def test_a_stalker_comes_from_behind_and_uses_the_takedown():
    g = game(
        "1.......@...",
        {"brain": "stalker", "creature": "assassin", "facing": "e"},
        light="dark",
        lamp=[{"at": [8, 0], "radius": 1}],
        settings=["target.srd5.stealth=30"],
    )
    events = wait(g, 10)
    assert only(events, ev.Acted)[0].action == "takedown"
    assert only(events, ev.Checked)[0].who == 1


def test_a_stalker_that_is_seen_coming_fights_in_the_open():
    g = game("1.......@...", {"brain": "stalker", "facing": "e"}, facing="w")
    assert only(wait(g, 10), ev.Acted)[0].action == "strike"


@pytest.mark.parametrize("brain", ["route", "wander"])
def test_twenty_sentries_in_one_cell_corridors_never_get_stuck(brain):
    corners = [(x, y) for y in range(0, 13, 4) for x in range(0, 25, 6)]
    routes = [[corners[n], corners[(n * 7 + 3) % 20], corners[(n * 11 + 6) % 20]] for n in range(20)]
    g = Game(level(CORRIDORS, *[{"route": route, "brain": brain} for route in routes]), intruder=False)
    last_visit = {}
    for _ in range(10_000 if brain == "route" else 1_000):
        for moved in only(g.play("wait"), ev.Moved):
            # Shuffling between two cells is no progress: a router must reach its own waypoints.
            if brain == "wander" or moved.end == routes[moved.who - 1][0]:
                assert g.ticks - last_visit.get(moved.who, 0) < (200 if brain == "route" else 20)
                last_visit[moved.who] = g.ticks
        assert len({body.at for body in g.state.sentries}) == 20
    assert len(last_visit) == 20 and min(last_visit.values()) > g.ticks - 200


def test_a_patrol_squeezes_past_a_row_of_posts():
    g = game("...12...", "n", "n", {"route": [[0, 0], [7, 0]]})
    ends = [moved.end for moved in only(wait(g, 60), ev.Moved) if moved.who == 3]
    assert ends.count((7, 0)) >= 2


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("wandr", {}, "wander"),
        ("wander", {"paus": 1}, "pause"),
        ("wander", {"pause": -1}, "pause"),
        ("wander", {"pause": True}, "brain wander: pause should be a number"),
        ("wander+team", {"berth": False}, "berth should be a number"),
        ("wander+cyclic", {}, "both patrol"),
    ],
)
def test_a_bad_brain_is_named(name, settings, message):
    with pytest.raises(FootpadError, match=message):
        brain_spec(name, settings)
