"""The resolvers in Footpad's own rule files, which any ruleset may name."""

import tomllib
from functools import cache
from importlib.resources import files

from footpad.rules.core.defined import Defined
from footpad.rules.scripts.resolvers import resolver_class


@cache
def shipped_class(name: str) -> type[Defined]:
    text = (files("footpad.assets") / "rulesets" / f"{name}.toml").read_text(encoding="utf-8")
    return resolver_class(name, tomllib.loads(text)["define"][name])
