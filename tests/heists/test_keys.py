"""Levels with more than one key."""

from scenes import game, play


def test_a_named_key_does_not_fit_a_lock_of_another_name():
    locks = [{"at": [3, 0], "key": "brass"}, {"at": [5, 0], "key": "iron"}]
    holders = [{"facing": "e", "pocket": "key", "key": name} for name in ("brass", "iron")]
    g = game("@*1+.+>#2", *holders, lock=locks)
    play(g, "e/force=20 takedown/force=20,20,1 e e e e")
    assert g.state.player.at == (4, 0) and "locked" in g.refusal("open")
