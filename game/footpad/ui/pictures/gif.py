"""Encodes a GIF a frame at a time. Pillow's own `save` holds every frame in memory until the last."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

COLOURS = 255
"""The most in a palette. The index that is left over marks a pixel that has not changed."""

_KEEP = 1  # GIF's code for leaving a frame on show under the next
_TRAILER = b";"


def encode(frames: Iterable[tuple[Image.Image, int]], palette: Image.Image) -> Iterator[bytes]:
    """The pieces of a looping GIF. Each frame comes with the milliseconds that it stays."""
    shown = None
    for picture, milliseconds in frames:
        indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
        pixels = np.asarray(indexed)
        if shown is None:
            indexed.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (COLOURS + 1), b"\0"))
            yield from GifImagePlugin.getheader(indexed, info={"loop": 0})[0]
            patch, corner = indexed, (0, 0)
        else:
            patch, corner = _change(shown, pixels)
        yield from GifImagePlugin.getdata(
            patch, corner, duration=milliseconds, disposal=_KEEP, transparency=COLOURS
        )
        shown = pixels
    yield _TRAILER


def _change(before: np.ndarray, after: np.ndarray) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, and its corner."""
    changed = before != after
    left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    box = np.s_[top:bottom, left:right]
    return Image.fromarray(np.where(changed[box], after[box], np.uint8(COLOURS))), (left, top)
