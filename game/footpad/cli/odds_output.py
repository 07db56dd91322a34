"""Shows odds as a table with bars, as JSON or as CSV."""

import sys
from collections.abc import Mapping
from fractions import Fraction

from typer import secho, style

from footpad.cli.columns import print_columns
from footpad.cli.odds_answers import Answer, Variations
from footpad.formats.creature.estimate_notes import estimate_notes, estimates_json
from footpad.formats.options.settings import parse_value
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.resolver import UNNOTICED
from footpad.text import fixed_percent, printable, spreadsheet_cell

_BAR = 30
_MOST_BARS = 24
_LONGEST_FRACTION = 21


def _mean(values: Mapping[int, Fraction]) -> float:
    return float(sum(value * chance for value, chance in values.items()))


def as_json(sweep: Variations) -> dict[str, object]:
    """Chances are fractions in lowest terms, as strings."""

    def chances(answer: Answer) -> dict[str, object]:
        odds, party = answer.odds, answer.party
        figures = {name: {str(k): str(v) for k, v in values.items()} for name, values in odds.figures.items()}
        found = {**figures, "outcomes": {name: str(chance) for name, chance in odds.outcomes.items()}}
        if party is None:
            return dict(found)
        members = {name: str(chance) for name, chance in answer.alone.items()}
        return {**found, "party": party.rules.world.party, "members": members}

    estimated = estimates_json(sweep.rules, sweep.creatures)
    if not sweep.keys:
        return {"action": sweep.action} | chances(sweep.answers[0]) | estimated
    rows = [
        {
            "values": dict(zip(sweep.keys, map(parse_value, answer.values), strict=True)),
            "refusal": answer.refusal,
        }
        | chances(answer)
        for answer in sweep.answers
    ]
    return {"action": sweep.action, "rows": rows} | estimated


def print_csv(sweep: Variations) -> None:
    """One row for each answer. Chances are decimals, since a spreadsheet reads 3/25 as a date."""
    import csv

    writer = csv.writer(sys.stdout, lineterminator="\n")
    outcomes, figures = sweep.outcomes, sweep.figures
    means = [f"mean {name}" for name in figures]
    writer.writerow(map(spreadsheet_cell, [*sweep.keys, *outcomes, *means, *sweep.members, "refusal"]))
    for answer in sweep.answers:
        values, _, odds, refusal, _ = answer
        cells = [
            value if type(parse_value(value)) in (int, float) else spreadsheet_cell(value) for value in values
        ]
        numbers = [float(odds.outcomes.get(name, 0)) for name in outcomes]
        numbers += [_mean(odds.figures.get(name, {})) for name in figures]
        numbers += map(float, answer.alone.values())
        writer.writerow([*cells, *("" if refusal else n for n in numbers), spreadsheet_cell(refusal or "")])
    for note in (*sweep.party_notes, *estimate_notes(sweep.rules, sweep.creatures)):
        secho(printable(note), err=True)


def print_for_people(sweep: Variations) -> None:
    """Bars for one answer, and a row each for several."""
    secho(sweep.title, bold=True)
    for note in (*sweep.party_notes, *estimate_notes(sweep.rules, sweep.creatures)):
        secho(printable(note), dim=True)
    if sweep.keys:
        _print_sweep(sweep)
        return
    _, situation, odds, _, party = sweep.answers[0]
    action = None if sweep.action == SNEAK else sweep.rules.action(sweep.action)
    good = (odds.successes(action) if action.good else None) if action else (UNNOTICED,)
    _print_bars("outcome", odds.outcomes, good)
    if party:
        secho("\nEach member's chance of going unnoticed alone:")
        _print_bars("member", party.alone(), None)
    for name, values in odds.figures.items():
        if values.keys() == {0}:
            continue
        secho(printable(f"\n{name}: mean {_mean(values):.2f}, from {min(values)} to {max(values)}"))
        if 1 < len(values) <= _MOST_BARS:
            _print_bars(name, {str(value): chance for value, chance in values.items()}, None)
    rolled = action and sweep.rules.needs_check(action.name, situation)
    if action and action.kind != "attack" and situation.sneaked and not (sweep.with_approach or rolled):
        secho("\nThis takes the approach as passed. Add --with-approach to include it.", dim=True)


def _print_bars(heading: str, chances: Mapping[str, Fraction], good: tuple[str, ...] | None) -> None:
    rows, bars = [[heading, "chance", "exactly"]], [""]
    for name, chance in chances.items():
        exactly = str(chance) if len(str(chance)) <= _LONGEST_FRACTION else "see --json"
        rows.append([name, fixed_percent(chance), exactly])
        bars.append(
            style(
                "█" * round(chance * _BAR),
                fg="cyan" if good is None else "green" if name in good else "red",
            )
        )
    print_columns(rows, bars)


def _print_sweep(sweep: Variations) -> None:
    outcomes, figures = sweep.outcomes, sweep.figures
    rows, refusals = [[*sweep.keys, *outcomes, *(f"mean {name}" for name in figures)]], [""]
    rows[0] += sweep.members
    for answer in sweep.answers:
        values, _, odds, refusal, _ = answer
        cells = [fixed_percent(odds.outcomes.get(name, Fraction(0))) for name in outcomes]
        cells += [f"{_mean(odds.figures.get(name, {})):.2f}" for name in figures]
        cells += map(fixed_percent, answer.alone.values())
        rows.append([*values, *("-" if refusal else cell for cell in cells)])
        refusals.append(printable(refusal or ""))
    print_columns(rows, refusals)
