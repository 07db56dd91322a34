"""Creatures, and the marks over them."""

from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from footpad.sim.game import Game
from footpad.sim.queries.remembered import sentry_gauges
from footpad.sim.state.actor import Actor, SentryActor
from footpad.space.cells import Light
from footpad.ui.board.camera import Camera
from footpad.ui.board.motion import Placement
from footpad.ui.board.shapes import pointer, tag
from footpad.ui.board.sprites import BULK, WHITE, halo, look_of, sprite, stamp
from footpad.ui.kit import theme

_IN_LIGHT: dict[Light, theme.Colour] = {"dark": (160, 176, 216), "dim": (205, 205, 220), "bright": WHITE}
_MOOD_MARKS = {"suspicious": "?", "searching": "??", "hunting": "!"}
_ROOM_FOR_A_WORD = 40
"""In a narrower cell, the words under a waiting column would run together. A grey ring says as much."""


def type_size(camera: Camera) -> int:
    return min(18, max(11, round(camera.size * 0.33)))


def draw_figure(
    surface: Surface, camera: Camera, game: Game, body: Actor, place: Placement, fallen: float = 1
) -> None:
    """Draw one creature. For one that is down, `fallen` is the progress of its fall, from 0 to 1."""
    creature, centre, size = game.creature(body), camera.middle(place.at), max(10, camera.size)
    bulk, degrees, tint = size * BULK[creature.size], round(place.angle / 7.5) * 15 // 2 % 360, WHITE
    if body.down:
        fallen = round(fallen * 10) / 10  # few enough pictures to keep
        if body.dead:
            stamp(surface, halo(round(size * 1.5 * fallen), (130, 10, 20), 255), centre)
        hidden = isinstance(body, SentryActor) and body.stashed
        grey, swell = round(255 - 120 * fallen), 1 + fallen * (0.8 - 0.9 * fallen)
        bulk, degrees = bulk * (0.5 if hidden else swell), degrees + round(110 * fallen)
        lying = sprite(look_of(creature), round(bulk), degrees, (grey, grey, min(255, grey + 15)))
        stamp(surface, lying, centre)
        return
    stamp(surface, halo(round(bulk * 1.2), (0, 0, 6), 190), (centre[0] + size // 14, centre[1] + size // 10))
    ring = theme.MOODS[body.mood] if isinstance(body, SentryActor) else theme.TEAL
    if body.is_member:
        light = game.surroundings().light(body.at)
        tint, bulk = _IN_LIGHT[light], bulk * (0.82 if body.stance == "crouch" else 1)
        leads, ring = body is game.state.player, theme.MUTED if body.controller == "hold" else ring
        if light != "dark":
            stamp(surface, halo(size * 2, (255, 236, 190), 230 if light == "bright" else 90), centre)
        pygame.draw.aacircle(
            surface,
            ring,
            centre,
            size * 0.54,
            max(2, size // (12 if game.state.allies else 18)) if leads else 1,
        )
    elif isinstance(body, SentryActor) and game.level.sentries[body.id - 1].lantern:
        hand = centre + pygame.Vector2(size * 0.42, 0).rotate(place.angle - 50)
        stamp(surface, sprite("lamp", round(size * 0.7)), (hand.x, hand.y))
    else:
        pygame.draw.aacircle(surface, ring, centre, size * 0.5, 1)
    pointer(surface, ring, centre, place.angle, size * 0.54, size * 0.72)
    stamp(surface, sprite(look_of(creature), round(bulk), degrees, tint), centre)


def draw_marks(
    surface: Surface, camera: Camera, game: Game, body: Actor, place: Placement, words: Mapping[int, str]
) -> None:
    """Draw a creature's mood above it, and its wounds, conditions and the rules' state word below."""
    (x, y), size, type_ = camera.middle(place.at), camera.size, type_size(camera)
    below = y + round(size * 0.55)
    if body.wounds and not body.down:
        left, full = game.hit_points(body)
        bar = Rect(x - size * 0.4, below, size * 0.8, max(3, size // 10))
        surface.fill(theme.NIGHT, bar.inflate(2, 2))
        surface.fill(theme.chance_colour(left / full), bar.move_to(width=max(1, bar.width * left // full)))
        below = bar.bottom + 2
    labels = [*body.conditions, *["bleeding"] * body.bleeding]
    if body.task.readied:
        labels.append("ready")
    elif body.is_member and body.controller == "hold" and not body.down and size >= _ROOM_FOR_A_WORD:
        labels.append("waits")
    if "captured" in labels:
        labels = ["captured"]
    if body.inventory.pocket if isinstance(body, SentryActor) else body.down and body.inventory.loot:
        carried = sprite("key", max(14, size * 2 // 3)) if body.inventory.pocket == "key" else None
        stamp(surface, carried or sprite("loot", max(8, size // 2)), (x - size * 0.42, y - size * 0.42))
    if isinstance(body, SentryActor):
        badge = x + round(size * 0.3), y - round(size * 0.62)
        if game.state.player.at in ((body.at[0], body.at[1] - 1), (body.at[0] + 1, body.at[1] - 1)):
            badge = x + round(size * 0.45), y + round(size * 0.3)  # above, it would hide the player
        if body.asleep or "unconscious" in body.conditions:
            stamp(surface, tag("zz", type_, theme.SOUND), badge)
            labels = [label for label in labels if label != "unconscious"]  # it would hide who stands by
        elif body.able and body.mood in _MOOD_MARKS:
            stamp(surface, tag(_MOOD_MARKS[body.mood], type_ + 3, theme.NIGHT, theme.MOODS[body.mood]), badge)
        if (gauges := sentry_gauges(game, body)) and size >= 12:
            image = tag(", ".join(gauge.text for gauge in gauges), type_ - 1, theme.NIGHT, theme.MIND)
            raised = round(size * (0.95 if body.mood in _MOOD_MARKS or body.asleep else 0.6))
            surface.blit(image, image.get_rect(midbottom=(x, y - raised)))
        if word := words.get(body.id):
            labels.append(word)
        if body.stashed or game.state.player.hands.hostage == body.id:
            labels = ["hidden" if body.stashed else "hostage"]
    if labels and size >= 16:
        image = tag(", ".join(dict.fromkeys(labels)), type_ - 1, theme.TEXT)
        surface.blit(image, image.get_rect(midtop=(x, below)))
