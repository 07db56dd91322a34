"""Works out an assessment, the quickest answers first."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from footpad.bots.watchful.bot import Watchful
from footpad.errors import FootpadError
from footpad.planning.solution import Solution
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, Goal
from footpad.sim.queries.roll_call import unseen_notes
from footpad.sim.setup.level import Level
from footpad.studies.assessments.blame import Slips, blame, steps_unnoticed
from footpad.studies.assessments.blind.every_branch import ghost_by_every_branch
from footpad.studies.assessments.blind.odds import BlindOdds
from footpad.studies.assessments.blind.path import BlindPath, blind_path
from footpad.studies.assessments.blind.tracer import Tracer
from footpad.studies.assessments.blind.traces import NotSeparable
from footpad.studies.assessments.blind.walker import Slip
from footpad.studies.assessments.changes import Change, worth_trying
from footpad.studies.assessments.figures import Figure
from footpad.studies.assessments.findings import SNEAKS, Findings, Outcome, Sneak
from footpad.studies.assessments.plays import Run, walk_work
from footpad.studies.assessments.squads import Squads
from footpad.studies.batches.batch import Runner
from footpad.studies.batches.journal import Record
from footpad.text import how_many

_FEWEST_RUNS, _MOST_USUAL_RUNS = 5, 200
_SENTRIES_AT_FULL_EFFORT = 20
"""With more, the search for tricks is cut down, so that the table still comes in seconds."""
_WORK = {"blind": 350_000, "watchful": 850_000, "changes": 150_000}
"""What the runs of each kind may take between them, in the units of a run's `work`."""
_LEAST_BLIND_WORK = 200_000
_TRACED_MOVE = 5
"""A unit of the tracer's work in those units. It comes out of what the blind runs may take."""
_TRACING_CHANGES = 12_000
_RUNS_FOR_A_CHANGE, _FEWEST_CHANGES = 10, 3
_CHUNK, _GROWTH = 5, 8
_MOMENTS_FOR_A_CHANGE = 200
_NO_CHANGE = Change("stealth", "")


