"""The keyboard's layout. A key's place is named by what it types on a US keyboard."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain
from string import ascii_lowercase

import pygame

# In the order of their USB codes, which SDL calls scancodes.
PLACES = dict(
    chain(
        enumerate(f"{ascii_lowercase}1234567890", pygame.KSCAN_A),
        enumerate("-=[]\\", pygame.KSCAN_MINUS),
        enumerate(";'`,./", pygame.KSCAN_SEMICOLON),
    )
)
DIGITS = frozenset("1234567890")
_SPARE = "-=[];'\\`,./" + ascii_lowercase
_LAST_ALPHABET = 0x1100
"""Keys type nothing from beyond Georgian, but by way of an input method."""


class Layout:
    def __init__(self, typed: Mapping[str, str]) -> None:
        """`typed` is what each place types with nothing held. A dead key, such as an accent, is left out."""
        self.typed = typed
        self.places = {character: place for place, character in reversed(list(typed.items()))}

    def label(self, place: str) -> str:
        """A digit is printed on its key even where it needs Shift."""
        typed = place if place in DIGITS else self.typed.get(place, place)
        return typed.upper() if len(typed.upper()) == 1 else typed

    def seat(self, characters: Iterable[str], taken: Collection[str]) -> dict[str, str]:
        """A place for each shortcut: the key that types it, or else its US place, or else any free one."""
        wanted = list(dict.fromkeys(characters))
        seats = {each: place for each in wanted if (place := self.places.get(each)) and place not in taken}
        used = {*taken, *seats.values()}
        free = [place for place in _SPARE if place in self.typed and place not in used]
        # Those that a US keyboard needs Shift for are only ever a second key, and can go without.
        homeless = [each for each in wanted if each not in seats and each in _SPARE]
        seats |= {each: each for each in homeless if each in free}
        spare = (place for place in free if place not in homeless)
        return seats | dict(zip((each for each in homeless if each not in seats), spare, strict=False))


US = Layout({place: place for place in PLACES.values()})


def current() -> Layout:
    return _from_sdl() if pygame.display.get_init() else US


def latin_key(event: pygame.Event) -> int:
    """A key's code, or that of its US place if it types a letter of another script."""
    place = PLACES.get(getattr(event, "scancode", 0))
    return ord(place) if place and 128 <= event.key < _LAST_ALPHABET else int(event.key)


def forget() -> None:
    """Call it when the user changes layout."""
    _from_sdl.cache_clear()


@cache
def _from_sdl() -> Layout:
    # pygame cannot say what a key types. But this wrapper, asked for a character, looks its scancode up.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    found = ((chr(code), scancodes[code]) for code in range(ord("!"), _LAST_ALPHABET))
    typed = {PLACES[scancode]: character for character, scancode in found if scancode in PLACES}
    return Layout(typed) if typed else US
