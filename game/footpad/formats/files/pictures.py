"""Floor pictures, read within limits."""

import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from math import ceil, sqrt
from typing import TYPE_CHECKING

from footpad import limits
from footpad.errors import FootpadError

if TYPE_CHECKING:
    from PIL.Image import Image

# Larger pictures are shrunk for play: this is still 50 pixels a cell on a 100×100 map.
PLAY_PIXELS = 25_000_000

_LONGEST_WEBP = 16_000
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif", "BMP": ".bmp"}


@dataclass(frozen=True, slots=True)
class Picture:
    """An imported map's floor. `original` is its suffix and bytes, if they can be saved as they are."""

    load: "Callable[[], Image]"
    original: tuple[str, bytes] | None = None

    def as_file(self) -> tuple[str, bytes]:
        image = self.load()  # even for an original, so that a broken one is found now
        if self.original:
            return self.original
        buffer = BytesIO()
        image.save(buffer, "PNG")
        return ".png", buffer.getvalue()


def picture_of(data: bytes, what: str) -> Picture:
    """A picture file's bytes as a floor. Only its header is read now."""
    return Picture(partial(decode_for_play, data, what), (suffix_of(peek(data, what)), data))


def peek(data: bytes, what: str) -> "Image":
    """Read only the picture's header, and check its kind and size."""
    from PIL import Image

    too_big = f"{what} is past the limit of {limits.PICTURE_PIXELS // 10**6} megapixels. Export it smaller."
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, which is checked here, or of its tags
            image = Image.open(BytesIO(data), formats=list(_SUFFIXES))
    except Image.DecompressionBombError:
        raise FootpadError(too_big) from None
    except (OSError, ValueError):
        raise FootpadError(f"{what} is not a whole PNG, WebP or JPEG picture. Export it again.") from None
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise FootpadError(too_big)
    return image


def suffix_of(image: "Image") -> str:
    return _SUFFIXES.get(image.format or "", ".jpg")  # Pillow calls some JPEGs "MPO"


def decode(data: bytes, what: str) -> "Image":
    """The whole picture, as RGB or RGBA, and the way up that a viewer shows it."""
    from PIL.ImageOps import exif_transpose

    image = peek(data, what)
    try:
        image.load()
    except (OSError, ValueError, SyntaxError) as error:
        raise FootpadError(f"{what} is damaged or cut short ({error}). Export it again.") from None
    # Damage to a camera's tags does not spoil the picture.
    with warnings.catch_warnings(action="ignore"), suppress(struct.error, SyntaxError, TypeError, ValueError):
        exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converting would clip its greys to white.
        image = image.point(lambda grey: grey / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def decode_for_play(data: bytes, what: str) -> "Image":
    return for_play(decode(data, what))


def for_play(image: "Image") -> "Image":
    factor = ceil(sqrt(image.width * image.height / PLAY_PIXELS))
    if factor == 1:
        return image
    from PIL.Image import Resampling

    return image.resize((ceil(image.width / factor), ceil(image.height / factor)), Resampling.BOX)


def within(image: "Image", pixels: int) -> "Image":
    """The picture, shrunk if it has more pixels than this or a side too long for WebP."""
    share = min(sqrt(pixels / (image.width * image.height)), _LONGEST_WEBP / max(image.size))
    return image if share >= 1 else image.resize((ceil(image.width * share), ceil(image.height * share)))


def as_webp(image: "Image", quality: int = 85) -> bytes:
    image.save(file := BytesIO(), "WEBP", quality=quality, method=2)
    return file.getvalue()
