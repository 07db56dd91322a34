"""Writes readable text to a terminal whose encoding lacks some of our characters."""

import codecs
import sys
from io import TextIOWrapper

_HANDLER = "footpad-plain"
_PLAIN = {"−": "-", "–": "-", "—": "-", "×": "x", "…": "...", "≥": ">=", "≤": "<=", "·": ".", "°": " deg"}
_PLAIN |= {"“": '"', "”": '"', "’": "'", "‹": "<", "›": ">", "█": "#", "\ufffd": "?"}


def spell_plainly() -> None:
    """From now on, standard output and error stand plain characters in for those they cannot encode."""
    codecs.register_error(_HANDLER, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from unicodedata import normalize

    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = normalize("NFKD", character).encode("ascii", "ignore")
    # A name in another script keeps its code points, so that two such names can still be told apart.
    spelt = unaccented or character.encode("ascii", "backslashreplace")
    return _PLAIN.get(character) or spelt.decode(), error.start + 1
