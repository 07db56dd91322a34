"""The manual's pages, and the blocks and commands in them."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in (ROOT / "README.md", *sorted(DOCS.rglob("*.md")))
}


def blocks(page, language=r"\w*"):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    return [text for kind, text in fenced if re.fullmatch(language, kind)]


def commands(page):
    """The arguments of each `footpad` command. An indented line goes on with the one above, unless it is output."""
    lines = re.findall(
        r"^footpad\b.*(?:\n  .*)*|(?<=^\$ )footpad .*", "".join(blocks(page, "sh|")), re.MULTILINE
    )
    return [shlex.split(line.replace("\\\n", ""), comments=True)[1:] for line in lines]
