"""Finds a square grid among a picture's own lines.

A grid may be fainter than the art, but it runs the whole way across. So each strip of the picture has one
vote for each thin line that crosses it, however strong, and we look for evenly spaced columns of votes.
"""

from math import ceil, hypot, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from footpad.formats.files.framing import Grid

Floats = NDArray[np.float64]

_LONGEST = 4096  # pixels: a larger picture is looked at smaller
_STRIP = 16  # pixels, which is enough to average a dotted line into a solid one
_PLAIN = 3  # how far a line must stand out, of 255, for a whole vote
_SMALLEST_CELL = 10
_FEWEST_LINES = 4
_CANDIDATES = 40
_LEAST_VOTES = 0.06  # the share of the strips that see a line, beyond those that see one anywhere
_LEAST_CERTAINTY = 6  # in standard errors, which chance does not reach in the spacings that are tried
_WEAKER = 0.6  # lines with less than this share of the others' votes are paving, not grid


class _Comb(NamedTuple):
    """Evenly spaced lines along one axis."""

    start: float
    votes: Floats
    """For each line."""
    certainty: float


def find_grid(image: Image.Image) -> Grid | None:
    """The grid that is drawn on a picture, or None if it shows none."""
    shrink = ceil(max(image.size) / _LONGEST)
    if min(image.size) <= _SMALLEST_CELL * _FEWEST_LINES * shrink:
        return None
    grey = _grey(image).reduce(shrink).convert("F")
    strips = np.asarray(grey.reduce((1, _STRIP))), np.asarray(grey.reduce((_STRIP, 1))).T
    # The ripples of JPEG are evenly spaced too, but they are as often light as dark, and so cancel.
    dark = [_votes(each) - _votes(-each) for each in strips]
    found = [(*best, axes) for axes in (dark, [-votes for votes in dark]) if (best := _best_spacing(axes))]
    if not found:
        return None
    _, spacing, axes = max(found, key=lambda each: each[0])
    spacing, (x, y) = _fitted(axes, _without_paving(axes, spacing))
    return _tidied(Grid(spacing * shrink, (x * shrink, y * shrink)), image.size, 1.5 * shrink)


