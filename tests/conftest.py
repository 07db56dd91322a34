import gc
import os

import pytest

pytest.register_assert_rewrite("planning.comparisons", "stress_checks")


def pytest_configure():
    # By default Python sweeps up after every 700 objects, which takes much of a search's time.
    gc.set_threshold(50_000)
    # Otherwise each process that a test starts would compile all of Footpad again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The tests' sums are small, and idle threads spin.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's settings and progress."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOOTPAD_HOME", str(folder))
    return folder
