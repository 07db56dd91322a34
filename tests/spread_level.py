"""A level that is spread over many files, each of which it reads."""

import json
from pathlib import Path

from PIL import Image

MONSTER = {
    "name": "Rat",
    "size": "Tiny",
    "type": "beast",
    "armor_class": 10,
    "hit_points": 1,
    "hit_dice": "1d4",
}
TEXTS = {
    "level.toml": """
map = "@...>\\n....."
rules = "rules.toml"
player = "hero.toml"
picture = "floor.png"
sentry = [{route = [[2, 1]], creature = "rat.json"}]
""",
    "rules.toml": 'extends = "base.toml"\n[passive-perception]\nbase = 12',
    "base.toml": 'extends = "silent-takedown"',
    "hero.toml": "[srd5]\nhp = 9\nstealth = 2\n[osr]\nhp = 9",
    "rat.json": json.dumps(
        MONSTER | dict.fromkeys(("dexterity", "constitution", "intelligence", "wisdom"), 10)
    ),
    "trial.toml": 'levels = ["level.toml"]\nbrains = ["route"]\nseeds = 1\nticks = 5\nmeasure = "patrol"',
    "map.tmx": """<map width="2" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="set.tsx"/>
<layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>""",
    "set.tsx": """<tileset name="set" tilewidth="4" tileheight="4" tilecount="1" columns="1">
<image source="tiles.png" width="4" height="4"/></tileset>""",
    "tiled.toml": 'map = "@>"\npicture = "map.tmx"',
}


def write_files(folder: Path):
    folder.mkdir(exist_ok=True)
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    for name in ("floor.png", "tiles.png"):
        Image.new("RGB", (4, 4), "orange").save(folder / name)
