"""The handout's parts: the game master's map and tables, and the players' map."""

import logging
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from fpdf import FPDF, FontFace
from PIL.Image import Image

from footpad.sim.minds.beat import Pose
from footpad.sim.queries.alarm import what_raises
from footpad.sim.setup.level import Level
from footpad.space.cells import FEET
from footpad.studies.handout import facts
from footpad.studies.handout.chart import Chart
from footpad.studies.handout.pen import Pen
from footpad.studies.handout.symbols import SYMBOLS
from footpad.text import how_many, printable

# In millimetres. A page is the overlap of A4 and Letter, so that it prints unscaled on either.
_PAGE, _MARGIN = (210, 279), 11
_KEY_HEIGHT, _KEY_SYMBOL, _AXIS, _LARGEST_CELL = 17, 4, 6, 25.4
_ROUNDS_ACROSS, _FEW_SENTRIES = 10, 7
_LONGEST_TEXT = 300
_ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
_LIGHT = {"dark": "Dark, away from the lamps", "dim": "Dim, away from the lamps", "bright": "Brightly lit"}


def handout(level: Level, picture: Image | None) -> tuple[bytes, list[str]]:
    """The PDF, and notes on what could not be printed."""
    pages = _Pages(level, picture)
    pages.map(secrets=True)
    if level.sentries:
        pages.sentries()
    if level.ladder.rungs or level.locks:
        pages.alarm_and_locks()
    pages.map(secrets=False)
    return pages.finish()


