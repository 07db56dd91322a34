"""The editor, driven by mouse and keys."""

import os
import tomllib
from pathlib import Path

import pygame
import pytest
from PIL import Image

from footpad.cli.app import main
from footpad.editing.document import Document
from footpad.formats.level.levels import level_from_text, load_level, shipped_levels
from footpad.sim.game import Game
from footpad.sim.setup.level import Par, Prompt
from footpad.ui.app import App
from footpad.ui.board.ground import GroundLayer
from footpad.ui.editor.scene import edit
from footpad.ui.kit import theme
from footpad.ui.panels.hud import player_chips
from footpad.ui.play.scene import PlayScene

HALL = """\
# Keep me.
map = '''
############
#@........>#
#..........#
#..........#
#..........#
#..........#
############
'''
"""
POST = HALL + '\n[[sentry]]\nroute = [[5, 4]]\nfacing = "s"\nrange = 2\n'
MAPS = Path(__file__).parents[3] / "shared" / "maps"


class Desk:
    """The window, with hands that point at cells."""

    def __init__(self, window, folder):
        self.window, self.app, self.path = window, window.app, folder / "hall.toml"

    def open(self, text=None):
        if text is not None:
            self.write(text)
        edit(self.app, Document(self.path))
        self.scene = self.app.scene
        self.settle()
        return self.scene

    def write(self, text):
        before = self.path.stat().st_mtime if self.path.exists() else 0
        self.path.write_text(text)
        os.utime(self.path, (before + 2, before + 2))

    def settle(self):
        self.app.frame()
        self.window.until(
            lambda: (
                self.scene.work.preview.current
                or self.app.scene is not self.scene
                or not self.scene.work.document.loaded
            )
        )
        self.app.frame()

    def drag(self, *points):
        """Through points of the map, which for a cell's middle end in .5."""
        first, *rest = pixels = [self.scene.work.camera.pixel(point) for point in points]
        self.window.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        for pixel in rest:
            self.window.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(1, 0, 0))
        self.window.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=1)
        self.settle()

    def click(self, *cells):
        for x, y in cells:
            self.drag((x + 0.5, y + 0.5))

    def drop(self, path):
        self.window.post(pygame.DROPFILE, file=str(path))
        self.app.frame()
        self.scene = self.app.scene

    def wait_for(self, words):
        self.window.until(lambda: words in self.window.text)

    @property
    def table(self):
        return tomllib.loads(self.scene.work.source.text)


