"""A window with no display, driven only by posted input events."""

import os
import time

import pygame
import pytest

from footpad.ui.app import App
from footpad.ui.menu import MenuScene

os.environ["SDL_VIDEODRIVER"] = "dummy"


class Shown(str):
    """Text on the screen. A line may break inside a long path, so `in` ignores spaces."""

    def __contains__(self, part):
        return part.replace(" ", "") in self.replace(" ", "")


class Window:
    def __init__(self):
        self.app = App()
        self.menu = MenuScene(self.app, seed=0)
        self.app.push(self.menu)
        pygame.event.clear()

    def start(self, level, spectate=False):
        self.app.pop_to(self.menu)
        self.menu.start(level, spectate)
        self.app.frame(0.05)
        return self.app.scene

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def key(self, name):
        last = name.removeprefix("ctrl+").removeprefix("shift+")
        held = name.removesuffix(last)
        mod = pygame.KMOD_SHIFT * ("shift" in held) | pygame.KMOD_CTRL * ("ctrl" in held)
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(last), mod=mod, unicode="")

    def press(self, actions):
        for action in actions.split():
            self.key(self.app.keys.bindings[action].keys[0])
        self.app.frame(0.05)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.press("confirm")

    def point(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.app.frame(0.05)

    def click(self, what):
        """A pixel, or a widget's label."""
        if isinstance(what, str):
            what = next(spot.rect.center for spot in self.app.ui.spots if spot.label == what)
        self.post(pygame.MOUSEBUTTONDOWN, pos=what, button=1)
        self.post(pygame.MOUSEBUTTONUP, pos=what, button=1)
        self.app.frame(0.05)

    def until(self, done):
        deadline = time.monotonic() + 15
        while not done():
            assert time.monotonic() < deadline, self.text
            self.app.frame(0.15)
            time.sleep(0.002)

    @property
    def text(self):
        return Shown(" ".join(text for text, _ in self.app.ui.texts))


@pytest.fixture
def window():
    window = Window()
    yield window
    window.app.pop_to(None)
    window.app.window.destroy()
