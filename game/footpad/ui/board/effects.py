"""What events leave on the board for a moment: noise rings, speech, stones in flight and outcomes."""

from collections.abc import Container, Iterable

import pygame
from pygame import Rect, Surface, Vector2

from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.ui.board.camera import Camera
from footpad.ui.board.figures import type_size
from footpad.ui.board.motion import Placements
from footpad.ui.board.shapes import tag
from footpad.ui.kit import theme

_SECONDS: dict[type[ev.Event], float] = {
    ev.Sounded: 0.7,
    ev.Threw: 0.25,
    ev.Said: 2.6,
    ev.Acted: 1.6,
    ev.Hurt: 1.6,
    ev.Checked: 1.1,
    ev.Took: 1.4,
    ev.Afflicted: 0.6,
}
_FELLING = ("dead", "unconscious")
_MOST = 40
_PAPER = (240, 236, 224)


class BoardEffects:
    def __init__(self) -> None:
        self._now = 0.0
        self._party: Container[int] = ()
        self._live: list[tuple[float, ev.Event]] = []

    def add(self, events: Iterable[ev.Event], party: Container[int]) -> None:
        self._party = party
        self._live = [*self._live, *((self._now, e) for e in events if type(e) in _SECONDS)][-_MOST:]

    def clear(self) -> None:
        self._live = []

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._live = [(born, e) for born, e in self._live if self._now - born < _SECONDS[type(e)]]

    @property
    def falling(self) -> dict[int, float]:
        """The actors who are falling down, by number, each with its progress from 0 to 1."""
        return {
            event.who: (self._now - born) / _SECONDS[ev.Afflicted]
            for born, event in self._live
            if isinstance(event, ev.Afflicted) and event.condition in _FELLING
        }

    def draw(self, surface: Surface, camera: Camera, places: Placements, unseen: Container[int] = ()) -> None:
        size, taken, speakers = type_size(camera), list[Rect](), set[int]()

        def put(image: Surface, at: tuple[float, float], lift: float) -> Rect:
            x, y = camera.middle(at)
            rect = image.get_rect(midbottom=(x, y - camera.size * lift))
            if camera.area.collidepoint(x, y):
                rect.clamp_ip(camera.area)
                while (other := rect.collidelist(taken)) >= 0:
                    rect.bottom = taken[other].top - 1
                while rect.top < camera.area.top or rect.collidelist(taken) >= 0:  # no room above: go below
                    rect.y += rect.height + 1
                taken.append(rect)
                surface.blit(image, rect)
            return rect

        for born, event in reversed(self._live):
            age = (self._now - born) / _SECONDS[type(event)]
            rise = 0.6 + 0.5 * age
            match event:
                case ev.Sounded(at=at, loudness=loudness):
                    for lag in (1, 0.75):
                        radius = loudness * camera.size * age**0.6 * lag
                        width = 1 + round(2 * (1 - age) * lag)
                        pygame.draw.circle(surface, theme.SOUND, camera.middle(at), radius, width)
                case ev.Threw(start=start, end=end):
                    stone = Vector2(camera.middle(start)).lerp(camera.middle(end), age)
                    pygame.draw.aacircle(surface, theme.TEXT, stone, camera.size / 9)
                case ev.Said(who=who, text=text) if (
                    who in places and who not in unseen and who not in speakers
                ):
                    speakers.add(who)
                    bubble = put(tag(text, size, theme.NIGHT, _PAPER), places[who].at, 1.1)
                    x, y = camera.middle(places[who].at)[0], bubble.bottom - 1
                    pygame.draw.polygon(surface, _PAPER, [(x - 8, y), (x + 1, y), (x - 3, y + 6)])
                case ev.Acted(who=who, at=at, outcome=outcome, good=good):
                    put(
                        tag(
                            theme.words(outcome),
                            size,
                            theme.GOOD if good == (who in self._party) else theme.BAD,
                        ),
                        at,
                        rise,
                    )
                case ev.Hurt(who=who, damage=damage) if who in places and who not in unseen:
                    put(tag(f"−{damage}", size + 2, theme.BAD), places[who].at, rise)
                case ev.Checked(who=who, at=at, outcome=outcome) if who in self._party:
                    put(tag(outcome, size, theme.GOOD if outcome == UNNOTICED else theme.BAD), at, rise)
                case ev.Afflicted(who=who, condition=condition) if (
                    condition in _FELLING and who in places and who not in unseen
                ):
                    _draw_blow(surface, Vector2(camera.middle(places[who].at)), camera.size, age, condition)
                case ev.Took(thing=thing, at=at):
                    put(tag(f"+ {thing}", size, theme.GOLD), at, rise)


def _draw_blow(surface: Surface, centre: Vector2, size: int, age: float, condition: str) -> None:
    """Sparks fly from any takedown, and a blade's streak crosses a kill."""
    for n in range(8):
        ray = Vector2(size, 0).rotate(45 * n + 20)
        near, far = 0.35 + 0.8 * age, 0.5 + 0.65 * age**0.5
        pygame.draw.line(surface, theme.GOLD, centre + ray * near, centre + ray * far, max(1, size // 16))
    if condition == "dead" and age < 0.6:
        along, across = Vector2(size, 0).rotate(-35), Vector2(0, size * 0.2 * (0.6 - age)).rotate(-35)
        tail, tip = centre - along * (1 - 2 * age), centre + along * min(1, 8 * age - 0.6)
        middle = tail.lerp(tip, 0.6)
        pygame.draw.polygon(surface, _PAPER, [tail, middle + across, tip, middle - across])
