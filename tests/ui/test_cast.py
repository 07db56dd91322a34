"""Making, finding and placing creatures in the editor, and how they are drawn."""

import json
import tomllib

import pygame
import pytest
from PIL import Image

from footpad.editing.document import Document
from footpad.formats.creature.creatures import creature_from_table, load_creature, shipped_creatures
from footpad.formats.level.levels import load_level
from footpad.sim.game import Game
from footpad.ui.board.sprites import look_of, sprite
from footpad.ui.editor.cast.form import CreatureForm
from footpad.ui.editor.cast.pages import page_names
from footpad.ui.editor.scene import edit
from footpad.ui.pictures.stills import as_png

HALL = """\
map = '''
##########
#@......>#
#........#
#........#
##########
'''

[[sentry]]
route = [[7, 3]]
"""
NERVE = """\
extends = "silent-takedown"
stealth = "nerve"

[define.nerve]
stats.nerve = {value = 1, about = "Keeps a cool head."}
sneak = "return 'unnoticed' if attacker.nerve > 2 else 'noticed'"
"""
ABILITIES = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom"), 10)


def monster(name, **more):
    numbers = {"hit_points": 7, "hit_dice": "2d6", "armor_class": 12, "challenge_rating": 1}
    return {"name": name, "size": "Small", "type": "humanoid", **ABILITIES, **numbers, **more}


@pytest.fixture
def hall(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hall.toml").write_text(HALL)
    return opened(window, tmp_path / "hall.toml")


def opened(window, path):
    window.app.pop_to(window.menu)
    edit(window.app, Document(path))
    work = window.app.scene.work
    window.until(lambda: work.preview.current)
    window.app.frame()
    return work


def write(window, text):
    window.post(pygame.TEXTINPUT, text=text)
    window.app.frame()


def fill(window, fields):
    for label, text in fields.items():
        window.click(label)
        write(window, text)


def drop(window, path):
    window.post(pygame.DROPFILE, file=str(path))
    window.app.frame()


def saved(window, work):
    window.press("save")
    return load_level(work.document.path)


def test_a_character_is_made_in_the_form_kept_in_the_level_and_undone_in_one_step(window, hall):
    window.click("Player")
    window.click("New…")
    write(window, "Mirabel")
    window.key("tab")
    write(window, "31")
    fill(window, {"Stealth bonus": "+9", "Sneak Attack dice": "3d6", "Darkvision": "12"})
    for label in "Lucky", "Look: rogue", "Size: medium", "Small", "Weapons", "Add a weapon", "Put first":
        window.click(label)
    fill(window, {"Weapon 1, name": "sling", "Weapon 1, range, in cells": "6"})
    window.click("Ranged")
    window.click("Old school")
    assert "~ 21" in window.text
    window.press("confirm")
    made = saved(window, hall).player
    assert (made.name, made.look, made.size, made.traits) == ("Mirabel", "rogue", "small", {"lucky"})
    assert (made.srd5.hp, made.srd5.stealth, str(made.srd5.sneak_attack)) == (31, 9, "3d6")
    assert made.senses.darkvision == 12 and made.is_estimate("osr", "hp")
    assert [(w.name, w.range, w.melee) for w in made.weapons] == [("sling", 6, False), ("dagger", 1, True)]
    window.press("undo")
    assert hall.source.text == HALL


def test_a_bad_value_stays_in_its_field_with_the_reason_and_nothing_is_lost(window, hall):
    window.click("Edit Thief")
    fill(window, {"Hit points": "lots", "Armour class": "17"})
    window.click("Weapons")
    window.press("confirm")
    assert "Hit points: should be a whole number, not 'lots'" in window.text and hall.source.text == HALL
    window.press("back")
    window.click("Keep editing")
    window.type("20")
    numbers = saved(window, hall).player.srd5
    assert (numbers.hp, numbers.ac) == (20, 17)


def test_closing_the_window_asks_about_a_form_that_has_been_changed(window, hall):
    window.click("Edit Thief")
    write(window, "Vex")
    window.post(pygame.QUIT)
    window.app.frame()
    assert "Your changes to Vex" in window.text
    window.click("Discard")
    assert not window.app.scenes


def test_a_copy_needs_a_name_of_its_own_and_can_be_saved_as_a_file(window, hall, tmp_path):
    window.click("Player")
    window.click("Copy Guard")
    window.press("confirm")
    assert "has a Guard already" in window.text
    fill(window, {"Name": "Warden"})
    window.click("Save as a file…")
    window.press("confirm")
    window.press("confirm")
    assert load_creature(tmp_path / "warden.toml") == saved(window, hall).player


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720)])
def test_every_field_of_every_page_can_be_passed_without_changing_the_creature(window, hall, size):
    window.app.window.size = size
    window.app.frame()
    window.click("Edit Thief")
    form = window.app.scene
    for page in page_names():
        window.click(page)
        for _ in range(20):
            window.key("tab")
        window.app.frame()
    assert isinstance(form, CreatureForm) and not form.draft.faults
    window.press("confirm")
    assert hall.source.text == HALL and window.app.scene is not form


