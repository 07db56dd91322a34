"""The level menu."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from os.path import exists
from pathlib import Path

import pygame
from pygame import Rect

from footpad.formats.level.levels import find_level, load_level, shipped_levels
from footpad.formats.replays import is_replay
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.ui.board.sprites import halo, sprite, stamp
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.dialogs.generate_dialog import GenerateDialog
from footpad.ui.dialogs.help_dialog import HelpDialog
from footpad.ui.dialogs.open_dialog import ask_to_open
from footpad.ui.editor.picker import Picker, brains
from footpad.ui.editor.scene import edit
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Command, Scroll, Ui
from footpad.ui.menu_cards import LevelCard, draw_card, measure_row
from footpad.ui.panels.doorways import Doorway, draw_doorways
from footpad.ui.play.lessons import taught
from footpad.ui.play.result import Mission
from footpad.ui.play.scene import PlayScene, fresh_seed
from footpad.ui.play.watch import WatchScene
from footpad.ui.playback.replay_scene import open_replay
from footpad.ui.shell.shell import Scene, Shell

_GROUPS = ("campaign", "heists", "showcase", "systems")
_HEADINGS = {"systems": "other rule systems"}


class MenuScene(Scene):
    """With a `seed`, every level starts from it; otherwise each start has a new one."""

    def __init__(self, app: Shell, seed: int | None = None) -> None:
        super().__init__(app)
        paths = list(shipped_levels().values())
        top = min((path.parent for path in paths), key=lambda folder: len(folder.parts))
        self.cards = [LevelCard(path, "heists" if path.parent == top else path.parent.name) for path in paths]
        self.cards = [card for card in self.cards if card.group in _GROUPS]
        self.cards.sort(key=lambda card: (_GROUPS.index(card.group), card.path.stem != "gatehouse"))
        for number, card in enumerate(self.cards, 1):
            card.number = number
        self._seed, self._scroll, self._area = seed, Scroll(), Rect(0, 0, 0, 0)
        progress = app.progress.value
        self.chosen = next(
            (n for n, card in enumerate(self.cards) if not progress.has_won(card.path.stem)), 0
        )

    def commands(self) -> Mapping[str, Command]:
        return {
            "w": lambda: self._choose(self.chosen - 1),
            "e": lambda: self._choose(self.chosen + 1),
            "n": partial(self._change_row, -1),
            "s": partial(self._change_row, 1),
            "confirm": lambda: self.open(self.cards[self.chosen].path),
            "spectate": lambda: self.open(self.cards[self.chosen].path, spectate=True),
            "edit": lambda: edit(self.app),
            "open-file": partial(ask_to_open, self.app),
            "help": lambda: self.app.push(HelpDialog(self.app)),
            "generate": lambda: self.app.push(GenerateDialog(self.app, self._next_seed(), self.start)),
            "settings": self.app.open_settings,
            "quit": self.app.pop,
        }

    def welcome(self) -> None:
        """On the first launch ever, open the first level at once."""
        if not exists(self.app.progress.path):  # noqa: PTH110 (never raises)
            self.app.progress.change(lambda _: None)
            self.open(self.cards[0].path)

    def open(self, source: str | Path, spectate: bool = False) -> None:
        """Open a level or a replay. A map with no start can only be watched."""
        if is_replay(path := find_level(source)):
            open_replay(self.app, path)
            return
        level = load_level(source, self.app.overrides, playable=False)
        self.start(level, spectate or level.start is None, source)

    def start(self, level: Level, spectate: bool = False, source: str | Path | None = None) -> None:
        """Play or watch a level. A win is saved in the progress if `source` is one of the menu's levels."""
        if spectate:
            self.app.push(WatchScene(self.app, Game(level, self._next_seed(), intruder=False)))
            return
        scene, path = PlayScene(self.app, level, self._next_seed()), source and find_level(source)
        for number, card in enumerate(self.cards):
            if card.path == path:
                more = card.group == self.cards[(number + 1) % len(self.cards)].group == "campaign"
                onward = partial(self._go_on, number + 1) if more else None
                so_far = (each.level or load_level(each.path) for each in self.cards[: number + 1])
                controls = taught(so_far) if card.group == "campaign" else None
                scene.mission = Mission(card.path.stem, onward, controls)
                self._choose(number)
        self.app.push(scene)

    def _go_on(self, number: int) -> None:
        self.app.pop_to(self)
        self.open(self.cards[number].path)

    def _next_seed(self) -> int:
        return fresh_seed() if self._seed is None else self._seed

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and self._area.collidepoint(event.pos):
            under = (
                n for n, card in enumerate(self.cards) if card.rect and card.rect.collidepoint(event.pos)
            )
            self.chosen = next(under, self.chosen)

    def update(self, seconds: float) -> None:
        """One level is read each frame, so that the menu is there at once."""
        if card := next((card for card in self.cards if not card.picture and not card.trouble), None):
            card.load(self.app.overrides)

    def _choose(self, number: int) -> None:
        self.chosen = number % len(self.cards)
        if rect := self.cards[self.chosen].rect:
            self._scroll.reveal(self._area, rect.inflate(0, 70))
        if self.chosen == 0:  # or the keys could never bring back the row above it
            self._scroll.offset = 0

    def _change_row(self, way: int) -> None:
        if here := self.cards[self.chosen].rect:
            placed = ((card.rect, n) for n, card in enumerate(self.cards) if card.rect)
            beyond = [
                (abs(r.y - here.y), abs(r.x - here.x), n) for r, n in placed if (r.y - here.y) * way > 0
            ]
            self._choose(min(beyond)[2] if beyond else self.chosen)

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(theme.NIGHT)
        page = ui.surface.get_rect().inflate(-ui.px(72), 0)
        emblem = page.x + ui.px(30), ui.px(50)
        stamp(ui.surface, halo(ui.px(170), (255, 190, 110), 120), emblem)
        stamp(ui.surface, sprite("thief", ui.px(68), -20), emblem)
        name = ui.text("Footpad", (page.x + ui.px(80), ui.px(14)), theme.GOLD, 34, bold=True)
        motto = ui.text("Sneak past, and know the exact odds.", name.bottomleft, theme.MUTED)
        labels = {
            "confirm": "Play",
            "spectate": "Watch",
            "settings": "Settings",
            "help": "Help",
            "quit": "Quit",
        }
        buttons = [self.key_button(label, name) for name, label in labels.items()]
        width = min(ui.row_width(buttons), page.right - motto.right - ui.px(12))
        ui.buttons(Rect(page.right - width, ui.px(28), width, 0), buttons)
        self._area = Rect(page.x, ui.px(98), page.width, page.height - ui.px(106))
        with ui.scrolling(self._area, self._scroll) as top:
            y = draw_doorways(ui, self._area.move_to(y=top), self._doorways())
            self._scroll.height = self._draw_cards(ui, self._area.move_to(y=y + ui.px(14))) - top

    def _doorways(self) -> list[Doorway]:
        button, progress = self.key_button, self.app.progress.value
        lessons = [card.path for card in self.cards if card.group == "campaign"]
        lesson = next((path for path in lessons if not progress.has_won(path.stem)), lessons[0])
        showcase = next(n for n, card in enumerate(self.cards) if card.group == "showcase")
        return [
            Doorway(
                "Play a heist",
                "Learn one idea a level, then plan your own way in and out.",
                [
                    Button(f"Lesson {lessons.index(lesson) + 1}", partial(self.open, lesson)),
                    button("Generate", "generate"),
                ],
            ),
            Doorway(
                "Test your map",
                "Post guards on a battle map, and see the odds of getting past.",
                [Button("Open a map", self.commands()["open-file"]), button("Editor", "edit")],
            ),
            Doorway(
                "Show a rule",
                "Rewind, force the dice, and set two rulesets side by side.",
                [Button("Go to the showcase", partial(self._scroll_to, showcase))],
            ),
            Doorway(
                "Compare sentry AI",
                "Watch any brain patrol, or play against it and read its mind.",
                [Button("Pick a brain", self._pick_brain)],
            ),
        ]

    def _scroll_to(self, number: int) -> None:
        self.chosen = number
        if rect := self.cards[number].rect:
            self._scroll.offset += rect.top - self._area.top - self.app.ui.px(24)

    def _pick_brain(self) -> None:
        path = next(card.path for card in self.cards if card.group == "heists")

        def watch(level: Level) -> None:
            self.app.push(scene := WatchScene(self.app, Game(level, self._next_seed(), intruder=False)))
            scene.select_next()

        def offer(brain: str) -> None:
            level = load_level(path, replace(self.app.overrides, brain=brain.strip()))
            answers = [
                Button("Watch them patrol", partial(watch, level), "spectate"),
                Button("Play against them", partial(self.start, level), "confirm"),
            ]
            text = (
                "A search shows only once they have lost someone, so play to see one. Click a sentry to read "
                "its mind. To measure brains over many runs, use the command: footpad experiment"
            )
            dialog = Dialog(self.app, f"{level.name}, with the {brain.strip()} brain", text, answers)
            self.app.soon(partial(self.app.push, dialog))

        other = "A patrol and a search together, such as staleness+team."
        self.app.push(Picker(self.app, "Which brain?", brains(), "", other, offer))

    def _draw_cards(self, ui: Ui, area: Rect) -> int:
        y, gap, progress = area.y, ui.px(14), self.app.progress.value
        for group, members in groupby(enumerate(self.cards), key=lambda pair: pair[1].group):
            cards = list(members)
            columns = min(max(3, len(cards)), area.width // ui.px(220))
            width = (area.width + gap) // columns - gap
            won = sum(progress.has_won(card.path.stem) for _, card in cards)
            y = ui.heading(f"{_HEADINGS.get(group, group)} · {won} of {len(cards)} won", (area.x, y))
            for first in range(0, len(cards), columns):
                row = cards[first : first + columns]
                stars, height = measure_row(ui, [card for _, card in row], width)
                for column, (number, card) in enumerate(row):
                    card.rect = Rect(area.x + column * (width + gap), y, width, height)
                    if card.rect.colliderect(self._area):
                        draw_card(ui, card, card.rect, y + stars, progress, number == self.chosen)
                        ui.spot(card.rect, card.name, partial(self.open, card.path))
                y += height + gap
        return y - gap
