import pytest

from footpad.editing.level_source import Source
from footpad.editing.reframing import crop, regrid, resize
from footpad.errors import FootpadError

TOP = '''\
picture = "a.png"
crowd = [[0, 0], [3, 2]]  # the market
map = """
#.....
.@.c..
....>.
......
"""
'''
TABLES = (
    TOP
    + """
[[sentry]]  # Nib
route = [[2, 2], [0, 3], {at = [5, 3], wait = 2}]

[[lamp]]
at = [0, 1]

[[prompt]]
text = "Hush."

[[wall]]
line = [[2, 0], [2, 1.5]]  # the screen

[[wall]]
line = [[0, 0], [0, 4]]

[[wall]]
line = [[4, 1], [5, 1]]
kind = "door"
"""
)
INLINE = (
    TOP
    + """\
sentry = [{route = [[2, 2], [0, 3], {at = [5, 3], wait = 2}]}]  # Nib
lamp = [{at = [0, 1]}]
prompt = [{text = "Hush."}]
wall = [
  {line = [[2, 0], [2, 1.5]]},  # the screen
  {line = [[0, 0], [0, 4]]},
  {line = [[4, 1], [5, 1]], kind = "door"},
]
"""
)


@pytest.mark.parametrize("text", [TABLES, INLINE], ids=["tables", "inline"])
def test_a_crop_moves_what_it_keeps_and_keeps_the_comments(text):
    cropped = Source.parse(crop(Source.parse(text), range(1, 7), range(1, 4)).text)
    table = cropped.table
    assert cropped.drawn.rows == ("@.c...", "...>..", "......")
    assert (table.picture_box, table.crowd, table.lamp, len(table.prompt)) == (
        (-1, -1, 5, 3),
        [(2, 1)],
        [],
        1,
    )
    assert [(stop.at, stop.wait) for stop in table.sentry[0].route] == [((1, 1), 0), ((4, 2), 2)]
    assert [(wall.line, wall.kind) for wall in table.wall] == [
        ([(1, -1), (1, 0.5)], "wall"),
        ([(3, 0), (4, 0)], "door"),
    ]
    assert all(comment in cropped.text for comment in ("# the market", "# Nib", "# the screen"))


def test_a_finer_grid_keeps_everything_in_its_place_on_the_picture_and_can_be_taken_back():
    source = Source.parse(TABLES)
    finer = regrid(source, (18, 12), (0, 0, 18, 12))
    assert (finer.drawn.find("@"), finer.drawn.rows[3][8:13]) == ([(4, 4)], ".ccc.")
    assert (finer.table.wall[0].line, finer.table.picture_box) == ([(6, 0), (6, 4.5)], None)
    assert regrid(finer, (6, 4), (0, 0, 6, 4)).table == source.table


def test_resizing_does_not_stretch_the_picture():
    wider = resize(Source.parse(TABLES), 8, 4)
    assert (wider.table.picture_box, wider.drawn.rows[1]) == ((0, 0, 6, 4), ".@.c....")
    assert resize(wider, 6, 4).text == TABLES
    with pytest.raises(FootpadError, match="at least 3"):
        crop(wider, range(2), range(4))
