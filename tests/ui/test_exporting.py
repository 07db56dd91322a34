"""Exports from the editor and from play."""

from pypdf import PdfReader

from footpad.editing.document import Document
from footpad.formats.level.levels import load_level
from footpad.ui.editor.scene import edit
from scenes import level


def export(window, kind):
    window.until(lambda: window.app.scenes[1].work.preview.current)
    window.click("Export")
    window.click(kind)
    window.click("Save")


def test_the_editor_exports_a_level_that_cannot_be_played_yet(window, tmp_path):
    (tmp_path / "cellar.toml").write_text('name = "Cellar"\nmap = "...."')
    edit(window.app, Document(tmp_path / "cellar.toml", window.app.overrides))
    export(window, "Pages to print")
    window.until(lambda: "Exported" in window.text)
    assert "Cellar" in PdfReader(tmp_path / "cellar.pdf").pages[0].extract_text()


def test_the_editor_asks_before_replacing_and_never_replaces_the_map_that_is_open(window, tmp_path):
    (crypt := tmp_path / "crypt.dd2vtt").write_text(text := '{"resolution": {"map_size": {"x": 4, "y": 2}}}')
    edit(window.app, Document(crypt, window.app.overrides))
    export(window, "Dungeondraft map")
    window.click("Replace it")
    window.until(lambda: "one of the inputs" in window.text)
    assert crypt.read_text() == text


def test_a_run_is_saved_as_a_web_page(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window.start(load_level("01-cones"))
    window.press("e e export")
    window.press("confirm")
    assert 'max="2"' in (tmp_path / "run-0.html").read_text("utf-8")


def test_a_page_is_saved_in_a_folder_chosen_by_mouse_and_the_result_comes_back(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table").mkdir()
    window.start(level("@>"))
    window.press("e")
    window.until(lambda: "Escaped" in window.text)
    window.click("Save web page")
    window.click("table")
    assert "It will be saved in this folder" in window.text
    window.click("Save")
    assert (tmp_path / "table" / "run-0.html").exists()
    window.until(lambda: "Escaped" in window.text)
