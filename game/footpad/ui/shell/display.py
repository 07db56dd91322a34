"""Opens the system's window, or says that there is no display."""

import os
import sys

import pygame

from footpad.errors import FootpadError
from footpad.ui.board.sprites import sprite
from footpad.ui.kit.widgets import Pixel

SMALLEST = 1024, 640
USUAL = 1280, 720
_NO_DISPLAY = (
    "there is no display to open a window on. "
    "These work without one: odds, sight, path, run, solve, playtest, experiment, check, rules, "
    "render and import."
)


def fitted(size: Pixel, desktop: Pixel) -> Pixel:
    """No larger than the desktop, unless that is too small to play on."""
    return min(size[0], max(desktop[0], SMALLEST[0])), min(size[1], max(desktop[1], SMALLEST[1]))


def open_window(size: Pixel = USUAL) -> pygame.Window:
    if sys.platform == "linux" and not any(map(os.environ.get, ("WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"))):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # Wayland cannot be there, and would say so.
    try:
        pygame.display.init()
        # With no display, SDL quietly picks a driver that shows nothing.
        driver = pygame.display.get_driver()
        if driver not in ("offscreen", "dummy", "evdev"):
            size = fitted(size, pygame.display.get_desktop_sizes()[0])
        elif driver != os.environ.get("SDL_VIDEODRIVER"):
            raise FootpadError(_NO_DISPLAY)
        window = pygame.Window("Footpad", size, resizable=True)
    except pygame.error:
        raise FootpadError(_NO_DISPLAY) from None
    window.set_icon(sprite("thief", 64))
    window.minimum_size = SMALLEST
    pygame.key.set_repeat(260, 130)
    return window
