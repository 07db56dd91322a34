"""`footpad odds`: the exact odds of one action, with no map."""

import atexit
import gc
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from footpad.cli import common
from footpad.cli.odds_answers import Answer, Variations
from footpad.cli.odds_output import as_json, print_csv, print_for_people
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import load_creature
from footpad.formats.options.settings import MOST_SWEEP_VALUES, parse_settings, parse_sweep
from footpad.formats.ruleset.party_question import pose_party
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.odds import SNEAK, Odds, odds

_CREATURE = "A shipped creature, a creature file, or monsters.json#name."


def command(
    action: Annotated[
        str, Argument(metavar="ACTION", help="sneak, or an action that `footpad rules` lists.")
    ],
    attacker: Annotated[
        list[str] | None, Option(help=f"{_CREATURE} Repeat it for a party.", show_default="commoner")
    ] = None,
    target: Annotated[str, Option(help=_CREATURE)] = "commoner",
    weapon: Annotated[
        str | None, Option(help="One of the attacker's weapons. Otherwise the first that suits.")
    ] = None,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugins: common.PluginOption = None,
    with_approach: Annotated[
        bool, Option("--with-approach", help="Include the sneak check before it.")
    ] = False,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="Sweep a --set key over 5..40, 5..40:5 or a,b,c."),
    ] = None,
    chart: Annotated[Path | None, Option(metavar="FILE.png", help="Also draw the odds in a picture.")] = None,
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    json: common.JsonOption = False,
) -> None:
    """Show the exact odds of a sneak or an attack."""
    atexit.register(gc.freeze)  # Python's last collection of garbage is a fair part of so short a run.
    if csv and json:
        raise FootpadError("choose one of --csv and --json.")
    base = load_ruleset(overrides=common.overrides(rules, stealth, takedown, settings, plugins))
    attackers = [load_creature(name) for name in attacker or ["commoner"]]
    sentry, action = load_creature(target), action.strip().lower()
    common.check_png(chart)
    sweeps = [parse_sweep(text) for text in vary or ()]
    keys = tuple(key for key, _ in sweeps)
    if len(set(keys)) < len(keys):
        raise FootpadError("--vary names one key twice. List all its values in one, as KEY=a,b,c.")
    if prod(len(values) for _, values in sweeps) > MOST_SWEEP_VALUES:
        raise FootpadError(f"--vary: past the limit of {MOST_SWEEP_VALUES:,} combinations.")

    def answer(values: tuple[str, ...]) -> Answer:
        varied = [f"{key}={value}" for key, value in zip(keys, values, strict=True)]
        changes = parse_settings(varied).rules
        ruleset = base.changed(settings=changes) if changes else base
        given = parse_settings([*(settings or ()), *varied])
        situation = pose(ruleset, action, attackers[0], sentry, weapon, given)
        party = (
            pose_party(ruleset, action, attackers, sentry, given, with_approach) if attackers[1:] else None
        )
        # In a sweep an impossible row is an answer, and need not stop the others.
        asked = replace(situation, sneaked=True) if with_approach else situation
        if keys and action != SNEAK and (refusal := ruleset.refusal(action, asked)):
            return Answer(values, situation, Odds({}, {}), refusal, party)
        if party:
            return Answer(values, situation, party.odds(action, situation), party=party)
        return Answer(values, situation, odds(ruleset, action, situation, with_approach=with_approach))

    answers = [answer(values) for values in product(*(values for _, values in sweeps))]
    if all(each.refusal for each in answers):
        raise FootpadError(f"{action} is not possible: {answers[0].refusal}.")
    sweep = Variations(base, action, with_approach, keys, answers)
    if chart:
        from footpad.cli.odds_chart import save_chart  # matplotlib is slow to import

        save_chart(sweep, chart)
    if json:
        common.print_json(as_json(sweep))
    elif csv:
        print_csv(sweep)
    else:
        print_for_people(sweep)
