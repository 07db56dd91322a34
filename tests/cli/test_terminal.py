"""What a command says when the machine, and not its input, is the trouble."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from footpad.cli.app import main

FOOTPAD = [sys.executable, "-m", "footpad"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["rules", "odds sneak --json", "--help"])
def test_a_full_disk_gets_one_message(line):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*FOOTPAD, *line.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "footpad: cannot finish: No space left on device.\n",
    )


def test_running_out_of_memory_gets_one_message(monkeypatch, capsys):
    monkeypatch.setattr("footpad.cli.solving.solve", lambda *given, **options: bytearray(2**60))
    with pytest.raises(SystemExit, match="2"):
        main(["solve", "barracks"])
    assert capsys.readouterr().err.startswith("footpad: out of memory.")


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", "Zoë -1 >= 2×"), ("cp866", "Zoe -1 >= 2x")])
def test_a_narrow_encoding_gets_readable_text(encoding, shown):
    for wounds, stream in ((0, "stdout"), (999, "stderr")):
        command = [*FOOTPAD, "odds", "strike", "--set", "target.name=Zoë −1 ≥ 2×"]
        command += ["--set", f"situation.wounds={wounds}"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding})
        assert shown in getattr(done, stream).decode(encoding)


@pytest.mark.parametrize("command", ["odds strike", "playtest barracks"])
@pytest.mark.parametrize("last", [10**9, 10**40])
def test_a_huge_sweep_is_told_the_limit(command, last, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*command.split(), "--vary", f"target.srd5.hp=1..{last}"])
    assert "limit of 1,000 values" in capsys.readouterr().err
