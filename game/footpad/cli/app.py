"""The `footpad` command. Each subcommand is the `command` function of its own module."""

import sys
from contextlib import suppress
from importlib import import_module

import typer

from footpad.cli.terminal import spell_plainly
from footpad.errors import FootpadError
from footpad.formats.files.inputs import tracking_inputs
from footpad.text import printable

COMMANDS = {
    "play": "play",
    "edit": "edit",
    "odds": "odds",
    "dice": "dice",
    "sight": "sight",
    "path": "path",
    "run": "run",
    "check": "check",
    "solve": "solve",
    "assess": "assess",
    "generate": "generate",
    "playtest": "playtest",
    "experiment": "experiment",
    "replay": "replay",
    "render": "render",
    "rules": "rules",
    "import": "import_",
    "export": "export",
}


def build(words: list[str]) -> typer.Typer:
    """Import only the command asked for, so that `odds` starts quickly."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="A stealth sandbox with exact odds. With no command, it opens the game.")(lambda: None)
    for name in [words[0]] if words[0] in COMMANDS else COMMANDS:
        module = import_module(f"footpad.cli.{COMMANDS[name]}")
        app.command(name, context_settings=getattr(module, "CONTEXT_SETTINGS", None))(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Bad input exits 2 with one message on standard error."""
    words = (sys.argv[1:] if arguments is None else arguments) or ["play"]
    spell_plainly()
    try:
        try:
            with tracking_inputs():
                build(words)(args=words, prog_name="footpad")
        finally:
            print(end="", flush=True)  # A full disk shows only now, if the output was short.
    except FootpadError as error:
        complaint = str(error)
    except MemoryError:
        complaint = "out of memory. Ask for less (a smaller map, a lower --effort), or free some memory."
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Python would try once more to write what is left, and complain.
        if isinstance(error, BrokenPipeError):
            sys.exit(1)  # The reader has seen enough, as with `| head`.
        complaint = f"{error.filename or 'cannot finish'}: {error.strerror or error}."
    else:
        return
    # Out here, the exception no longer holds the memory that ran out.
    print(f"footpad: {printable(complaint)}", file=sys.stderr)
    sys.exit(2)
