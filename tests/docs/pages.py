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
    """The arguments of each `footpad` command. An indented line goes on with it, unless it follows a `$`."""
    lines = re.findall(
        r"^footpad\b.*(?:\n  .*)*|(?<=^\$ )footpad .*", "".join(blocks(page, "sh|")), re.MULTILINE
    )
    return [shlex.split(re.sub(r"\\\n| +# .*", "", line))[1:] for line in lines]
