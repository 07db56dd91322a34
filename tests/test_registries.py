"""Resolvers, brains and bots are all found by name in the same way."""

import subprocess
import sys

import pytest

from footpad import FootpadError
from footpad.bots.bot import BOTS
from footpad.plugin import Bot, Brain, StealthResolver
from footpad.rules.core.registration import RESOLVERS
from footpad.sim.minds.brain import BRAINS

KINDS = [(RESOLVERS, StealthResolver), (BRAINS, Brain), (BOTS, Bot)]


@pytest.fixture(autouse=True)
def forget():
    yield
    for registry, _ in KINDS:
        registry.classes.pop("homemade", None)


def define(base, name, label="Homemade"):
    return type(base)(label, (base,), {"name": name, "__module__": "notebook"})


@pytest.mark.parametrize(("registry", "base"), KINDS)
def test_a_cell_that_is_run_again_replaces_its_class(registry, base):
    define(base, "homemade")
    assert define(base, "homemade") is registry.find(" HomeMade ")
    with pytest.raises(FootpadError, match="Did you mean 'homemade'"):
        registry.find("homemad")


@pytest.mark.parametrize(("registry", "base"), KINDS[1:])
def test_a_brain_or_bot_may_have_capitals(registry, base):
    assert define(base, "HomeMade") is registry.find("homemade")


@pytest.mark.parametrize(
    ("base", "name"), [(StealthResolver, "stones"), (StealthResolver, "world"), (Bot, "Rusher")]
)
def test_a_reserved_name_is_refused(base, name):
    with pytest.raises(FootpadError, match="is taken"):
        define(base, name)


def test_two_resolvers_may_not_share_a_name():
    define(StealthResolver, "homemade")
    with pytest.raises(FootpadError, match="is taken"):
        define(StealthResolver, "homemade", "Other")


def test_a_brain_may_stand_in_for_a_shipped_one_that_is_imported_later():
    script = """
from footpad.plugin import Guard
class Mine(Guard):
    name = "staleness"
from footpad.brains.registry import brain_kinds
assert brain_kinds()["stalker"] and brain_kinds()["staleness"] is Mine
"""
    subprocess.run([sys.executable, "-c", script], check=True)
