"""Drops the key repeats that only a slow frame caused."""

from collections.abc import Iterator, Sequence

import pygame


class HeldKeys:
    """pygame repeats a key on a timer until it sees the release, which it cannot while a frame is slow.

    So one tap that opens a large map would also answer whatever the next screen asks.
    """

    def __init__(self) -> None:
        self._down: set[int] = set()

    def meant(self, events: Sequence[pygame.Event]) -> Iterator[pygame.Event]:
        """A frame's events, without the repeats of any key that has already been let go."""
        released = {event.key for event in events if event.type == pygame.KEYUP}
        for event in events:
            if event.type == pygame.KEYUP:
                self._down.discard(event.key)
            elif event.type == pygame.KEYDOWN:
                if event.key in self._down and event.key in released:
                    continue
                self._down.add(event.key)
            yield event