@pytest.fixture
def desk(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(window, tmp_path)


def test_a_blank_map_asks_for_a_start_an_exit_and_a_patrol_then_plays(desk, window):
    scene = desk.open()
    window.press("edit")
    assert desk.app.scene is scene and "Place the start" in window.text
    desk.click((1, 1), (20, 1), (5, 12), (9, 12), (9, 14))
    window.press("confirm edit")
    level = desk.app.scene.game.level
    assert (level.start, level.exits) == ((1, 1), {(20, 1)})
    assert [stop.at for stop in level.sentries[0].route] == [(5, 12), (9, 12), (9, 14)]
    window.press("edit save")
    assert desk.app.scene is scene and load_level(desk.path).start == (1, 1)


def test_painting_follows_a_quick_drag_and_spares_the_start(desk, window):
    scene = desk.open(HALL)
    window.press("tool-foliage")
    desk.drag((1.5, 1.5), (4.5, 1.5))
    window.press("tool-noisy")
    window.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    desk.drag((2.5, 3.5), (4.5, 4.5))
    assert scene.work.source.drawn.rows[1:5] == (
        "#@***.....>#",
        "#..........#",
        "#.~~~......#",
        "#.~~~......#",
    )


def test_a_drag_is_one_step_of_the_history(desk, window):
    scene = desk.open(POST)
    desk.drag((5.5, 4.5), (6.5, 4.5), (7.5, 3.5))
    assert desk.table["sentry"][0]["route"] == [[7, 3]]
    window.press("undo")
    assert scene.work.source.text == POST and not scene.work.document.dirty


@pytest.mark.parametrize("cancels", [True, False])
def test_a_drag_that_is_cancelled_or_comes_back_leaves_nothing_to_undo(desk, window, cancels):
    scene = desk.open(POST)
    desk.drag((5.5, 4.5), (7.5, 3.5))
    if cancels:
        pixel = scene.work.camera.middle
        window.post(pygame.MOUSEBUTTONDOWN, pos=pixel((7, 3)), button=1)
        window.post(pygame.MOUSEMOTION, pos=pixel((2, 3)), rel=(0, 0), buttons=(1, 0, 0))
        window.press("back")
    else:
        desk.drag((7.5, 3.5), (2.5, 3.5), (7.5, 3.5))
    window.press("undo")
    assert scene.work.source.text == POST


def test_zooming_out_never_enlarges_a_map_that_barely_fits(desk, window):
    camera = desk.open("map = '''\n" + "....\n" * 300 + "'''").work.camera
    fitted = camera.size
    window.press("zoom-out")
    assert camera.size <= fitted
    window.press("zoom-in")
    assert camera.size > fitted


def test_knobs_set_facing_range_and_cone_and_pickers_the_rest(desk, window):
    desk.open(POST)
    desk.click((5, 4))
    desk.drag((5.5, 7), (10, 4.5))
    desk.drag((5.5 + 2**0.5, 4.5 + 2**0.5), (5.5, 5.5))
    for label in "Creature", "Hound", "Brain", "Wander", "Asleep", "Wait +":
        window.click(label)
    route = [{"at": [5, 4], "wait": 1}]
    chosen = {"creature": "hound", "brain": "wander", "asleep": True}
    assert desk.table["sentry"] == [{"route": route, "facing": "e", "range": 4, "cone": 180, **chosen}]


def test_erasing_takes_one_sort_of_thing_at_a_time(desk, window):
    painted = POST.replace("#..........#", "#~~~~~~~~~~#")
    scene = desk.open(painted + "[[wall]]\nline = [[8, 1], [8, 6]]\n")
    window.press("tool-erase")
    desk.drag((5.5, 4.5), (3.5, 4.5))
    desk.drag((8, 2.5), (8, 3.5))
    assert [wall.line for wall in scene.work.source.table.wall] == [[(8, 1), (8, 2)], [(8, 4), (8, 6)]]
    assert not scene.work.source.table.sentry and scene.work.source.drawn.rows[2:6] == ("#~~~~~~~~~~#",) * 4
    desk.drag((1.5, 2.5), (3.5, 2.5))
    assert scene.work.source.drawn.rows[2] == "#...~~~~~~~#"


def test_the_ghost_chance_follows_each_edit(desk, window):
    scene = desk.open(HALL)
    window.until(lambda: scene.work.preview.solution)
    assert (scene.work.preview.solution.chance, scene.work.preview.solution.route.cells[-1]) == (1, (10, 1))
    window.press("tool-wall")
    desk.drag((6, 1), (6, 6))
    desk.wait_for("There is no way to the exit")
    window.until(lambda: scene.work.preview.solution)
    assert scene.work.preview.solution.chance == 0
    window.press("tool-door")
    desk.drag((6.05, 1.5))
    desk.wait_for("100%")


def test_a_map_redrawn_only_where_it_changed_looks_as_it_does_afresh(desk, window):
    scene = desk.open(f'light = "dark"\n{POST}[[lamp]]\nat = [3, 3]\n')
    for tool, *points in ("block", (3.5, 4.5)), ("window", (4, 1), (4, 3)), ("erase", (3.5, 4.5)):
        window.press(f"tool-{tool}")
        desk.drag(*points)
        kept, afresh = (pygame.Surface(desk.app.surface.size) for _ in range(2))
        game = scene.work.preview.game
        scene.work.preview.showing.board.ground.draw(kept, scene.work.camera, game.surroundings())
        GroundLayer(game.level).draw(afresh, scene.work.camera, game.surroundings())
        assert scene.work.document.dirty and bytes(kept.get_buffer()) == bytes(afresh.get_buffer())


def test_the_time_slider_walks_the_patrols(desk, window):
    scene = desk.open(HALL + "[[sentry]]\nroute = [[2, 4], [9, 4]]\n")
    window.press("later later later")
    window.until(lambda: scene.work.preview.game.ticks == 3)
    assert scene.work.preview.game.state.sentries[0].at == (5, 4)


def test_closing_the_window_asks_about_unsaved_work_even_from_play(desk, window):
    desk.open(HALL)
    desk.click((5, 4))
    window.press("edit")
    window.post(pygame.WINDOWCLOSE)
    window.post(pygame.QUIT)
    window.press("back")
    assert desk.app.scene is desk.scene
    window.press("quit confirm")
    assert not desk.app.scenes and desk.path.read_text() == HALL + "\n[[sentry]]\nroute = [[5, 4]]\n"


def test_unsaved_work_comes_back_after_a_crash_but_not_after_a_discard(desk, window):
    desk.open(HALL)
    desk.click((5, 4))
    desk.app.frame(1)
    desk.app.scenes.pop()  # with no chance to tidy up
    desk.open()
    assert "Work recovered" in window.text and desk.table["sentry"] == [{"route": [[5, 4]]}]
    window.press("confirm")
    window.click("Close")
    window.click("Discard")
    assert desk.open().work.source.text == HALL and "recovered" not in window.text


def test_a_file_changed_elsewhere_reloads_and_a_broken_one_shows_its_error(desk, window):
    scene = desk.open(HALL + "light = dim\n")
    assert "line 11" in window.text
    desk.write(POST)
    window.until(lambda: scene.work.source.text == POST)
    desk.write(POST + "cone = 400\n")
    desk.wait_for("line 16")
    assert scene.work.source.text == POST


def test_a_file_changed_elsewhere_never_takes_unsaved_edits_unasked(desk, window):
    desk.open(HALL)
    desk.click((2, 2))
    desk.write(POST)
    desk.wait_for("The file has changed")
    window.press("back save")
    assert "Replace hall.toml?" in window.text and desk.path.read_text() == POST
    window.press("yes")
    assert load_level(desk.path).sentries[0].route[0].at == (2, 2)


def test_a_level_in_play_follows_its_file_and_one_key_edits_it(desk, window):
    desk.write(HALL)
    desk.drop(desk.path)
    desk.write("map = ")
    desk.wait_for("file is broken")
    desk.write(POST)
    window.until(lambda: isinstance(desk.app.scene, PlayScene) and desk.app.scene.game.level.sentries)
    window.press("edit")
    assert desk.app.scene.work.document.path == desk.path


def test_a_shipped_level_is_saved_under_another_name(desk, window, tmp_path):
    edit(desk.app, Document(shipped_levels()["gatehouse"]))
    window.press("save")
    window.type("nowhere/mine")
    assert "cannot be saved" in window.text
    window.press("back save confirm")
    assert (tmp_path / "gatehouse.toml").read_bytes() == shipped_levels()["gatehouse"].read_bytes()


def test_a_damaged_picture_is_named_and_the_level_still_plays(desk, window, tmp_path):
    (tmp_path / "floor.png").write_bytes(b"\x89PNG\r\n\x1a\n and no more")
    desk.open(f'picture = "floor.png"\n{HALL}')
    assert "floor.png" in window.text
    window.press("edit")
    assert isinstance(desk.app.scene, PlayScene)


def test_dropping_an_unreadable_file_closes_nothing(desk, window, tmp_path):
    scene = desk.open(HALL)
    (tmp_path / "cut.dd2vtt").write_text('{"resolution": {"map_')
    desk.drop(tmp_path / "cut.dd2vtt")
    assert "cut.dd2vtt" in window.text and desk.app.scenes[-2] is scene


@pytest.mark.skipif(not MAPS.exists(), reason="needs real battle maps")
def test_a_dropped_battle_map_opens_in_the_editor_with_its_notes(desk, window):
    desk.drop(MAPS / "tomb.dd2vtt")
    desk.settle()
    assert "Click where the thief starts" in window.text and "stored as a door" in window.text


@pytest.mark.parametrize("command", ["play", "edit"])
def test_the_command_line_opens_a_map_with_no_exit_in_the_editor(command, tmp_path, monkeypatch):
    (tmp_path / "cell.txt").write_text("#####\n#@..#\n#####\n")
    apps = []
    monkeypatch.setattr(App, "run", lambda app: apps.append(app))
    with pytest.raises(SystemExit, match="0"):
        main([command, str(tmp_path / "cell.txt")])
    assert apps[0].scene.work.tool.name == "exit"
    apps[0].window.destroy()


def picture(path, size=(600, 400)):
    """Grey, with a red square from pixel 200,100 to 240,140."""
    image = Image.new("RGB", size, "grey")
    image.paste("red", (200, 100, 240, 140))
    image.save(path)
    return path


def red_cells(level):
    """The cells whose middles show the red square."""
    floor, (width, height) = level.picture(), (level.space.width, level.space.height)
    middles = floor.resize((width, height), Image.Resampling.NEAREST)
    return [(x, y) for y in range(height) for x in range(width) if middles.getpixel((x, y)) == (255, 0, 0)]


def test_a_dropped_picture_has_its_grid_dragged_into_place_and_is_traced_and_played(desk, window, tmp_path):
    window.post(pygame.DROPFILE, file=str(picture(tmp_path / "cellar.png")))
    desk.wait_for("No grid was found")
    view, fitting, _ = desk.app.scene.opened

    def drag(start, end):
        window.post(pygame.MOUSEBUTTONDOWN, pos=view.pixel(start), button=1)
        window.post(pygame.MOUSEMOTION, pos=view.pixel(end), rel=(0, 0), buttons=(1, 0, 0))
        window.post(pygame.MOUSEBUTTONUP, pos=view.pixel(end), button=1)
        desk.app.frame()

    drag((180, 80), (200, 100))  # The guess is 20 pixels a cell.
    window.click("2. Stretch")
    drag((280, 180), (360, 260))
    assert (fitting.grid.size, *fitting.grid.offset) == pytest.approx((40, 200, 100), abs=0.7)
    window.click("Cell size")
    window.type("0")
    assert "above 0" in window.text
    window.press("back")
    window.click("Offset")
    window.type("200, 105")
    window.press("confirm")
    desk.wait_for("Trace the walls")
    desk.scene = desk.app.scene
    desk.settle()

    for corner in (5.1, 0.2), (4.9, 6), (9, 9), (9, 3):
        desk.drag(corner)
    window.press("undo undo")
    desk.drag((5, 7))
    window.press("confirm")
    assert desk.table["wall"] == [{"line": [[5, 0], [5, 6], [5, 7]]}]
    window.press("tool-start")
    desk.click((1, 1), (8, 1))
    window.press("save confirm edit")
    assert isinstance(desk.app.scene, PlayScene)
    assert red_cells(load_level(tmp_path / "cellar.toml")) == [(5, 3)]


def test_a_chain_closes_on_its_first_corner_and_a_new_one_joins_a_slanting_wall(desk, window):
    desk.open(HALL)
    window.press("tool-trace")
    for corner in (2, 2), (8, 2), (8, 5), (2.1, 2), (3, 5), (5, 3.5):
        desk.drag(corner)
    ring, spur = (wall["line"] for wall in desk.table["wall"])
    assert ring == [[2, 2], [8, 2], [8, 5], [2, 2]]
    assert spur[1][1] - 2 == pytest.approx((spur[1][0] - 2) / 2, abs=1e-5)


def test_a_crop_keeps_the_picture_under_what_is_on_it(desk, window, tmp_path):
    picture(tmp_path / "a.png", (480, 280))
    scene = desk.open(f'picture = "a.png"\n{POST}')
    window.press("tool-crop")
    desk.drag((3.2, 0.8), (11.9, 6))
    window.until(lambda: scene.work.source.size == (9, 5))
    window.press("save")
    level = load_level(desk.path, playable=False)
    assert (level.sentries[0].route[0].at, level.exits, red_cells(level)) == ((2, 3), {(7, 0)}, [(2, 1)])


def test_the_panel_and_tools_set_prompts_par_items_pockets_and_crowds(desk, window):
    desk.app.window.size = 1280, 1000
    scene = desk.open(POST)
    for label in "Smoke +", "Smoke +", "Potion +", "Smoke –", "Ghost", "Starts in disguise", "Within":
        window.click(label)
    window.type("40")
    desk.click((5, 4))
    window.click("Pocket ›")
    window.press("tool-crowd")
    desk.drag((9.5, 2.5), (11.5, 2.5))
    window.press("tool-prompt")
    desk.click((3, 3))
    window.type('Say "hush" # now')
    window.click("Radius +")
    desk.click((7, 2))
    window.type("Run!")
    window.click("When")
    window.click("Spotted")
    level = level_from_text(scene.work.source.text)
    assert (sorted(level.items), level.disguised, level.par) == (
        ["potion", "smoke"],
        True,
        Par(True, False, 40),
    )
    assert (level.sentries[0].pocket, level.crowd) == ("loot", {(9, 2), (10, 2)})
    assert level.prompts == (Prompt('Say "hush" # now', "near", (3, 3), 2), Prompt("Run!", "spotted"))


def test_a_long_reason_is_shown_whole(desk, window):
    scene = desk.open(HALL)
    window.until(lambda: scene.work.preview.solution and not scene.work.preview.searching)
    scene.work.preview.solution, scene.work.preview.unsolved = None, "It goes on. " * 30 + "The end."
    desk.app.frame()
    assert window.text.count("goes") == 30
    assert all(rect.right <= desk.app.surface.width for _, rect in desk.app.ui.texts)
    assert max(len(text) for text, _ in desk.app.ui.texts if "goes" in text) < 60


def test_the_browser_finds_a_file_by_clicks_or_typing_and_remembers_it(desk, window, tmp_path):
    (tmp_path / "maps").mkdir()
    for name in "floor 10.TOML", "floor 2.toml", "notes.doc":
        (tmp_path / "maps" / name).write_text(HALL)
    desk.open(HALL)
    window.press("open-file")
    window.click("maps")
    assert "floor 2.toml floor 10.TOML" in window.text and "notes" not in window.text
    window.type("nothing")
    assert "There is no file" in window.text
    window.key("ctrl+a")
    window.type("10")
    assert desk.app.scene.work.document.path == tmp_path / "maps" / "floor 10.TOML"
    window.press("open-file")
    window.click("hall.toml")  # which is recent, and in another folder
    assert desk.app.scene.work.document.path == desk.path
    assert [Path(name).name for name in desk.app.settings.value.recent_files] == [
        "hall.toml",
        "floor 10.TOML",
    ]


def test_ground_that_there_is_no_time_to_redraw_keeps_its_last_look_until_there_is(desk):
    camera = desk.open(HALL).work.camera
    levels = [level_from_text(f'light = "{light}"\n{HALL}') for light in ("bright", "dark")]
    before, after = map(GroundLayer, levels)

    def look(ground, level):
        ground.draw(surface := pygame.Surface(desk.app.surface.size), camera, Game(level).surroundings())
        return bytes(surface.get_buffer())

    old = look(before, levels[0])
    after.inherit(before)
    after.hurry(-1)
    assert look(after, levels[1]) == old
    assert look(after, levels[1]) == look(GroundLayer(levels[1]), levels[1]) != old


def test_a_tap_is_not_repeated_because_what_it_opened_was_slow(desk, window):
    scene = desk.open(HALL)
    window.press("edit")
    window.key("f7")  # pygame's repeat, made before it saw the release
    window.post(pygame.KEYUP, key=pygame.K_F7, mod=0)
    desk.app.frame()
    assert isinstance(desk.app.scene, PlayScene)
    window.press("edit")
    assert desk.app.scene is scene


def test_the_mouse_finds_the_way_back_from_play_and_from_its_result(desk, window):
    editor = desk.open('map = "@>"')
    window.click("Play")
    window.click("Edit")
    assert window.app.scene is editor
    window.click("Play")
    window.press("e")
    desk.wait_for("Escaped")
    assert "Levels" not in window.text
    assert "Reach the exit" not in [chip[1] for chip in player_chips(window.app.scenes[-2].game)]
    window.click("Back to the editor")
    assert window.app.scene is editor


def test_a_lessons_menu_leads_to_your_own_map(desk, window):
    desk.write('map = "...."')
    window.menu.welcome()
    window.app.frame()
    window.click("Menu")
    window.click("Open your own map")
    window.click("hall.toml")
    assert window.app.scene.work.document.path == desk.path


def test_a_patrol_that_is_not_selected_shows_over_its_cone(desk, window):
    scene = desk.open(HALL + "[[sentry]]\nroute = [[2, 4], [9, 4]]\n")
    (left, y), (right, _) = map(scene.work.camera.middle, [(4, 4), (8, 4)])
    inked = sum(window.app.surface.get_at((x, y))[:3] == theme.TEXT for x in range(left, right))
    assert inked > (right - left) / 3


@pytest.mark.parametrize(
    "wall", ["", "line = [[2, 2], [9, 5]]", 'line = [[2, 2], [2, 5]]\nkind = "window"'], ids=repr
)
def test_ground_that_is_inherited_looks_as_if_drawn_afresh_after_a_wall_changes(desk, wall):
    camera, surface = desk.open(HALL).work.camera, pygame.Surface(desk.app.surface.size)
    walls = "line = [[2, 2], [2, 5]]", wall
    old, new = (level_from_text(HALL + (each and f"[[wall]]\n{each}")) for each in walls)

    def look(ground, level):
        ground.draw(surface, camera, Game(level).surroundings())
        return hash(bytes(surface.get_buffer()))

    before, after = GroundLayer(old), GroundLayer(new)
    was = look(before, old)
    after.inherit(before)
    assert look(after, new) == look(GroundLayer(new), new) != was


def test_the_light_that_was_changed_from_a_lamps_panel_can_be_changed_back_there(desk, window):
    desk.open('light = "bright"\n' + HALL)
    window.click("Lamp")
    desk.click((4, 3))
    for light in "Dark", "Bright":
        window.click(light)
        desk.settle()
        assert desk.table["light"] == light.lower()


def test_the_menu_button_opens_the_menu_even_with_a_sentry_selected(window):
    window.start(level_from_text(POST))
    window.press("target")
    window.click("Menu")
    assert "Resume" in window.text


def test_a_heist_is_made_with_the_tools_and_the_panel(desk, window):
    desk.open(POST)
    window.press("tool-gate")
    desk.click((8, 2))
    window.press("tool-lock")
    desk.click((7, 5))
    assert "A lock needs a door" in window.text
    desk.click((8, 2))
    window.click("Forcing +")
    window.press("tool-optional")
    desk.click((2, 5))
    window.press("tool-select")
    desk.click((5, 4))
    window.click("Pocket ›")
    window.click("Pocket ›")
    window.press("save")
    level = load_level(desk.path)
    assert (level.locks[0].at, level.locks[0].ticks, level.optional) == ((8, 2), 7, {(2, 5)})
    assert level.sentries[0].pocket == "key"


def test_a_picture_whose_name_no_file_could_have_is_reported(desk, window):
    desk.open('picture = "a\\u0000b.png"\n' + HALL)
    assert "there is no such file" in window.text
