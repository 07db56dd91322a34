"""`footpad generate`: writes a fresh level that is proved solvable."""

from pathlib import Path
from typing import Annotated

from typer import Option

from footpad.cli import common
from footpad.text import printable


def command(
    output: Annotated[Path, Option("--output", "-o", help="The level file to write.")],
    seed: Annotated[int, Option(help="The same seed gives the same level.")] = 0,
    size: Annotated[str, Option(help="small, medium or large.")] = "small",
    difficulty: Annotated[int, Option(help="From 1 to 5.")] = 2,
    rules: Annotated[str, Option(help="The shipped ruleset to prove it under.")] = "silent-takedown",
    force: Annotated[bool, Option("--force", help="Replace the file if there is one.")] = False,
    as_json: common.JsonOption = False,
) -> None:
    """Make a fresh compound with patrols, proved to have a ghost route."""
    from footpad.errors import FootpadError, unknown
    from footpad.formats.files.disk import save_atomically
    from footpad.formats.files.inputs import check_outputs
    from footpad.formats.level.conversion import check_replaceable
    from footpad.formats.ruleset.rulesets import shipped_rulesets
    from footpad.generate.generator import generate

    if rules.lower() not in shipped_rulesets():
        raise FootpadError(unknown("shipped ruleset", rules, shipped_rulesets()))
    check_outputs(output)
    made = generate(seed, size, difficulty, rules.lower())
    check_outputs(output)  # The rules and creatures have been read, now.
    if not force:
        check_replaceable(output, made.level.source)
    save_atomically(output, made.level.source)
    proof = made.proof
    if as_json:
        common.print_json(
            {"file": str(output), "chance": str(proof.chance), "moves": proof.words, "ticks": proof.ticks}
        )
    else:
        print(
            printable(
                f"{output}: its quickest ghost route takes {proof.ticks} ticks, at {float(proof.chance):.0%}."
            )
        )
