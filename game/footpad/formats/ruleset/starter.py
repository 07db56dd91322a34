"""Starts a designer's own rule file from another, comments and all."""

import re
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_text, save_atomically
from footpad.formats.files.inputs import check_outputs
from footpad.formats.files.paths import path_from
from footpad.formats.files.shipped import find_file, shipped_files
from footpad.formats.files.toml_file import parse_toml
from footpad.formats.files.toml_text import value_toml
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.parameters import parameter_fields

DEFAULT_MODEL = "alert-clock"


def start_ruleset(path: Path, model: str = DEFAULT_MODEL) -> None:
    """Write a new file. A model that defines no resolver is extended, with its parameters listed."""
    source, rules = find_file("ruleset", model, None), load_ruleset(model)
    if path.suffix.lower() != ".toml":
        raise FootpadError(f"{path}: a ruleset's name must end in .toml.")
    check_outputs(path)
    if path.exists():
        raise FootpadError(f"{path}: there is such a file already. Choose another name.")
    text = read_text(source)
    table = parse_toml(text, str(source)).table
    if "define" in table:
        text = re.sub(r"""(?im)^\s*name\s*=\s*["'].*\n""", "", text, count=1) if "name" in table else text
        if isinstance(parent := table.get("extends"), str):
            moved = value_toml(_reference(parent, source.parent, path))
            text = re.sub(
                r"""(?im)^(\s*extends\s*=\s*)("[^"]*"|'[^']*')""", lambda m: m[1] + moved, text, count=1
            )
    else:
        lines = ["format = 1", f"extends = {value_toml(_reference(model, Path(), path))}"]
        for each in rules.in_slots:
            lines += ["", f"[{each.name}]"]
            for key, value in each.model_dump(mode="json", exclude_none=True).items():
                meaning = parameter_fields(type(each))[key].description or ""
                lines.append(
                    f"{key} = {value_toml(value)}  # {' '.join(meaning.split())}".removesuffix("  # ")
                )
        text = "\n".join(lines) + "\n"
    save_atomically(path, text)


def _reference(name: str, folder: Path, new: Path) -> str:
    """How the new file names a ruleset that goes by `name` from `folder`."""
    if name.strip().lower() in shipped_files("ruleset"):
        return name.strip().lower()
    return path_from(new.parent, find_file("ruleset", name, folder).resolve())
