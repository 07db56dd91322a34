"""The numbers of the map itself, which hold under every rule system."""

from typing import Literal

from footpad.rules.core.parameters import Parameters, published, ruling

LOUDEST = 64
PartyMode = Literal["unseen", "each", "all", "half", "best", "worst"]


class WorldRules(Parameters):
    """Time, noise, senses and reach. Noises are given as the cells they carry."""

    round: int = ruling(6, "Ticks in a round.", least=1, most=60)
    run_noise: int = ruling(6, "Running.", least=0, most=LOUDEST)
    soft_run_noise: int = ruling(2, "Running on a soft floor.", least=0, most=LOUDEST)
    floor_noise: int = ruling(5, "Walking on a noisy floor.", least=0, most=LOUDEST)
    door_noise: int = ruling(2, "Working a door, unless crouched.", least=0, most=LOUDEST)
    fight_noise: int = ruling(8, "A blow in open combat.", least=0, most=LOUDEST)
    shout_noise: int = ruling(10, "A sentry's shout.", least=0, most=LOUDEST)
    stone_noise: int = ruling(5, "A thrown stone, where it lands.", least=0, most=LOUDEST)
    blindsight_in_smoke: bool = published(True, "Smoke does not stop blindsight.")
    throw_range: int = ruling(7, "Cells that a stone can be thrown.", least=1, most=LOUDEST)
    seized_by: int = ruling(2, "Hunters who capture you by staying beside you a round; 0 is never.", least=0)
    party: PartyMode = ruling(
        "unseen",
        "How allies sneak: unseen, each for themselves, or in one check by all, half, the best or the worst.",
    )
