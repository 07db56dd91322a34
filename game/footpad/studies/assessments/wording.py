"""An assessment in a game master's words, for the terminal, the report and the window alike."""

from footpad.formats.creature.estimate_notes import estimate_notes
from footpad.sim.goals import GOALS, Goal
from footpad.studies.assessments.blame import Share, Stretch
from footpad.studies.assessments.blind.walker import Cause
from footpad.studies.assessments.findings import SNEAKS, Findings, Outcome, Sneak
from footpad.text import listed, whole_percent

SNEAK_MEANINGS: dict[Sneak, str] = {
    "blind": "walks the path, never waiting",
    "watchful": "looks, waits and hides",
    "perfect": "knows all and times it best",
}
GOAL_MEANINGS: dict[Goal, str] = {
    "ghost": "never noticed",
    "quiet": "no alarm",
    "escape": "out with the loot",
}

LETTERS = "ABCDEFGH"
"""They name the riskiest stretches on a map."""

_DEEDS: dict[Cause, str] = {
    "seen": "sees {whom} plainly at {at}",
    "glimpse": "glimpses {whom} at {at}",
    "approach": "notices {whom} passing close by at {at}",
    "pass": "stops {whom} in the doorway at {at}",
    "action": "catches {whom} at the loot at {at}",
    "heard": "hears {whom} at {at}",
    "door": "finds the door at {at} left open",
    "loot": "sees that the loot at {at} is gone",
    "bump": "is standing right in the way at {at}",
    "pocket": "has loot in a pocket, which cannot be had by walking",
}
_GAITS = {"walk": "walks", "crouch": "creeps", "run": "runs"}


def rough(risk: float) -> str:
    """Shares of the blame are not exact, so they are given in whole percents."""
    return whole_percent(round(risk, 9))


def route(found: Findings) -> str:
    path, stops = found.path, " then ".join(f"{x},{y}" for x, y in found.path.reached)
    way = f"by way of {stops}" if stops else "by the shortest way"
    steps = len(path.cells) - 1
    words = f"The blind sneak {_GAITS[path.stance]} {steps:,} step{'s' * (steps != 1)}, {way}."
    if missed := path.via[len(path.reached) :]:
        words += " It leaves by the exit at {},{} before it gets to {},{}.".format(
            *path.cells[-1], *missed[0]
        )
    return words


def verdict(found: Findings) -> str:
    """The whole answer in a sentence."""
    parts = [
        f"{figure.words} {how}"
        for sneak, how in zip(
            SNEAKS, ("walking in blind", "watching and waiting", "with perfect play"), strict=True
        )
        if (figure := found.table.get((sneak, "ghost")))
        and (figure.rate or figure.chance is None or figure.is_exact)
    ]
    return f"The chance of getting in and out unnoticed is {listed(parts)}." if parts else ""


def deed(found: Findings, share: Share) -> str:
    """Such as `Veteran 2 glimpses the sneak at 4,7`."""
    survey, at = found.level.survey, "{},{}".format(*share.at)
    if share.sentry is None:
        return f"The walk comes to grief at {at}"
    whom = "the party" if survey.sneaks_as_party else "the sneak"
    return f"{survey.names[share.sentry]} {_DEEDS[share.cause].format(whom=whom, at=at)}"


def stretch(found: Findings, risky: Stretch) -> str:
    start, end = ("{},{}".format(*found.path.cells[place]) for place in (risky.first, risky.last))
    return f"at {start}" if start == end else f"from {start} to {end}"


def change(found: Findings, outcome: Outcome) -> str:
    """What a change comes to."""
    if outcome.ghost.rate or found.table["blind", "ghost"].rate:
        return outcome.ghost.words
    return f"still noticed, but after {outcome.steps:.0f} steps"


def why(found: Findings) -> list[str]:
    """A few sentences: who, where and what would help."""
    if (blame := found.blame) is None:
        return []
    if not (blame.sentries or blame.stretches):
        return [
            "Nobody notices a blind sneak on this path."
            if found.table["blind", "ghost"].is_exact
            else "Nobody noticed a blind sneak on this path."
        ]
    lines, names = [], found.level.survey.names
    for share in list(blame.sentries.values())[:1]:
        lines.append(f"{deed(found, share)}, and is the first to notice {rough(share.risk)} of blind sneaks.")
    for risky in blame.stretches[:1]:
        lines.append(
            f"The path is riskiest {stretch(found, risky)}, where {rough(risky.share.risk)} are noticed."
        )
    for who, share in list(blame.members.items())[: found.level.survey.sneaks_as_party]:
        lines.append(f"{names[who]} gives the party away most often: {rough(share.risk)} of the time.")
    return lines + advice(found)


def advice(found: Findings) -> list[str]:
    """What the best single change comes to, once that is known."""
    if found.changes is None:
        return []
    now, best = found.table["blind", "ghost"], next(iter(found.changes), None)
    if best and best.ghost.rate > now.rate:
        return [
            f"{best.change.words}, and the blind chance goes from {now.words} to {best.ghost.words}. "
            "No other change tried does more."
        ]
    if best and not now.rate:
        return [
            f"No single change tried gives a blind sneak a chance. {best.change.words}, and it gets "
            f"{best.steps:.0f} steps along the path instead of {found.steps:.0f}."
        ]
    return ["No single change tried would help a blind sneak on this path."]


def small_print(found: Findings) -> list[str]:
    """How the estimates were made, and all else that qualifies the answer."""
    counts = {
        sneak: figure.runs
        for sneak in SNEAKS
        for goal in GOALS
        if (figure := found.table.get((sneak, goal))) and figure.runs
    }
    runs = " and ".join(f"{count:,} {sneak}" for sneak, count in counts.items())
    level = found.level
    sampled = [f"Ranges are 95% intervals, from {runs} runs."] if counts else []
    return [*sampled, *found.notes, *estimate_notes(level.rules, level.survey.creatures)]
