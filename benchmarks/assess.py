"""Assessing generated manors, or the level files that are named, with the default options.

All stages are done in one process here. The command does the watchful runs in a second one.
"""

import resource
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from manors import manors

from footpad.formats.level.levels import level_from_text, load_level
from footpad.studies.assessments.aside import rare_collections
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import blind_path
from footpad.studies.batches.batch import Runner


def measure(text):
    """CPU seconds for each stage, peak megabytes, and what was found."""
    seconds, last = Counter(), ["Loading", process_time()]

    def tell(what, *_):
        seconds[last[0]] += process_time() - last[1]
        last[:] = what.removeprefix("More ").capitalize(), process_time()

    level = load_level(str(text)) if isinstance(text, Path) else level_from_text(text)
    with Runner(1, None, tell, resumes=False) as runner, rare_collections():
        table = Assessment(runner, level, blind_path(level)).finish().table
    tell("")
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, table


def report(label, texts):
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        times, megabytes, tables = zip(*pool.map(measure, texts), strict=True)
    exact = sum(table["blind", "ghost"].is_exact for table in tables)
    print(f"{label}: blind ghost exact in {exact} of {len(tables)}, peak memory {max(megabytes):.0f} MB")
    for sneak in ("blind", "watchful"):
        print(f"  {sneak} runs:", *(table[sneak, "escape"].runs for table in tables))
    rows = {stage: [each[stage] for each in times] for stage in sum(times, Counter())}
    rows["All but watchful runs"] = [each.total() - each["Watchful runs"] for each in times]
    for stage, seconds in (rows | {"All": [each.total() for each in times]}).items():
        print(f"  {stage}: median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s", flush=True)


def main():
    for name in sys.argv[1:]:
        report(Path(name).stem, [Path(name)])
    if sys.argv[1:]:
        return
    report("60×40", manors(range(10), 60, 40, doors=25, loot=5, sentries=15))
    report("120×80", manors(range(10, 20), 120, 80, doors=60, loot=5, sentries=40))


if __name__ == "__main__":
    main()
