"""Saves imported monsters as creature files of their own."""

from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import save_creature, split_monster_name
from footpad.formats.creature.monsters import load_monster, load_monsters, slug
from footpad.formats.files.inputs import check_outputs


def import_monsters(source: Path, output: Path) -> list[str]:
    """Write one monster to a `.toml` file, or each of them into a folder. Returns lines to show."""
    file, name = split_monster_name(str(source)) or (str(source), None)
    to_file = output.suffix.lower() == ".toml"
    monsters = [load_monster(Path(file), name)] if name else load_monsters(Path(file))
    if to_file and len(monsters) > 1:
        example = f"{file}#{slug(monsters[0].creature.name)}"
        raise FootpadError(
            f"{file} holds {len(monsters)} monsters. Give -o a folder, or name one: {example}."
        )
    paths = [output if to_file else output / f"{slug(each.creature.name)}.toml" for each in monsters]
    if to_file:
        check_outputs(output)
    else:
        if len(set(paths)) < len(paths):
            raise FootpadError(f"{file}: two monsters have the same name. Rename one of them.")
        if taken := next((path for path in paths if path.exists()), None):
            raise FootpadError(f"{taken} is there already. Move it, or choose another folder.")
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FootpadError(f"{output}: cannot be made a folder: {error.strerror}.") from None
    lines = []
    for monster, path in zip(monsters, paths, strict=True):
        save_creature(monster.creature, path)
        left_out = f" Left out: {', '.join(monster.left_out)}." if monster.left_out else ""
        lines.append(f"{monster.creature.name} is in {path}.{left_out}")
    return lines
