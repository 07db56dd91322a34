"""`footpad rules`: the rulesets, and each resolver's actions and parameters."""

import json as json_module
from inspect import getdoc
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from footpad.cli import common
from footpad.errors import FootpadError, unknown
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.defined import Defined
from footpad.rules.core.parameters import Parameters, parameter_fields
from footpad.rules.core.registry import resolver_class, resolver_names
from footpad.rules.core.resolver import Resolver, StealthResolver, TakedownResolver
from footpad.rules.core.validation import validate
from footpad.text import printable


def command(
    name: Annotated[
        str | None,
        Argument(metavar="[RESOLVER]", help="Show only this resolver, `world`, or a ruleset file."),
    ] = None,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugins: common.PluginOption = None,
    json: common.JsonOption = False,
    new: Annotated[
        Path | None, Option("--new", metavar="FILE.toml", help="Start a rule file of your own.")
    ] = None,
    model: Annotated[
        str | None, Option("--from", help="The ruleset that --new starts from. By default, alert-clock.")
    ] = None,
) -> None:
    """List the resolvers, their actions and their parameters, marking published values and rulings."""
    if new or model:
        common.overrides(None, None, None, None, plugins)
        _start(new, model, json)
        return
    if name and name.lower().endswith(".toml") and not rules:
        name, rules = None, name
    ruleset = load_ruleset(overrides=common.overrides(rules, stealth, takedown, settings, plugins))
    held: dict[str, Parameters] = {**ruleset.resolvers(), "world": ruleset.world}
    names = list(dict.fromkeys([*resolver_names(), *held]))
    if name is not None:
        if name.lower() not in names:
            raise FootpadError(unknown("resolver", name, names))
        names = [name.lower()]
    elif rules or stealth or takedown:
        names = list(held)
    described = {each: describe(held.get(each) or validate(resolver_class(each), {})) for each in names}
    shipped = {each: load_ruleset(each) for each in shipped_rulesets()}
    pairs = {
        key: {"stealth": each.stealth.name, "takedown": each.takedown.name} for key, each in shipped.items()
    }
    if json:
        common.print_json({"rulesets": pairs, "resolvers": described})
    else:
        _print({} if name or rules or stealth or takedown else pairs, described)


def _start(path: Path | None, model: str | None, json: bool) -> None:
    from footpad.formats.ruleset.starter import DEFAULT_MODEL, start_ruleset

    if path is None:
        raise FootpadError("--from needs --new, as in: footpad rules --new mine.toml --from alert-clock")
    start_ruleset(path, model or DEFAULT_MODEL)
    if json:
        common.print_json({"file": str(path)})
    else:
        print(printable(f"Wrote {path}. Edit it, and try it with: footpad play long-gallery --rules {path}"))


def describe(parameters: Parameters) -> dict[str, Any]:
    """A resolver's summary, slots, actions and parameters; or the same for the world's numbers."""
    kind, values = type(parameters), parameters.model_dump(mode="json")
    held = dict(
        zip(parameter_fields(kind), (getattr(parameters, key) for key in kind.model_fields), strict=True)
    )
    slots = {"stealth": StealthResolver, "takedown": TakedownResolver}
    resolver = parameters if isinstance(parameters, Resolver) else None
    return {
        "summary": (getdoc(kind) or "").partition("\n")[0],
        "slots": [slot for slot, base in slots.items() if isinstance(parameters, base)],
        "section": resolver.section if resolver else None,
        "actions": {action.name: action.summary for action in resolver.actions} if resolver else {},
        "parameters": {
            key: {
                "value": values[key],
                "changed": held[key] != field.default,
                "origin": extra.get("origin") if isinstance(extra := field.json_schema_extra, dict) else None,
                "meaning": field.description or "",
            }
            for key, field in parameter_fields(kind).items()
        },
    } | ({"stats": _stats(resolver)} if isinstance(resolver, Defined) else {})


def _stats(resolver: Defined) -> dict[str, dict[str, object]]:
    tables = {
        key: each if isinstance(each, dict) else {"value": each}
        for key, each in resolver.table.get("stats", {}).items()
    }
    return {key: {"default": each["value"], "meaning": each.get("about", "")} for key, each in tables.items()}


def _print(rulesets: dict[str, dict[str, str]], described: dict[str, dict[str, Any]]) -> None:
    from rich.table import Column, Table

    terminal = common.console()

    def show(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> None:
        table = Table(*(Column(each, no_wrap=each != headings[-1]) for each in headings), box=None)
        for row in rows:
            table.add_row(*map(printable, row))
        if rows:
            terminal.print(table, "")

    for name, about in described.items():
        slots = f" ({' or '.join(about['slots'])} slot)" if about["slots"] else ""
        section = f", reads [{about['section']}]" if about["section"] else ""
        terminal.print(printable(f"{name}{slots}{section}"), style="bold")
        terminal.print(printable(about["summary"]), "")
        show(("action", "what it does"), list(about["actions"].items()))
        rows: list[tuple[str, ...]] = [
            (
                key,
                json_module.dumps(each["value"]),
                "changed" if each["changed"] else each["origin"] or "",
                each["meaning"],
            )
            for key, each in about["parameters"].items()
        ]
        show(("parameter", "value", "origin", "meaning"), rows)
        stats = [(key, str(each["default"]), each["meaning"]) for key, each in about.get("stats", {}).items()]
        show(
            ("[house] key", "meaning", "if a creature has none"),
            [(key, why, value) for key, value, why in stats],
        )
    # Last, since the rest runs to many screens.
    show(("ruleset", "stealth", "takedown"), [(name, *slots.values()) for name, slots in rulesets.items()])
    if rulesets:
        terminal.print("To see only one: footpad rules --rules NAME")
