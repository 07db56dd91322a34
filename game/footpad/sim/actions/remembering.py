"""What time does to the rules' memory."""

from footpad.rules.core.memory import Memory, Mind, Minds
from footpad.sim.state.chance import Occasion
from footpad.sim.state.stage import Stage


def begin_round(stage: Stage) -> None:
    """Let the rules run a clock down or calm a guard."""
    state, rules, who = stage.state, stage.rules, stage.state.player.id
    known = minds(stage, state.memory)
    changes = stage.roll(lambda dice: rules.each_round(known, dice), Occasion("round", who))
    state.memory = state.memory.after(changes, who, None, rules.world.round)


def minds(stage: Stage, memory: Memory) -> Minds:
    """What is remembered for the level, the party and each living sentry."""
    actors = stage.state.actors
    party = (actors.player, *(ally for ally in actors.allies if ally.controller == "follow"))
    living = (sentry for sentry in actors.sentries if not sentry.dead)
    groups = (
        tuple(Mind(a.id, stage.creature(a), memory.notes((a.id,))) for a in each) for each in (party, living)
    )
    return Minds(memory.notes(()), *groups)
