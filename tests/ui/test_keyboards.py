"""Key presses on other layouts. Each row is what its keys type, from the left."""

# ruff: noqa: RUF001 (the look-alike letters are the point)

import pygame
import pytest

from footpad.ui.kit import layout
from footpad.ui.kit.keys import BINDINGS, Keys, is_key, name_of_key

ROWS = {
    "us": ("`1234567890-=", "qwertyuiop[]", "asdfghjkl;'\\", "zxcvbnm,./"),
    "fr": ("²&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù*", "wxcvbn,;:!"),
    "de": ("^1234567890ß´", "qwertzuiopü+", "asdfghjklöä#", "yxcvbnm,.-"),
    "ru": ("ё1234567890-=", "йцукенгшщзхъ", "фывапролджэ\\", "ячсмитьбю."),
    "dvorak": ("`1234567890[]", "',.pyfgcrl/=", "aoeuidhtns-\\", ";qjkxbmwvz"),
}
DEAD = "^´"
STEPS = ("nw", "n", "ne", "w", "e", "sw", "s", "se")
IN_PLAY = [name for name, each in BINDINGS.items() if each.group or name in STEPS or "action-" in name]
IN_EDITOR = [name for name in BINDINGS if name.startswith("tool-") or name in ("undo", "redo", "save")]
SCANCODES = {place: code for code, place in layout.PLACES.items()}


@pytest.fixture
def keyboard(monkeypatch, window):
    def plug_in(name):
        pairs = zip("".join(ROWS["us"]), "".join(ROWS[name]), strict=True)
        typed = layout.Layout({place: each for place, each in pairs if each not in DEAD})
        monkeypatch.setattr(layout, "current", lambda: typed)

        def press(character, mod=0):
            code = SCANCODES[typed.places[character]]
            return pygame.Event(pygame.KEYDOWN, key=ord(character), scancode=code, mod=mod)

        return press

    return plug_in


@pytest.mark.parametrize(
    ("name", "pad"), [("us", "qweadzxc"), ("fr", "azeqdwxc"), ("de", "qweadyxc"), ("ru", "йцуфвячс")]
)
def test_steps_and_digits_go_by_place_and_are_labelled_by_the_layout(keyboard, name, pad):
    press, keys = keyboard(name), Keys()
    assert tuple(keys.action(press(each), IN_PLAY) for each in pad) == STEPS
    assert "".join(map(keys.label, STEPS)) == pad.upper()
    assert (keys.action(press(ROWS[name][0][5]), IN_PLAY), keys.label("action-5")) == ("action-5", "5")


@pytest.mark.parametrize(
    ("name", "character", "action"),
    [
        ("fr", "m", "danger"),
        ("fr", "$", "more"),
        ("de", "z", "party"),
        ("de", "+", "zoom-in"),
        ("ru", "р", "hint"),
    ],
)
def test_shortcuts_go_by_letter_or_else_by_place(keyboard, name, character, action):
    press, keys = keyboard(name), Keys()
    assert (keys.action(press(character), IN_PLAY), keys.label(action)) == (action, character.upper())


@pytest.mark.parametrize(("name", "undo", "save"), [("fr", "z", "s"), ("de", "z", "s"), ("ru", "я", "ы")])
@pytest.mark.parametrize("held", [pygame.KMOD_LCTRL, pygame.KMOD_LGUI])
def test_ctrl_or_cmd_shortcuts_keep_their_letters(keyboard, name, undo, save, held):
    press, keys = keyboard(name), Keys()
    assert [keys.action(press(each, held), IN_EDITOR) for each in (undo, save)] == ["undo", "save"]


@pytest.mark.parametrize("name", ROWS)
@pytest.mark.parametrize("scene", [IN_PLAY, IN_EDITOR], ids=["play", "editor"])
def test_every_action_is_reached_by_the_key_that_its_label_names(keyboard, name, scene):
    press, keys = keyboard(name), Keys()
    on_top = {layout.current().label(place): typed for place, typed in layout.current().typed.items()}
    for action in scene:
        label = keys.label(action)
        mod = pygame.KMOD_CTRL * ("Ctrl+" in label) | pygame.KMOD_SHIFT * ("Shift+" in label)
        if (key := label.removeprefix("Ctrl+").removeprefix("Shift+")) in on_top:
            assert keys.action(press(on_top[key], mod), scene) == action, label
        else:
            assert len(key) > 1 and not key.startswith("No "), action


def test_settings_from_before_keys_went_by_place_keep_their_meaning(keyboard):
    press, keys = keyboard("fr"), Keys({"nw": ["a"], "n": ["z", "up"], "w": ["q"], "sw": ["w"]})
    assert tuple(keys.action(press(each), IN_PLAY) for each in "azeqdwxc") == STEPS


@pytest.mark.parametrize(("name", "old", "new"), [("ru", "м", "р"), ("fr", "v", "q"), ("us", "v", "h")])
def test_rebinding_swaps_two_keys_and_can_be_stored(keyboard, name, old, new):
    press, keys = keyboard(name), Keys()
    other = keys.action(press(new), IN_PLAY)
    assert other in keys.rebind("crouch", name_of_key(press(new)))
    assert all(is_key(key) for each in keys.changes.values() for key in each)
    again = Keys(keys.changes)
    assert [again.action(press(each), IN_PLAY) for each in (new, old)] == ["crouch", other]


def test_the_layout_is_read_from_sdl(window):
    layout.forget()
    assert layout.current() is not layout.US and layout.current().typed == layout.US.typed