class Assessment:
    def __init__(
        self,
        runner: Runner,
        level: Level,
        path: BlindPath,
        *,
        runs: int | None = None,
        seed: int = 0,
        watch: Callable[[], None] = lambda: None,
    ) -> None:
        """`watch` is called often, and may raise to stop the work."""
        self._runner, self._level, self._path, self._watch = runner, level, path, watch
        self._runs, self._seed = runs, seed
        self._slips: Slips = {}
        self._is_traced = False
        self.found = Findings(level, path, notes=tuple(unseen_notes(level)))

    def finish(self, sneaks: Sequence[Sneak] = SNEAKS) -> Findings:
        """No sneak's row depends on another's, so they can be worked out apart and `joined`."""
        for sneak in sneaks:
            if sneak == "blind":
                list(self.blind_stages())
            elif sneak == "watchful":
                self._play_watchful()
            else:
                self._solve()
        return self.found

    def blind_stages(self) -> Iterator[Findings]:
        """All that is found so far, after each stage."""
        self._trace()
        yield self.found
        # With no traces, it takes the plays to tell which changes are worth trying.
        for stage in (self._play_blind, self._try_changes)[:: -1 if self._is_traced else 1]:
            stage()
            yield self.found

    def _put(self, sneak: Sneak, goal: Goal, figure: Figure) -> None:
        table = self.found.table
        if goal != GOALS[0]:
            figure = figure.no_less_than(table[sneak, GOALS[GOALS.index(goal) - 1]])
        self.found = replace(self.found, table=table | {(sneak, goal): figure})

    def _note(self, *notes: str) -> None:
        self.found = replace(self.found, notes=tuple(dict.fromkeys((*self.found.notes, *notes))))

    def _blame(self, slips: Slips) -> None:
        self._slips = slips
        self.found = replace(
            self.found, blame=blame(slips, self._path), steps=steps_unnoticed(slips, self._path)
        )

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._level, self._path, self._watch)

    def _odds(self, change: Change) -> BlindOdds:
        tables = self._tracer.tables(change.sentry, change.doused)
        return BlindOdds(self._level, tables, self._tracer.tests, change.sentry, change.recast)

    def _trace(self) -> None:
        self._runner.tell("Tracing the blind path", 0, 1)
        try:
            odds = self._odds(_NO_CHANGE)
            self._put("blind", "ghost", Figure.exactly(odds.ghost))
            self._blame(odds.slips())
            self._is_traced = True
        except NotSeparable:
            known = ("blind", "ghost") in self.found.table
            if (
                not known
                and (chance := ghost_by_every_branch(self._level, self._path, self._watch)) is not None
            ):
                self._put("blind", "ghost", Figure.exactly(chance))
        self._runner.tell("Tracing the blind path", 1, 1)

    def _play(self, what: str, trials: Sequence[Run], work: int) -> list[list[Record]]:
        """Unless it was told how many, the runs so far show how many more the work allows.

        Work is counted and not timed, so every machine plays the same runs.
        """
        records, done, wanted = [list[Record]() for _ in trials], 0, self._runs or _FEWEST_RUNS
        while wanted > done + done // 4:
            seeds = range(self._seed + done, self._seed + wanted)
            for place, seed, record in self._runner.run(
                f"More {what.lower()}" if done else what, trials, seeds, _CHUNK
            ):
                if "error" in record:
                    raise FootpadError(
                        f"{self._level.name}: the run with seed {seed} failed: {record['error']}"
                    )
                records[place].append(record)
            done, spent = wanted, sum(record["work"] for each in records for record in each)
            if not self._runs:
                # A few cheap runs are no promise of many, so it grows by steps.
                wanted = min(_MOST_USUAL_RUNS, _GROWTH * done, work * done // max(1, spent))
        return records

    def _tally(self, sneak: Sneak, records: Sequence[Record]) -> None:
        for goal in GOALS:
            if (sneak, goal) not in self.found.table:
                self._put(sneak, goal, Figure.sampled(sum(each[goal] for each in records), len(records)))
        if late := sum(each["late"] for each in records):
            self._note(
                f"{late:,} of {len(records):,} {sneak} runs gave up or ran out of time, and count as lost."
            )

    def _play_blind(self) -> None:
        if (ghost := self.found.table.get(("blind", "ghost"))) and ghost.chance == 1:
            for goal in GOALS:
                self._put("blind", goal, ghost)
            return
        work = max(_LEAST_BLIND_WORK, _WORK["blind"] - _TRACED_MOVE * self._tracer.work)
        (records,) = self._play("Blind runs", [Run(self._level, self._path)], work)
        self._tally("blind", records)
        if not self._is_traced:
            self._blame(_slips_of(records))
        if ghost is None:
            dice = self._level.survey.stalkers or any(each.rolls for each in Squads.of(self._level).squads())
            why = "Some sentries use dice" if dice else "This walk can go too many ways to follow them all"
            self._note(f"{why}, so the blind ghost chance is an estimate.")

    def _try_changes(self) -> None:
        assert self.found.blame is not None
        changes, outcomes = worth_trying(self._level, self._slips, self.found.blame), list[Outcome]()
        if self._is_traced:
            self._tracer.allow(_TRACING_CHANGES)
            for done, change in enumerate([_NO_CHANGE, *changes]):
                self._runner.tell("Trying changes", done, len(changes))
                with suppress(NotSeparable):
                    odds = self._odds(change)
                    steps = steps_unnoticed(odds.slips(_MOMENTS_FOR_A_CHANGE), self._path)
                    outcomes.append(Outcome(change, Figure.exactly(odds.ghost), steps))
        played = [each for each in changes if all(each is not outcome.change for outcome in outcomes)]
        if not self._runs:
            played = self._affordable(played)
        better = _differing(outcomes) + (_differing(self._play_changes(played)) if played else [])
        better.sort(key=lambda each: (-each.ghost.rate, -each.steps))
        self.found = replace(self.found, changes=tuple(better))

    def _affordable(self, changes: list[Change]) -> list[Change]:
        """The first few, since a handful of runs of each would tell them apart by luck alone."""
        walk = walk_work(self._level, self._path) * _RUNS_FOR_A_CHANGE
        most = max(0 if self._is_traced else _FEWEST_CHANGES, _WORK["changes"] // walk - 1)
        if left := len(changes[most:]):
            self._note(f"On a level this large, {how_many(left, 'less likely change')} went untried.")
        return changes[:most]

    def _play_changes(self, changes: Sequence[Change]) -> list[Outcome]:
        """All play the same seeds, so that a difference is the change's doing."""
        changes = [_NO_CHANGE, *changes]
        trials = [
            Run(change.party_of(self._level), self._path, None, True, change.sentry, change.doused)
            for change in changes
        ]
        return [
            Outcome(
                change,
                Figure.sampled(sum(each["ghost"] for each in records), len(records)),
                steps_unnoticed(_slips_of(records), self._path),
            )
            for change, records in zip(
                changes, self._play("Runs with a change", trials, _WORK["changes"]), strict=True
            )
        ]

    def _play_watchful(self) -> None:
        trial = Run(self._level, blind_path(self._level), Watchful)
        (records,) = self._play("Watchful runs", [trial], _WORK["watchful"])
        self._tally("watchful", records)
        shares = blame(_slips_of(records), trial.path).sentries
        self.found = replace(
            self.found, watchful_risks={n: round(each.risk, 9) for n, each in shares.items()}
        )

    def _solve(self) -> None:
        from footpad.planning.solver import solve

        for_tricks = _SENTRIES_AT_FULL_EFFORT / max(_SENTRIES_AT_FULL_EFFORT, len(self._level.sentries))
        solution: Solution | None = None
        for done, goal in enumerate(GOALS):
            self._runner.tell("Planning", done, len(GOALS))
            if solution is None or solution.chance < 1:
                game, effort = Game(self._level, self._seed), 1 if goal == "ghost" else for_tricks
                solution = solve(game, goal=goal, effort=effort, watch=self._watch, known=solution)
                self._note(*(f"Perfect, {goal}: {caveat}" for caveat in solution.caveats))
            self._put("perfect", goal, Figure.solved(solution))
        self._runner.tell("Planning", len(GOALS), len(GOALS))


def _slips_of(records: Sequence[Record]) -> Slips:
    """A record that was kept on disk has lists for tuples."""
    slips = (each["slip"] for each in records if each["slip"])
    counts = Counter(Slip(sentry, who, cause, tuple(at), step) for sentry, who, cause, at, step in slips)
    return {slip: count / len(records) for slip, count in counts.items()}


def _differing(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Those that differ from the first, which has no change. With no chance, getting further counts."""
    return [
        each
        for each in outcomes[1:]
        if each.ghost != outcomes[0].ghost or (not each.ghost.rate and each.steps >= outcomes[0].steps + 1)
    ]
