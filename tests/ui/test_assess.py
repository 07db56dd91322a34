"""“Will they get in?” in the play window and the editor."""

from footpad.editing.document import Document
from footpad.ui.assess.scene import AssessScene
from footpad.ui.editor.scene import edit

# The sentry looks down the slit for half of its lap. The lower corridor is out of its sight.
LEVEL = """
map = '''
###.###
###.###
###.###
###.###
###.###
#@...>#
#.###.#
#.....#
'''
[[sentry]]
name = "Eye"
route = [{at = [3, 0], wait = 4, face = "s"}, {at = [3, 0], wait = 4, face = "n"}]
"""


def test_clicks_draw_the_blind_path_and_the_table_follows(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "slit.toml").write_text(LEVEL)
    window.app.open_map(file)
    playing = window.app.scene
    window.press("assess")
    scene = window.app.scene
    window.until(lambda: "exactly 1/2" in window.text and "Remove Eye" in window.text)
    assert "Eye sees the sneak plainly at 3,5" in window.text
    window.click(scene.view.camera.middle((3, 6)))
    assert "3,6 is in a wall" in window.text
    window.click(scene.view.camera.middle((4, 7)))
    window.click(scene.view.camera.middle((4, 7)))
    assert scene.path.via == ()
    window.click(scene.view.camera.middle((2, 7)))
    window.until(lambda: "Nobody notices" in window.text and scene.work.found.is_complete)
    window.press("save confirm")
    assert "by way of 2,7" in (tmp_path / "assessment.html").read_text("utf-8")
    window.press("back")
    assert window.app.scene is playing


def test_the_editor_assesses_the_level_as_it_stands(window, tmp_path):
    (file := tmp_path / "slit.toml").write_text(LEVEL)
    edit(window.app, Document(file, window.app.overrides))
    window.until(lambda: "Will they get in?" in window.text)
    window.click("Will they get in?")
    window.until(lambda: isinstance(window.app.scene, AssessScene) and "exactly 1/2" in window.text)