def test_the_numbers_that_a_rule_file_reads_are_on_the_last_page(window, tmp_path):
    (tmp_path / "nerve.toml").write_text(NERVE)
    (tmp_path / "hall.toml").write_text(f'rules = "nerve.toml"\n{HALL}')
    work = opened(window, tmp_path / "hall.toml")
    window.click("Edit Thief")
    window.click("Other")
    assert "Keeps a cool head" in window.text
    fill(window, {"Nerve": "4"})
    window.press("confirm")
    assert saved(window, work).player.house == {"nerve": 4}


def test_a_monster_file_is_opened_once_and_the_level_keeps_what_was_picked(window, hall, tmp_path):
    file = tmp_path / "monsters.json"
    file.write_text(json.dumps([monster("Hobgoblin"), monster("Goblin"), monster("Wisp", hit_points="x")]))
    window.click(hall.camera.middle((7, 3)))
    window.click("Creature")
    drop(window, file)
    assert "1 of its monsters cannot be read" in window.text
    window.type("gob")
    window.press("tool-sentry")
    window.click(hall.camera.middle((4, 2)))
    assert [each.creature.name for each in saved(window, hall).sentries] == ["Goblin", "Goblin"]

    opened(window, hall.document.path)
    window.click("Player")
    assert "Hobgoblin" not in window.text
    write(window, "GOB")
    assert "IN THIS LEVEL Edit Copy Goblin" in window.text.replace("Copy Edit", "Edit Copy")
    assert "Hobgoblin" in window.text
    file.unlink()
    opened(window, hall.document.path)
    window.click("Player")
    write(window, "gob")
    assert "Goblin" in window.text and "can no longer be read" in window.text


def test_the_wheel_scrolls_the_pickers_list(window, hall):
    window.click("Player")
    assert "Wizard" in window.text and "Veteran" not in window.text
    window.point(window.app.surface.get_rect().center)
    window.post(pygame.MOUSEWHEEL, x=0, y=-9)
    window.app.frame()
    assert "Veteran" in window.text


def test_an_ally_is_picked_as_it_is_placed_and_the_party_is_then_seen(window, hall):
    window.press("tool-ally")
    window.click(hall.camera.middle((1, 2)))
    window.press("back")
    assert hall.source.text == HALL
    window.click(hall.camera.middle((1, 2)))
    window.click("Paladin")
    level = saved(window, hall)
    assert (level.allies[0].creature.name, level.rules.world.party) == ("Paladin", "each")
    window.click("Checks")
    window.click("Half")
    assert saved(window, hall).rules.world.party == "half"


def test_a_dropped_picture_is_the_token_and_a_bad_one_is_refused(window, hall, tmp_path):
    Image.new("RGB", (90, 60), "red").save(tmp_path / "face.webp")
    (tmp_path / "bad.png").write_text("no")
    window.click("Edit Thief")
    window.click("Token picture…")
    drop(window, tmp_path / "bad.png")
    assert "is not a whole PNG" in window.text
    drop(window, tmp_path / "face.webp")
    window.press("confirm")
    assert tomllib.loads(hall.source.text)["cast"][0]["token"] == "face.webp"
    image = sprite(look_of(saved(window, hall).player), 60, 45)
    assert image.get_at(image.get_rect().center).r > 240 and image.get_at((1, 1)).a == 0


def test_creatures_that_share_a_sprite_look_different_and_shipped_ones_are_plain():
    looks = [look_of(creature_from_table({"name": name})) for name in ("Goblin", "Gnoll", "Guard")]
    looks.append(look_of(load_creature("guard")))
    assert len({look.sprite for look in looks}) == 1
    for size in 10, 24, 64:
        assert len({pygame.image.tobytes(sprite(look, size), "RGBA") for look in looks}) == 4
    assert not any(look_of(load_creature(name)).name for name in shipped_creatures())


@pytest.mark.parametrize("content", [None, b"\x89PNG\r\n"])
def test_a_bad_token_stops_nothing_and_is_said_once(window, tmp_path, caplog, content):
    for name in "window", "picture":
        if content:
            (tmp_path / f"{name}.png").write_bytes(content)
        (tmp_path / f"{name}.toml").write_text(
            f'player = {{token = "{name}.png", srd5 = {{hp = 5}}}}\n{HALL}'
        )
    scene = window.start(load_level(tmp_path / "window.toml"))
    assert "A token is drawn as a plain figure" in window.text and window.app.scene is scene
    window.app.frame(30)
    assert "token" not in window.text
    for _ in range(2):
        as_png(Game(load_level(tmp_path / "picture.toml")))
    assert len(caplog.records) == 1 and "picture.png" in caplog.text
