"""Fills the HTML pages in assets/templates. Users' text in them stays text."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from footpad.text import printable


def render_page(template: str, /, **values: object) -> str:
    folder = files("footpad.assets") / "templates"
    environment = Environment(
        loader=FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["png"] = lambda picture: f"data:image/png;base64,{b64encode(picture).decode()}"
    environment.filters["points"] = lambda cells: " ".join(f"{x + 0.5},{y + 0.5}" for x, y in cells)
    return environment.get_template(template).render(**values)
