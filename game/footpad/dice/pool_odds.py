"""The exact totals of pools that keep, reroll, explode or count their dice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby, product
from math import comb, log10

from footpad.dice.counting import (
    MOST_TOTALS,
    Allowance,
    Counts,
    TooMuchCounting,
    add,
    digits,
    plain_ways,
    product_steps,
    repeat,
)
from footpad.dice.pool import MOST_EXPLOSIONS, PLAIN, DicePool, Keep
from footpad.dice.thrown import throw

MOST_DIGITS = 1_000
"""In the number of ways that all the dice can fall. Rules multiply these, and Python prints only 4,300."""

Scores = list[tuple[int, int]]
"""What each face scores, with the ways to end on it, from the lowest face up."""


def pools_counts(pools: Sequence[DicePool], allowance: Allowance) -> Counts:
    """The sum of the pools. Raises `TooMuchCounting` past a limit."""
    if sum(_most_throws(pool) * log10(pool.sides) for pool in pools) > MOST_DIGITS:
        raise TooMuchCounting
    sums = {0: 1}
    for pool in pools:
        factor = pool.factor
        sums = add(
            sums, {factor * total: ways for total, ways in _counts(pool, allowance).items()}, allowance
        )
    return sums


def _most_throws(pool: DicePool) -> int:
    style = pool.style
    return abs(pool.number) * (2 if style.reroll else 1) * (MOST_EXPLOSIONS + 1 if style.explode else 1)


def _counts(pool: DicePool, allowance: Allowance) -> Counts:
    dice, style = abs(pool.number), pool.style
    if style._replace(fudge=False, times=1) == PLAIN:
        totals = dice * (pool.sides - 1) + 1
        if totals > MOST_TOTALS:
            raise TooMuchCounting
        allowance.spend(product_steps(3 * totals, pool.sides**dice, 1))
        return dict(enumerate(plain_ways([(dice, pool.sides)]), dice * pool.faces[0]))
    if style.one_reroll:
        return _every_throw(pool, dice + 1, allowance)
    allowance.spend(pool.sides * (60 if style.explode else 15))
    scores = _scores(pool)
    if not style.keep:
        return repeat(_exploding(scores) if style.explode else _merged(scores), dice, allowance)
    if style.explode:
        return _kept_exploding(scores, dice, style.keep, allowance)
    return _kept(scores, dice, style.keep.out_of(dice), style.keep.highest, allowance)


def _every_throw(pool: DicePool, draws: int, allowance: Allowance) -> Counts:
    """Dice that share a reroll are not independent, so throw them every way that `draws` dice can fall."""
    allowance.spend(50 * pool.sides**draws)
    counts: Counts = defaultdict(int)
    for faces in product(pool.faces, repeat=draws):
        counts[sum(throw(pool, partial(next, iter(faces))).scores)] += 1
    return counts


def _scores(pool: DicePool) -> Scores:
    score, reroll = pool.style.score, pool.style.reroll
    if not reroll:
        return [(score(face), 1) for face in pool.faces]
    again = sum(map(reroll.met_by, pool.faces))
    return [(score(face), again + (0 if reroll.met_by(face) else pool.sides)) for face in pool.faces]


def _merged(scores: Scores) -> Counts:
    counts: Counts = {}
    for score, ways in scores:
        counts[score] = counts.get(score, 0) + ways
    return counts


def _explosions(scores: Scores) -> Counts:
    """The ways for one die to explode so many times, before the face that it ends on."""
    whole, top = sum(ways for _, ways in scores), scores[-1][1]
    return {tops: top**tops * whole ** (MOST_EXPLOSIONS - tops) for tops in range(MOST_EXPLOSIONS + 1)}


def _exploding(scores: Scores) -> Counts:
    """One die, with all those that it adds."""
    (top, top_ways), others = scores[-1], _merged(scores[:-1]).items()
    ends = [
        (tops * top + score, ways * more)
        for tops, ways in _explosions(scores).items()
        for score, more in others
    ]
    return _merged([*ends, ((MOST_EXPLOSIONS + 1) * top, top_ways ** (MOST_EXPLOSIONS + 1))])


def _kept_exploding(scores: Scores, dice: int, keep: Keep, allowance: Allowance) -> Counts:
    """An exploded pool is some dice that show the top face, and one other for each die that stopped."""
    (top, top_ways), one = scores[-1], _explosions(scores)
    sums: Counts = defaultdict(int)
    explosions = {0: 1}
    for others in range(dice + 1 if len(scores) > 1 else 1):
        if others:
            explosions = add(explosions, one, allowance)
        unstopped = (dice - others) * (MOST_EXPLOSIONS + 1)
        weight = comb(dice, others) * top_ways**unstopped
        allowance.spend(product_steps(14 * len(explosions), explosions[0], weight))
        from_tops: dict[int, Counts] = defaultdict(lambda: defaultdict(int))
        for tops, ways in explosions.items():
            kept, kept_tops = keep.split(others, tops + unstopped)
            from_tops[kept][kept_tops * top] += ways * weight
        for kept, counts in from_tops.items():
            rest = _kept(scores[:-1], others, kept, keep.highest, allowance)
            for total, ways in add(rest, counts, allowance).items():
                sums[total] += ways
    return sums


def _kept(scores: Scores, dice: int, kept: int, highest: bool, allowance: Allowance) -> Counts:
    """The sum of the best dice.

    Take each face in turn as that of the last die kept. Fewer than `kept` dice are better, and the other
    kept dice equal it. Horner's rule sums over how many are better, by adding one such die at a time.
    """
    allowance.spend(4 * len(scores) + 40)
    worse = sum(ways for _, ways in scores)
    if kept in (0, dice):
        return repeat(_merged(scores), dice, allowance) if kept else {0: worse**dice}
    best_first = groupby(scores[::-1] if highest else scores, key=lambda face: face[0])
    faces = [(score, sum(ways for _, ways in alike)) for score, alike in best_first]
    span, whole = max(faces)[0] - min(faces)[0], worse**dice
    # On average the better faces reach over half the span, and half the kept dice have been added.
    entries = len(faces) * (kept - 1) * (kept * span // 4 + span // 2 + 12)
    kinds = len(list(groupby(ways for _, ways in faces)))
    allowance.spend(entries * (kinds + 1) * (500 + digits(whole)) // 450)
    allowance.spend(product_steps(len(faces) * (4 * kept + 12), whole, whole) // 2)

    dropped = dice - kept
    better: list[tuple[int, int, int]] = []
    sums: Counts = defaultdict(int)
    for score, ways in faces:
        worse -= ways
        # `enough` is the ways for the dice that are no better to hold at most `dropped` worse ones.
        enough, spoilt = (ways + worse) ** dropped, worse ** (dropped + 1)
        choices, lowest, row = comb(dice, kept - 1), 0, [0]
        for rest in range(dropped + 1, dice + 1):
            enough = (ways + worse) * enough - spoilt
            spoilt = spoilt * ways * rest // (rest - dropped)
            if rest > dropped + 1:
                lowest, row = _with_die(lowest, row, better, score)
            row[-lowest] += choices * enough
            choices = choices * (dice - rest) // (rest + 1)
        for total, count in enumerate(row, lowest + kept * score):
            if count:
                sums[total] += count
        if better and better[-1][2] == ways and score in (better[-1][0] - 1, better[-1][1] + 1):
            better[-1] = min(better[-1][0], score), max(better[-1][1], score), ways
        else:
            better.append((score, score, ways))
    return sums


def _with_die(
    lowest: int, row: list[int], runs: list[tuple[int, int, int]], origin: int
) -> tuple[int, list[int]]:
    """Add a die to the ways in `row`, which start at `lowest`. Scores are measured from `origin`.

    The die is given as runs of equally likely scores (first, last, ways), so each run is a sliding window.
    """
    low, high = min([origin, *(run[0] for run in runs)]), max([origin, *(run[1] for run in runs)])
    longer = [0] * (len(row) + high - low)
    for first, last, ways in runs:
        running = [0] * (last - first + 1) + list(accumulate(row + [0] * (last - first)))
        window = slice(first - low, last - low + len(row))
        columns = zip(longer[window], running, running[last - first + 1 :], strict=False)
        longer[window] = [so_far + ways * (upto - before) for so_far, before, upto in columns]
    return lowest + low - origin, longer
