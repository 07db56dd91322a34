"""The pages of the creature form: one for each family of rules, the weapons, and the rest."""

from collections.abc import Callable, Mapping

import pygame
from pygame import Rect

from footpad.editing.creature_draft import CreatureDraft, families
from footpad.rules.core.family import Family
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.traits import CREATURE_TRAITS, WEAPON_TRAITS
from footpad.ui.editor.cast.fields import Fields
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui

WEAPONS, OTHER = "Weapons", "Other"
_SENSES = {"darkvision": "Darkvision", "blindsight": "Blindsight"}
_WEAPON_COLUMNS = {
    "name": ("Name", 170),
    "damage": ("Damage dice", 100),
    "range": ("Range, in cells", 100),
    "stones": ("Stones", 70),
    "multiplier": ("Multiplier", 80),
}


def page_names() -> list[str]:
    first, *rest = (family.title for family in families())
    return [first, WEAPONS, *rest, OTHER]


def page_of(key: str) -> str | None:
    """The page that has a key's field. None for the name, which is above them all."""
    pages = {family.section: family.title for family in families()}
    return (pages | {"senses": page_names()[0], "weapon": WEAPONS, "house": OTHER}).get(key.partition(".")[0])


class Pages:
    """Draws a page from the top of an area. A new one is made for each frame."""

    def __init__(self, ui: Ui, draft: CreatureDraft, fields: Fields, rules: Ruleset) -> None:
        self._ui, self._draft, self._fields, self._rules = ui, draft, fields, rules

    def draw(self, page: str, area: Rect) -> int:
        """Returns the y below."""
        if page == WEAPONS:
            return self._weapons(area)
        left = area.move_to(width=area.width * 45 // 100)
        right = area.move_to(x=left.right + self._ui.px(22), width=area.width - left.width - self._ui.px(22))
        if family := next((each for each in families() if each.title == page), None):
            return max(self._section(family, left), self._traits(family.traits, right))
        listed = {name for family in families() for name in family.traits}
        others = {name: meaning for name, meaning in CREATURE_TRAITS.items() if name not in listed}
        others |= {name: f"With no range given, it has no limit. {others[name]}" for name in _SENSES}
        return max(self._stats(left), self._traits(others, right))

    def _command(self, change: Callable[..., object], *arguments: object) -> Callable[[], None]:
        def run() -> None:
            self._fields.focus(None)
            change(*arguments)

        return run

    def _note(self, text: str, area: Rect, y: int, colour: theme.Colour = theme.MUTED) -> int:
        return self._ui.paragraph(text, (area.x, y), area.width, colour, SMALL) + self._ui.px(6)

    def _numbers(self, labels: Mapping[str, str], area: Rect, y: int) -> int:
        """Two fields to a row, or one for a list of words."""
        ui, column = self._ui, 0
        half, step = area.width // 2 + ui.px(5), ui.px(30)
        for key, label in labels.items():
            wide = key.endswith("_options")
            if wide and column:
                y, column = y + step, 0
            row = Rect(area.x + column * half, y, area.width if wide else area.width - half, ui.px(26))
            indent = area.width - half - ui.px(66)
            ui.text(label, row.midleft, theme.MUTED, 13, anchor="midleft", width=indent - 2)
            self._fields.draw(ui, row.move_to(x=row.x + indent, width=row.width - indent), key, label, "none")
            y, column = (y + step, 0) if wide or column else (y, 1)
        return y + step * column + ui.px(6)

    def _section(self, family: Family, area: Rect) -> int:
        ui, draft, section = self._ui, self._draft, family.section
        labels = {f"{section}.{key}": label for key, label in family.labels.items()}
        y = self._numbers(labels, area, ui.heading("Numbers", area.topleft))
        if family.title == page_of("senses"):
            y = ui.heading("Senses, in cells", (area.x, y))
            y = self._numbers({f"senses.{key}": label for key, label in _SENSES.items()}, area, y)
            y = self._note("A cell is 5 feet, so 60 feet of darkvision is 12.", area, y)
        if draft.creature.has_estimates(section):
            text = "~ marks an estimate from another system's numbers. Type over it to make it your own."
            y = self._note(text, area, y, theme.GOLD)
        if draft.can_estimate(section):
            label = "Estimate afresh" if draft.creature.has_estimates(section) else "Replace with estimates"
            y = ui.buttons(area.move_to(y=y), [Button(label, self._command(draft.estimate, section))])
        return y

    def _stats(self, area: Rect) -> int:
        creature = self._draft.creature
        stats = self._rules.stats(creature)
        y = self._ui.heading("Numbers for house rules", area.topleft)
        for key in dict.fromkeys([*stats, *creature.house]):
            row, label = Rect(area.x, y, area.width, self._ui.px(26)), theme.title(key)
            field = row.move_to(width=self._ui.px(80)).move_to(right=row.right)
            self._ui.text(label, row.midleft, size=13, anchor="midleft", width=field.x - row.x)
            usual = "" if key not in stats else "~ " * stats[key].estimated + str(stats[key].value)
            self._fields.draw(self._ui, field, f"house.{key}", label, usual)
            y = self._note(stats[key].about if key in stats else "", area, row.bottom)
        empty = "Left empty, a number is what the rule file gives it."
        return self._note(empty if stats else f"The level's rules, {self._rules.name}, read none.", area, y)

    def _tick(self, rect: Rect, key: str, trait: str, width: int) -> None:
        ui, on = self._ui, self._draft.has(key, trait)
        if ui.hovering(rect):
            ui.box(rect, theme.CARD, radius=4)
        box = Rect(rect.x + ui.px(3), rect.y + ui.px(4), ui.px(15), ui.px(15))
        ui.box(box, theme.TEAL if on else theme.NIGHT, theme.TEAL if on else theme.FAINT, 3)
        if on:
            mark = [
                (box.x + x * box.width, box.y + y * box.height)
                for x, y in ((0.2, 0.5), (0.4, 0.7), (0.75, 0.25))
            ]
            pygame.draw.lines(ui.surface, theme.NIGHT, False, mark, max(2, ui.px(2)))
        at, label = (box.right + ui.px(6), box.centery), theme.title(trait)
        ui.text(label, at, size=13, bold=on, anchor="midleft", width=width - ui.px(24))
        ui.spot(rect, label, self._command(self._draft.toggle, key, trait))

    def _traits(self, traits: Mapping[str, str], area: Rect) -> int:
        ui, indent = self._ui, self._ui.px(154)
        y = ui.heading("Traits", area.topleft)
        for trait, meaning in traits.items():
            lines = len(ui.lines(meaning, area.width - indent, SMALL))
            row = Rect(area.x, y, area.width, lines * ui.line_height(SMALL) + ui.px(6))
            self._tick(row, "traits", trait, indent)
            ui.paragraph(meaning, (area.x + indent, y + ui.px(3)), area.width - indent, theme.MUTED, SMALL)
            y = row.bottom
        return y

    def _weapons(self, area: Rect) -> int:
        ui, draft, x, y = self._ui, self._draft, area.x, area.y
        columns = {}
        for key, (label, width) in _WEAPON_COLUMNS.items():
            columns[key] = Rect(x, 0, ui.px(width), ui.px(26))
            y, x = ui.heading(label, (x, area.y)), x + ui.px(width + 8)
        meaning = "An action uses the first weapon that suits it. The damage bonus is added to the dice."
        for number in range(1, len(draft.creature.weapons) + 1):
            for key, rect in columns.items():
                label = f"Weapon {number}, {_WEAPON_COLUMNS[key][0].lower()}"
                self._fields.draw(ui, rect.move_to(y=y), f"weapon.{number}.{key}", label)
            buttons = [Button("Remove", self._command(draft.remove_weapon, number))]
            buttons += [Button("Put first", self._command(draft.put_first, number))] * (number > 1)
            ui.buttons(Rect(x, y - 1, area.right - x, 0), buttons)
            tick = Rect(area.x, y + ui.px(29), 0, ui.px(23))
            for trait, about in WEAPON_TRAITS.items():
                tick.width = ui.width(theme.title(trait), 13, True) + ui.px(36)
                if tick.right > area.right:
                    tick.topleft = area.x, tick.bottom
                self._tick(tick.copy(), f"weapon.{number}.traits", trait, tick.width)
                meaning = f"{theme.title(trait)}: {about}" if ui.hovering(tick) else meaning
                tick.x = tick.right
            y = tick.bottom + ui.px(10)
        y = ui.buttons(area.move_to(y=y), [Button("Add a weapon", self._command(draft.add_weapon))])
        return self._note(meaning, area, y + ui.px(6))
