import json
import shlex

import pytest

from footpad.cli.app import main


@pytest.fixture
def footpad(tmp_path, monkeypatch, capsys):
    """Runs a command in a fresh folder. Gives its JSON, or else its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))

    def run(line):
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(line))
        out, err = capsys.readouterr()
        assert not stopped.value.code or "--json" not in line, err
        return json.loads(out) if "--json" in line else (stopped.value.code, out, err)

    return run
