import gc

import pytest


def pytest_configure():
    """By default Python sweeps up after every 700 objects, which takes much of a search's time."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's settings and progress."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOOTPAD_HOME", str(folder))
    return folder
