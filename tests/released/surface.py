"""What programs can lean on: public names, their arguments, the commands' flags and their JSON keys.

`python tests/released/surface.py` prints it, which is how a release's `surface.txt` is made.
"""

import contextlib
import dataclasses
import inspect
import io
import json
from importlib import import_module

import typer

from footpad.cli.app import COMMANDS, build, main

QUESTIONS = (
    "odds knockout --rules sentry-removal --attacker thief --target veteran",
    "odds takedown --vary target.srd5.ac=10..11",
    "rules",
    "sight gatehouse 2,2",
    "path gatehouse 1,1 2,2",
    "run barracks --moves e,_e_takedown_drag_crouch_w_sw_hide_run_throw:e_e_e_e_e_e_wait_wait_wait_wait",
    "solve barracks",
    "solve 05-bodies",
    "check gatehouse",
    "playtest barracks --runs 2 --jobs 1 --vary attacker.srd5.stealth=1,2",
)


def arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = place if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.name.lower()
        yield f"{name}({each.name}) {position}"  # One that was required may gain a default.
        if each.default is not each.empty:
            yield f"{name}({each.name}) {position} optional"


def members(name, kind):
    if hasattr(kind, "model_fields"):
        yield from (f"{name}.{field}" for field in kind.model_fields)
    elif dataclasses.is_dataclass(kind):
        yield from arguments(name, kind)
    for base in (base for base in kind.__mro__ if base.__module__.startswith("footpad")):
        for key, value in vars(base).items():
            if not key.startswith(("_", "model_")):
                yield f"{name}.{key}"
            if inspect.isfunction(value) and not key.startswith(("_", "model_")):
                yield from arguments(f"{name}.{key}", getattr(kind, key))


def names():
    for module in map(import_module, ("footpad", "footpad.plugin", "footpad.envs")):
        for key in module.__all__:
            name, value = f"{module.__name__}.{key}", getattr(module, key)
            yield name
            if inspect.isfunction(value):
                yield from arguments(name, value)
            elif inspect.isclass(value):
                yield from members(name, value)


def flags():
    commands = typer.main.get_command(build(["--help"])).commands
    return (
        f"footpad {name} {flag}" for name in COMMANDS for each in commands[name].params for flag in each.opts
    )


def keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, f"{path}[{each.get('type', '') if isinstance(each, dict) else ''}]")
    elif isinstance(value, dict):
        for key, each in value.items():
            if key.isidentifier():
                yield f"{path}.{key}"
                yield from keys(each, f"{path}.{key}")


def json_keys():
    for question in QUESTIONS:
        words, printed = [word.replace("_", " ") for word in question.split()], io.StringIO()
        with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
            main([*words, "--json"])
        if printed.getvalue():
            yield from keys(json.loads(printed.getvalue()), f"footpad {words[0]} --json ")


def surface():
    return {*names(), *flags(), *json_keys()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
