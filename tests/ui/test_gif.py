import weakref
from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from footpad.formats.level.levels import load_level
from footpad.sim.moves import Move
from footpad.ui.history.session import Session
from footpad.ui.kit.widgets import Ui
from footpad.ui.pictures import gif
from footpad.ui.pictures.film import Film, patrols
from scenes import game


def test_each_frame_decodes_to_what_was_drawn_and_stays_as_long():
    random = np.random.default_rng(0)
    inks = np.array([(n, 255 - n, 80) for n in range(0, 256, 32)], np.uint8)
    (palette := Image.new("P", (1, 1))).putpalette(inks.tobytes())
    first = random.integers(len(inks), size=(20, 30))
    second = first.copy()
    second[5:9, 11:30] = random.integers(len(inks), size=(4, 19))
    drawn = [(inks[cells], time) for cells, time in ((first, 600), (second, 50), (second, 20), (first, 70))]
    data = b"".join(gif.encode(((Image.fromarray(pixels), time) for pixels, time in drawn), palette))
    with Image.open(BytesIO(data)) as film:
        assert film.info["loop"] == 0
        for frame, (pixels, time) in zip(ImageSequence.Iterator(film), drawn, strict=True):
            assert (np.asarray(frame.convert("RGB")) == pixels).all() and frame.info["duration"] == time


def test_a_film_is_written_as_it_is_drawn_and_keeps_no_frames(monkeypatch):
    quantize, made = Image.Image.quantize, []

    def counted(*arguments, **options):
        made.append(weakref.ref(image := quantize(*arguments, **options)))
        return image

    pieces = Film(patrols(load_level("01-cones"), 0, 10), 200, 200).gif(0, 10, 10)
    monkeypatch.setattr(Image.Image, "quantize", counted)
    counts = [(len(made), sum(each() is not None for each in made)) for _ in pieces]
    assert {drawn for drawn, _ in counts} == set(range(1, 2 + 10 * 2))
    assert max(alive for _, alive in counts) <= 2


def test_a_caption_waits_for_the_die_to_land(monkeypatch):
    session, frames = Session(game("@.......1", {"facing": "w", "range": 7}, light="dim")), []
    session.play(Move("e"))
    roll, text = session.history[-1].rolls[0].roll, Ui.text
    monkeypatch.setattr(Ui, "text", lambda ui, line, *a, **k: frames[-1].add(line) or text(ui, line, *a, **k))
    draw = Film._draw
    monkeypatch.setattr(Film, "_draw", lambda film: frames.append(set()) or draw(film))
    list(Film([*session.history], 400).gif(0, session.game.ticks, 5))
    tumbling = [lines for lines in frames if roll.label in lines]
    assert tumbling and not any(roll.text in lines for lines in tumbling) and roll.text in frames[-1]