class _Pages:
    def __init__(self, level: Level, picture: Image | None) -> None:
        self._level, self._picture = level, picture
        self._pdf = pdf = FPDF(format=_PAGE)
        self._unprintable = set[str]()
        pdf.alias_nb_pages("")  # Or a name with {nb} in it would get the number of pages.
        pdf.set_margin(_MARGIN)
        pdf.set_title(printable(level.name))
        pdf.set_creator("Footpad")
        pdf.set_image_filter("DCTDecode")
        for style, name in (("", "DejaVuSans.ttf"), ("B", "DejaVuSans-Bold.ttf")):
            pdf.add_font("text", style, _fonts() / name)
        pdf.set_font("text")
        self._glyphs = set.intersection(*(set(font.cmap) for font in pdf.fonts.values()))  # type: ignore[union-attr]

    def finish(self) -> tuple[bytes, list[str]]:
        logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # It lists each table that it drops.
        lost = " ".join(sorted(self._unprintable)[:20])
        return bytes(self._pdf.output()), [f"The font lacks {lost}, so each is printed as ?."] * bool(lost)

    def map(self, *, secrets: bool) -> None:
        pdf, level, space = self._pdf, self._level, self._level.space
        pdf.add_page("landscape" if space.width > 1.1 * space.height else "portrait")
        self._heading(level.name, 15)
        whose = "The game master's map" if secrets else "The players' map"
        self._paragraph(f"{whose}. A square is {FEET} feet. {_LIGHT[space.ambient]}.")
        if secrets and level.about:
            self._paragraph(level.about)
        top = pdf.y + _AXIS
        room = pdf.epw - _AXIS, pdf.h - _MARGIN - _KEY_HEIGHT - top
        size = min(room[0] / space.width, room[1] / space.height, _LARGEST_CELL)
        chart = Chart(Pen(pdf, (_MARGIN + _AXIS + (room[0] - size * space.width) / 2, top), size), level)
        with pdf.local_context():
            chart.draw(self._picture, secrets=secrets)
            self._key([name for name in SYMBOLS if name in chart.used], top + size * space.height + 4)

    def _key(self, names: Iterable[str], top: float) -> None:
        pdf, x, y = self._pdf, float(_MARGIN), top
        for name in names:
            pdf.set_font(style="", size=7.5)
            width = _KEY_SYMBOL + pdf.get_string_width(name) + 6
            if x + width > pdf.w - _MARGIN:
                x, y = _MARGIN, y + _KEY_SYMBOL + 1.2
            pdf.text(x + _KEY_SYMBOL + 1.8, y + 0.72 * _KEY_SYMBOL, name)
            SYMBOLS[name](Pen(pdf, (x, y), _KEY_SYMBOL))
            x += width

    def sentries(self) -> None:
        pdf, level = self._pdf, self._level
        pdf.add_page("portrait")
        self._heading(f"{level.name}: the sentries", 15)
        self._table(["", "Sentry", "Numbers", "Sees", "Notes"], facts.sentry_rows(level), (1, 5, 10, 5, 7))
        self._heading("What a sneak must roll", 11)
        for line in facts.rule_summary(level):
            self._paragraph(line)
        self._paragraph(
            "Each chance is that of going unnoticed at a first check, with nothing done beforehand, against "
            "a calm sentry. There is no roll for someone in its view who is beside it, or in bright light "
            "with no cover: they are seen."
        )
        if triggers := facts.triggers(level):
            heads = ["Against", "Sneak", *(facts.CHECKS[trigger] for trigger in triggers)]
            self._table(heads, facts.check_rows(level), (4, 3, *[16 / len(triggers)] * len(triggers)))
        self._rounds()

    def alarm_and_locks(self) -> None:
        level = self._level
        self._pdf.add_page("portrait")
        self._heading(f"{level.name}: the alarm and the locks", 15)
        self._paragraph(f"A round is {how_many(level.rules.world.round, 'tick')}.")
        if level.ladder.rungs:
            self._paragraph(f"The alarm never falls. It rises for: {what_raises(level.ladder) or 'nothing'}.")
            self._table(["Rung", "Name", "What happens"], facts.rung_rows(level), (1, 3, 10))
        if level.locks:
            self._table(["Lock", "Who has its key", "To force it"], facts.lock_rows(level), (1, 3, 10))

    def _rounds(self) -> None:
        level, rounds = self._level, facts.rounds(self._level)
        self._heading("Where they stand and look as each round begins", 11)
        self._paragraph(
            "The square is across, then down. This holds until a sentry is disturbed."
            + " Those with no fixed route may go elsewhere: this is one way that it can go."
            * (not level.is_on_routes)
        )
        for first in range(0, len(rounds), _ROUNDS_ACROSS):
            block = rounds[first : first + _ROUNDS_ACROSS]
            heads = ["Round", *(str(first + n + 1) for n in range(len(block)))]
            rows = (
                [f"No. {number}", *map(_standing, poses)]
                for number, poses in enumerate(zip(*block, strict=True), 1)
            )
            self._table(heads, rows, [1] * len(heads), len(heads) / (1 + _ROUNDS_ACROSS))

    def _heading(self, text: str, size: float) -> None:
        pdf = self._pdf
        if pdf.will_page_break(30):
            pdf.add_page(same=True)
        pdf.set_font(style="B", size=size)
        pdf.multi_cell(0, 0.5 * size, self._as_text(text, 120), new_x="LMARGIN", new_y="NEXT", align="L")

    def _paragraph(self, text: str) -> None:
        self._pdf.set_font(style="", size=8)
        self._pdf.multi_cell(0, 4, self._as_text(text), new_x="LMARGIN", new_y="NEXT", align="L")

    def _table(
        self, heads: Sequence[str], rows: Iterable[Sequence[str]], widths: Sequence[float], share: float = 1
    ) -> None:
        pdf = self._pdf
        pdf.ln(1)
        size = 8.5 if len(self._level.sentries) <= _FEW_SENTRIES else 7
        pdf.set_font(style="", size=size)
        pdf.set_draw_color(170)
        pdf.set_line_width(0.1)
        with pdf.table(
            [[self._as_text(cell) for cell in row] for row in (heads, *rows)],
            align="L",
            width=share * pdf.epw,
            col_widths=tuple(widths),
            text_align="L",
            v_align="T",
            line_height=0.45 * size,
            padding=(0.5, 0.8),
            borders_layout="HORIZONTAL_LINES",
            headings_style=FontFace(emphasis="B", fill_color=230),
        ):
            pass
        pdf.ln(3)

    def _as_text(self, text: str, most: int = _LONGEST_TEXT) -> str:
        text = " ".join(printable(text).split())
        text = text if len(text) <= most else text[: most - 1] + "…"
        self._unprintable |= (missing := {each for each in text if ord(each) not in self._glyphs})
        return text.translate(dict.fromkeys(map(ord, missing), "?"))


def _standing(pose: Pose | None) -> str:
    return f"{pose.at[0]},{pose.at[1]} {_ARROWS[pose.facing]}" if pose else "away"


def _fonts() -> Path:
    """DejaVu comes with matplotlib, and covers many scripts. Finding it this way spares importing that."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
