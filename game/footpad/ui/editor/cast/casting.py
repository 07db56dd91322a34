"""Opens the creature form on a level, and puts what is made in its cast."""

from collections.abc import Callable

from footpad.editing import cast_edits as cast
from footpad.editing.cast_edits import Reference
from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.creature import Creature
from footpad.ui.editor.cast.form import CreatureForm
from footpad.ui.shell.shell import Shell


def open_form(
    app: Shell,
    document: Document,
    creature: Creature,
    replacing: Reference | None = None,
    then: Callable[[Source, str], object] | None = None,
) -> None:
    """Make a member of the cast, or change one. `then` takes the level that has it, and its id."""

    def accept(made: Creature) -> None:
        if replacing is not None and made == creature:
            return
        source, folder = document.source, document.folder
        others = (each for key, each in cast.loaded(source, folder) if not cast.same(key, replacing))
        renamed = replacing is None or made.name != creature.name
        if renamed and made.name.casefold() in (each.name.casefold() for each in others):
            raise FootpadError(f"the level has a {made.name} already. Give this one another name.")
        source, name = cast.keep(source, made, folder, replacing)
        if then:
            then(source, name)
        else:
            document.apply(source)

    rules = load_ruleset(document.source.table.rules, document.overrides, document.folder)
    parts = len(cast.played_by(document.source, replacing))
    them = "both" if parts == 2 else f"all {parts}"
    note = f"This changes {them} of them in the level." if parts > 1 else "It is kept in the level."
    title = "New creature" if replacing is None else f"Edit {creature.name}"
    app.push(CreatureForm(app, title, creature, document, rules, accept, note))
