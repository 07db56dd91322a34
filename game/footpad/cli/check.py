"""`footpad check`: validates any file of ours, telling its kind from what it holds."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument

from footpad.cli import common
from footpad.cli.monsters_or_map import names_monsters
from footpad.errors import FootpadError, unknown
from footpad.formats.creature.creatures import load_creature, shipped_creatures, split_monster_name
from footpad.formats.creature.estimate_notes import estimate_notes, estimates_json
from footpad.formats.creature.estimates import source_section
from footpad.formats.files.shipped import find_file, shipped_files
from footpad.formats.files.toml_file import read_toml
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.creature import Creature
from footpad.rules.core.family import shipped_families
from footpad.rules.core.registry import SHIPPED
from footpad.rules.core.ruleset import Ruleset
from footpad.text import how_many, printable

Report = dict[str, Any]
"""At least a `name` and `notes` for people."""

_SECTIONS = tuple(family.section for family in shipped_families())
_COSTS = {
    "sneak-attack": "Sneak Attack costs level {}",
    "critical-hit": "Critical Hit costs level {}",
    "critical-immunity": "immunity to critical hits costs {} white stones",
}


def _creature(name: str, overrides: Overrides) -> Report:
    from footpad.rules.systems.marvel.sneak_attack import SneakAttack

    creature, rules = load_creature(name), load_ruleset(overrides=overrides)
    if overrides.rules or overrides.stealth or overrides.takedown:
        rules.require(creature)
    pricer = rules.resolvers().get(SneakAttack.name)
    costs = (
        (pricer if isinstance(pricer, SneakAttack) else SneakAttack()).costs(creature)
        if creature.murpg
        else {}
    )
    notes = [_sections(creature), *(_COSTS[what].format(cost) for what, cost in costs.items())]
    return {"name": creature.name, "notes": notes, "costs": costs} | _estimated([creature])


def _sections(creature: Creature) -> str:
    if (source := source_section(creature)) is None:
        return f"has no {' or '.join(f'[{name}]' for name in _SECTIONS)}, so not every ruleset can use it"
    guessed = " and ".join(f"[{name}]" for name in _SECTIONS if creature.has_estimates(name))
    origin = "" if creature.has_estimates(source) else f" from [{source}]"
    return f"suits every ruleset, with {guessed} estimated{origin}" if guessed else "suits every ruleset"


def _estimated(creatures: list[Creature]) -> Report:
    found = {name: [each.name for each in creatures if each.has_estimates(name)] for name in _SECTIONS}
    return {"estimated": {name: who for name, who in found.items() if who}} if any(found.values()) else {}


def _monsters(name: str, overrides: Overrides) -> Report:
    from footpad.formats.creature.monsters import load_monster, load_monsters

    file, pick = split_monster_name(name) or (name, None)
    monsters = [load_monster(Path(file), pick)] if pick else load_monsters(Path(file))
    notes = [f"{each.creature.name} leaves out {', '.join(each.left_out) or 'nothing'}" for each in monsters]
    return {
        "name": monsters[0].creature.name if len(monsters) == 1 else f"{len(monsters)} monsters",
        "notes": [*notes, *dict.fromkeys(_sections(each.creature) for each in monsters)],
    } | _estimated([each.creature for each in monsters])


def _ruleset(name: str, overrides: Overrides) -> Report:
    rules = load_ruleset(name, Overrides(None, overrides.stealth, overrides.takedown, overrides.settings))
    actions = ", ".join(action.name for action in rules.actions)
    if rules.defined:
        from footpad.formats.ruleset.trial import try_scripts

        try_scripts(rules, load_creature("thief"), load_creature("guard"))
    return {
        "name": rules.name,
        "notes": [
            f"{rules.stealth.name} with {rules.takedown.name}",
            f"actions: {actions}",
            *_oversights(name, rules),
        ],
    }


def _oversights(name: str, rules: Ruleset) -> Iterator[str]:
    """What is allowed in a rule file, but is seldom meant."""
    for key, table in read_toml(find_file("ruleset", name, None)).table.get("define", {}).items():
        if key not in (rules.stealth.name, rules.takedown.name):
            slot = "takedown" if "hit_points" in table else "stealth"
            yield f'[define.{key}] is not in use. To use it, put {slot} = "{key}" at the top of the file.'
    for action in (action for each in rules.defined for action in each.actions if not action.good):
        yield f"{action.name} lists no `good` outcomes, so it always counts as a failure."


def _level(name: str, overrides: Overrides) -> Report:
    from footpad.formats.importers.by_suffix import is_importable
    from footpad.formats.level.levels import load_level
    from footpad.sim.queries.roll_call import unseen_notes

    # Another program's map has no start or exit until it is given them.
    level = load_level(name, overrides, playable=not is_importable(Path(name)))
    level.check_cast()
    cast = level.rules, level.survey.creatures
    notes = [*level.notes, *_stray_keys([p.text for p in level.prompts]), *estimate_notes(*cast)]
    notes += unseen_notes(level)
    return {"name": level.name, "notes": notes} | estimates_json(*cast)


def _stray_keys(prompts: list[str]) -> list[str]:
    """Notes on each `{word}` in the prompts that names no action, and so will not become a key."""
    names = [name for text in prompts for name in re.findall(r"\{([\w-]+)\}", text)]
    if not names:
        return []
    from footpad.ui.kit.keys import BINDINGS

    return [
        f"a prompt will show its braces: {unknown('action', n, BINDINGS)}" for n in names if n not in BINDINGS
    ]


def _replay(name: str, overrides: Overrides) -> Report:
    from footpad.formats.replays import load_replay
    from footpad.sim.replay.playback import play_back

    playback = play_back(load_replay(Path(name)))
    last, divergence = playback.games[-1], playback.divergence
    verdict = divergence.message if divergence else "the rules still give what was recorded"
    notes = [f"{last.result} after {how_many(last.ticks, 'tick')}", verdict]
    return {"name": last.level.name, "notes": notes, "diverges": divergence is not None}


def _experiment(name: str, overrides: Overrides) -> Report:
    from footpad.formats.experiments import load_experiment

    plan = load_experiment(name)
    runs = len(plan.levels) * len(plan.contenders) * len(plan.counts) * len(plan.seeds)
    return {"name": plan.name, "notes": [f"{runs:,} runs"]}


def _kept(name: str, overrides: Overrides) -> Report:
    from footpad.ui.saved.progress import Progress
    from footpad.ui.saved.settings import UserSettings

    file = read_toml(Path(name))
    if "won" in file.table:
        file.validate(Progress)
    else:
        file.validate(UserSettings)
    return {"name": Path(name).stem, "notes": []}


class Kind(NamedTuple):
    """A kind of file: the top-level keys that give it away, and what checks it."""

    keys: frozenset[str]
    check: Callable[[str, Overrides], Report]


KINDS = {
    "level": Kind(
        frozenset({"map", "sentry", "lamp", "wall", "ally", "cast", "light", "player", "rules"}), _level
    ),
    "creature": Kind(
        frozenset({*_SECTIONS, "house", "senses", "weapon", "size", "mind", "traits", "look", "token"}),
        _creature,
    ),
    "ruleset": Kind(frozenset({"extends", "stealth", "takedown", "world", "define", *SHIPPED}), _ruleset),
    "experiment": Kind(frozenset({"levels", "brains", "sentries", "seeds", "chases"}), _experiment),
    "monsters": Kind(frozenset(), _monsters),
    "replay": Kind(frozenset({"recording", "moves", "seed", "level"}), _replay),
    "settings": Kind(frozenset({"text_scale", "full_screen", "mute", "show_rolls", "keys"}), _kept),
    "progress": Kind(frozenset({"won"}), _kept),
}


def _kind(name: str) -> str:
    if name.lower() in shipped_creatures():
        return "creature"
    if name.lower() in shipped_rulesets():
        return "ruleset"
    if name.lower() in shipped_files("experiment"):
        return "experiment"
    if names_monsters(name):
        return "monsters"
    if Path(name).suffix.lower() == ".replay":
        return "replay"
    if Path(name).suffix.lower() != ".toml":
        return "level"
    keys = read_toml(Path(name)).table.keys()
    kind = max(KINDS, key=lambda each: len(KINDS[each].keys & keys))
    if not KINDS[kind].keys & keys:
        raise FootpadError(
            f"{name}: cannot tell what this is. A level has a map, a creature a section such as [srd5], "
            "and a ruleset extends another or names its resolvers."
        )
    return kind


def command(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Levels, maps, creatures, monsters or rulesets.")
    ],
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugins: common.PluginOption = None,
    walls: common.WallsOption = None,
    json: common.JsonOption = False,
) -> None:
    """Check files for mistakes, and show what a creature's modifiers cost."""
    overrides = common.overrides(rules, stealth, takedown, settings, plugins, walls=walls)
    reports, faults = [], []
    for name in files:
        try:
            kind = _kind(name)
            reports.append({"file": name, "kind": kind} | KINDS[kind].check(name, overrides))
        except FootpadError as error:
            faults.append(str(error) if Path(name).name in str(error) else f"{name}: {error}")
    if not json:
        for report in reports:
            notes = "".join(f"\n  {note}" for note in report["notes"])
            print(printable(f"{report['file']}: ok, {report['kind']}: {report['name']}{notes}"))
    if faults:
        raise FootpadError("\n".join(faults))
    if json:
        common.print_json({"files": reports})
