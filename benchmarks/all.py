"""Runs every benchmark, each in a process of its own so that one's memory is not counted in another's."""

import subprocess
import sys
from pathlib import Path

NAMES = (
    "ticks",
    "steps",
    "views",
    "odds",
    "scaling",
    "solver",
    "manors",
    "assess",
    "heists",
    "rule_files",
    "agreement",
    "plans",
    "parties",
    "frames",
    "big_map",
    "batches",
)


def main():
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)


if __name__ == "__main__":
    main()
