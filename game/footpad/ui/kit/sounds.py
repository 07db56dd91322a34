"""Quiet sounds, made from sines and noise. With no audio device there is silence."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from footpad.sim import events as ev

_RATE = 22_050


class _Note(NamedTuple):
    hertz: float
    seconds: float
    volume: float
    start: float = 0
    slide: float = 1
    """Its last pitch, as a share of its first."""
    grit: float = 0
    """How much of it is noise."""


def _tune(pitches: Iterable[float], gap: float, volume: float = 0.1) -> list[_Note]:
    return [_Note(hertz, 0.35, volume, n * gap) for n, hertz in enumerate(pitches)]


SOUNDS: dict[str, list[_Note]] = {
    "step": [_Note(110, 0.07, 0.06, slide=0.7, grit=0.5)],
    "door": [_Note(170, 0.2, 0.07, slide=1.5, grit=0.3), _Note(80, 0.1, 0.12, 0.16, grit=0.4)],
    "stone": [_Note(900, 0.05, 0.09, start, grit=0.6) for start in (0.2, 0.3, 0.36)],
    "lamp": [_Note(400, 0.25, 0.08, grit=1)],
    "dice": [_Note(1300 + 900 * start, 0.03, 0.07, start, grit=0.5) for start in (0, 0.07, 0.16, 0.27)],
    "blow": [_Note(150, 0.14, 0.16, slide=0.5, grit=0.4)],
    "fall": [_Note(95, 0.3, 0.2, 0.25, slide=0.5, grit=0.3)],
    "bell": [_Note(hertz, 1.2, 0.06) for hertz in (620, 1245, 1710)],
    "suspicion": [_Note(330, 0.3, 0.09, slide=1.35)],
    "alarm": [_Note(hertz, 0.4, 0.08) for hertz in (587, 831)],
    "rising": [_Note(294, 0.5, 0.1, start, slide=2) for start in (0.15, 0.55, 0.95)],
    "lock": [_Note(hertz, 0.09, 0.11, start, grit=0.45) for hertz, start in ((700, 0), (520, 0.09))],
    "snap": [_Note(1500, 0.06, 0.1, 0.18, slide=0.5, grit=0.5), _Note(130, 0.2, 0.14, 0.2, grit=0.4)],
    "loot": _tune((1319, 1760, 2093), 0.06, 0.06),
    "prompt": _tune((659, 880), 0.09, 0.05),
    "win": _tune((392, 494, 587, 784), 0.11),
    "loss": _tune((311, 262, 196), 0.18),
}


def samples(name: str) -> NDArray[np.int16]:
    notes = SOUNDS[name]
    mix = np.zeros(round(max(note.start + note.seconds for note in notes) * _RATE) + 2)
    for note in notes:
        share = np.linspace(0, 1, round(note.seconds * _RATE))
        tone = np.sin(2 * np.pi * np.cumsum(note.hertz * note.slide**share) / _RATE)
        noise = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(share)), np.ones(6) / 3, "same")
        swell = np.minimum(1, share * note.seconds / 0.004) * (1 - share) ** 3  # a sudden start would click
        first = round(note.start * _RATE)
        mix[first : first + len(share)] += note.volume * swell * (tone + (noise - tone) * note.grit)
    return (mix * 32_767).astype(np.int16)


def sound_of(event: ev.Event) -> str | None:
    """The name of an event's sound, if any. What the character would not know of makes no sound."""
    match event:
        case ev.Moved(who=0):
            return "step"
        case ev.WorkedDoor(who=0):
            return "door"
        case ev.WorkedLamp(who=0):
            return "lamp"
        case ev.Threw():
            return "stone"
        case ev.Rolled(who=0, roll=roll) if roll.faces:
            return "dice"
        case ev.Hurt():
            return "blow"
        case ev.Afflicted(condition="dead" | "unconscious"):
            return "fall"
        case ev.Sounded(sound="bell"):
            return "bell"
        case ev.Sounded(sound="lock"):
            return "lock"
        case ev.Forced(left=0):
            return "snap"
        case ev.AlarmRose():
            return "rising"
        case ev.Reacted(mood="suspicious"):
            return "suspicion"
        case ev.Spotted(who=0):
            return "alarm"
        case ev.Took():
            return "loot"
        case ev.Ended(result=result):
            return "win" if result == "escaped" else "loss"
    return None


class Speaker:
    """Plays sounds by name. It is silent until `open` has found an audio device."""

    def __init__(self) -> None:
        self.sounds: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        if sys.platform == "linux" and not any(Path("/dev/snd").glob("pcm*")):
            # With no card ALSA only prints warnings, but a sound server may still play elsewhere.
            os.environ.setdefault("SDL_AUDIODRIVER", "pulseaudio")
        try:
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        self.sounds = {name: pygame.mixer.Sound(buffer=samples(name).tobytes()) for name in SOUNDS}

    def play(self, names: Iterable[str | None]) -> None:
        for name in self.sounds.keys() & set(names):
            self.sounds[name].play()
