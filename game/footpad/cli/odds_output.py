"""Shows odds as a table with bars, as JSON or as CSV."""

import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from typer import secho, style

from footpad.formats.creature.estimate_notes import estimate_notes, estimates_json
from footpad.formats.options.settings import parse_value
from footpad.formats.ruleset.party_question import Party
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import SNEAK, Odds
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.text import printable, spreadsheet_cell

_BAR = 30
_MOST_BARS = 24
_LONGEST_FRACTION = 21


class Answer(NamedTuple):
    """The odds for one value of each varied key. They are empty if there is a refusal."""

    values: tuple[str, ...]
    situation: Situation
    odds: Odds
    refusal: str | None = None
    party: Party | None = None

    @property
    def alone(self) -> dict[str, Fraction]:
        """Each member's own chance of going unnoticed, if there is a party."""
        return self.party.alone() if self.party else {}


class Variations(NamedTuple):
    """A question and its answers: just one, unless some `keys` were varied."""

    rules: Ruleset
    action: str
    with_approach: bool
    keys: tuple[str, ...]
    answers: list[Answer]

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(name for answer in self.answers for name in answer.odds.outcomes))

    @property
    def figures(self) -> list[str]:
        return list(dict.fromkeys(name for answer in self.answers for name in answer.odds.figures))

    @property
    def creatures(self) -> list[Creature]:
        asked = (s for one in self.answers for s in (one.situation, *(one.party.checks if one.party else ())))
        return [each for situation in asked for each in (situation.attacker, situation.target)]

    @property
    def members(self) -> list[str]:
        """The headings of the members' own chances."""
        party = self.answers[0].party
        return [f"{name} alone" for name in party.names] if party else []

    @property
    def party_notes(self) -> list[str]:
        parties = [answer.party for answer in self.answers if answer.party]
        if any(party.assumed for party in parties):
            return [
                "The rules do not say how a party sneaks, so this uses `each`: everyone must pass. "
                "Choose with --set rules.world.party=half, or all, best or worst."
            ]
        ways = {party.rules.world.party for party in parties}
        if "unseen" in ways:
            return ["Under `unseen`, sentries ignore all but the first attacker."]
        return [f"The party rolls by `{ways.pop()}`."] if len(ways) == 1 else []

    @property
    def title(self) -> str:
        situation = self.answers[0].situation
        approach = "approach and " if self.with_approach and self.action != SNEAK else ""
        unarmed = self.action == SNEAK or self.rules.action(self.action).kind == "other"
        weapon = "" if unarmed else f" ({situation.weapon.name})"
        slots = " + ".join(dict.fromkeys([self.rules.stealth.name, self.rules.takedown.name]))
        others = party.names[1:] if (party := self.answers[0].party) else []
        company = f" with {', '.join(others)}" if others else ""
        first = party.names[0] if party else situation.attacker.name
        who = f"{first}{weapon}{company} against {situation.target.name}"
        return printable(f"{approach}{self.action}: {who}, under {slots}")


def percent(chance: Fraction) -> str:
    """To one decimal place, and never 0% or 100% unless it is."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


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
    """Bars for one answer, and a row each for several. Importing rich would add a third to the start-up."""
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
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    rows, bars = [[heading, "chance", "exactly"]], [""]
    for name, chance in chances.items():
        exactly = str(chance) if len(str(chance)) <= _LONGEST_FRACTION else "see --json"
        rows.append([name, percent(chance), exactly])
        bars.append(
            style(
                block * round(chance * _BAR),
                fg="cyan" if good is None else "green" if name in good else "red",
            )
        )
    _print_table(rows, bars)


def _print_sweep(sweep: Variations) -> None:
    outcomes, figures = sweep.outcomes, sweep.figures
    rows, refusals = [[*sweep.keys, *outcomes, *(f"mean {name}" for name in figures)]], [""]
    rows[0] += sweep.members
    for answer in sweep.answers:
        values, _, odds, refusal, _ = answer
        cells = [percent(odds.outcomes.get(name, Fraction(0))) for name in outcomes]
        cells += [f"{_mean(odds.figures.get(name, {})):.2f}" for name in figures]
        cells += map(percent, answer.alone.values())
        rows.append([*values, *("-" if refusal else cell for cell in cells)])
        refusals.append(printable(refusal or ""))
    _print_table(rows, refusals)


def _print_table(rows: list[list[str]], tails: list[str]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, tail in zip(rows, tails, strict=True):
        cells = printable("  ".join(map(str.rjust, row, widths)))
        secho(f"  {cells}  {tail}".rstrip())
