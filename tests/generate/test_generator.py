import pytest

from footpad.errors import FootpadError
from footpad.generate.generator import generate
from stress_checks import check_generated


@pytest.mark.parametrize(
    ("size", "difficulty"), [("small", 1), ("small", 3), ("small", 5), ("medium", 2), ("large", 1)]
)
def test_a_generated_level_is_ghosted_by_its_proof_when_the_dice_are_kind(size, difficulty):
    check_generated(difficulty, size, difficulty)


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_a_generated_level_has_choices_and_stars_that_good_play_earns(difficulty):
    made = generate(7, "small", difficulty)
    level = made.level
    assert level.locks and level.optional and len(level.exits) == 2 and level.ladder.rungs[0].shut
    assert [sentry.pocket for sentry in level.sentries].count("key") == 1
    assert level.par.ghost and made.proof.chance >= 0.9 and made.proof.ticks < level.par.ticks


def test_a_seed_always_gives_the_same_level():
    assert generate(4).level.source == generate(4).level.source != generate(5).level.source


@pytest.mark.parametrize(("arguments", "message"), [(("smal",), "small"), (("small", 9), "from 1 to 5")])
def test_a_bad_size_or_difficulty_is_named(arguments, message):
    with pytest.raises(FootpadError, match=message):
        generate(0, *arguments)