def _grey(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image.convert("L")
    # Lines of any colour on a clear background show against mid grey.
    return Image.composite(image.convert("L"), Image.new("L", image.size, 128), image.getchannel("A"))


def _votes(strips: NDArray[np.float32]) -> Floats:
    """For each column, the share of the strips in which it is darker than both its sides, less the usual."""
    depth = np.zeros(strips.shape)
    for gap in (2, 4, 8):
        wide = np.pad(strips, ((0, 0), (gap, gap)), "edge")
        depth = np.maximum(depth, np.minimum(wide[:, : -2 * gap], wide[:, 2 * gap :]) - strips)
    # Only the bottom of a dip votes, so that a thick line counts no more than a thin one.
    wide = np.pad(strips, ((0, 0), (1, 1)), "edge")
    is_bottom = strips <= np.minimum(wide[:, :-2], wide[:, 2:])
    wide = np.pad(np.minimum(depth / _PLAIN, 1) * is_bottom, ((0, 0), (1, 1)))
    votes = (np.maximum(wide[:, :-2], wide[:, 2:]) * 0.7).clip(wide[:, 1:-1]).mean(axis=0)
    return np.asarray(votes - np.median(votes))


def _comb(votes: Floats, spacing: float) -> _Comb:
    """The best of all the combs with this spacing."""
    starts = np.arange(0, spacing, 0.5)
    places = starts[:, None] + spacing * np.arange(ceil(len(votes) / spacing))
    seen = np.interp(places, np.arange(len(votes)), votes, right=0)
    best = int(seen.sum(axis=1).argmax())
    teeth = seen[best][places[best] < len(votes)]
    # Leaving out the best line keeps one long wall from passing for a grid.
    total = teeth.sum() - teeth.max()
    noise = 1.5 * np.median(abs(votes)) + 0.01
    return _Comb(float(starts[best]), teeth, float(total / np.sqrt(len(teeth)) / noise))


def _likely_spacings(axes: list[Floats]) -> list[float]:
    """Spacings at which the votes repeat. From one try to the next, the far line moves half a pixel."""
    shortest, longest = sorted(map(len, axes))
    widest = shortest / _FEWEST_LINES
    spacings = np.geomspace(_SMALLEST_CELL, widest, ceil(2 * longest * log(widest / _SMALLEST_CELL)) + 3)
    echo = np.fft.irfft(sum(abs(np.fft.rfft(votes - votes.mean(), 2 * longest)) ** 2 for votes in axes))
    score = np.zeros(len(spacings))
    for times in range(1, longest // _SMALLEST_CELL):
        lags = times * spacings[: np.searchsorted(spacings, longest / times)]
        score[: len(lags)] += np.interp(lags, np.arange(longest), echo[:longest])
    score *= np.sqrt(spacings)
    peaks = np.flatnonzero((score >= np.roll(score, 1)) & (score >= np.roll(score, -1)))
    return list(spacings[peaks[np.argsort(-score[peaks])[:_CANDIDATES]]])


def _best_spacing(axes: list[Floats]) -> tuple[float, float] | None:
    """The certainty and spacing of the likeliest grid. It must show both across and down."""
    found = []
    for spacing in _likely_spacings(axes):
        combs = [_comb(votes, spacing) for votes in axes]
        certainty = float(hypot(*(comb.certainty for comb in combs)))
        shows = all(np.median(c.votes) >= _LEAST_VOTES / 2 and c.votes.mean() >= _LEAST_VOTES for c in combs)
        if (
            shows
            and certainty >= _LEAST_CERTAINTY
            and min(c.certainty for c in combs) >= _LEAST_CERTAINTY / 2
        ):
            found.append((certainty, spacing))
    return max(found, default=None)


def _without_paving(axes: list[Floats], spacing: float) -> float:
    """Floors are often paved two or three stones to a cell. Those lines stop where the floor does."""
    combs = [_comb(votes, spacing) for votes in axes]
    for stones in (2, 3):
        if min(len(comb.votes) for comb in combs) >= stones * (_FEWEST_LINES - 1):
            shares = (sorted(comb.votes[n::stones].mean() for n in range(stones)) for comb in combs)
            if all(each[-2] < _WEAKER * each[-1] for each in shares):
                return _without_paving(axes, spacing * stones)
    return spacing


def _fitted(axes: list[Floats], spacing: float) -> tuple[float, tuple[float, float]]:
    """Fit one spacing and two offsets to the middles of the lines, by least squares."""
    rows, middles = [], []
    for axis, votes in enumerate(axes):
        comb = _comb(votes, spacing)
        for number in np.flatnonzero(comb.votes >= np.median(comb.votes)):
            near = round(comb.start + number * spacing) + np.arange(-4, 5)
            near = near[(near >= 0) & (near < len(votes))]
            rows.append((number, axis == 0, axis == 1))
            middles.append(np.average(near + 0.5, weights=votes[near].clip(1e-6) ** 2))
    spacing, x, y = np.linalg.lstsq(np.array(rows, float), np.array(middles))[0].tolist()
    return spacing, (x, y)


def _tidied(grid: Grid, pixels: tuple[int, int], slack: float) -> Grid:
    """Prefer a whole number of pixels or cells, and no offset, where the lines fit those as well."""
    longest = max(pixels)
    neat = round(grid.size), longest / round(longest / grid.size)
    size = next((each for each in neat if abs(each / grid.size - 1) * longest <= slack), grid.size)
    # The middle of the picture keeps its place, as that is where the fit is best.
    starts = (
        start + (grid.size - size) * side / size / 2 for start, side in zip(grid.offset, pixels, strict=True)
    )
    x, y = (0 if min(start % size, -start % size) <= slack else round(start % size, 1) for start in starts)
    return Grid(round(size, 6), (x, y))
