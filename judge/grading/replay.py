"""Running every case of a plan on one program. This alone decides the verdict.

Scenarios share a process, which is what makes grading quick. But what one leaves behind there can
fail the next, so a failure must repeat alone. If one does not, all is run again with a process per
scenario, and only that run counts: a second try per case would be a second guess.

Visible cases run first, and hidden ones after them in a new process. So nothing that a student is
shown can come from a process that has seen a hidden input.
"""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from operator import attrgetter

from judge.errors import OutOfTimeError
from judge.execution.trial import Trial
from judge.model.observations import Observation, Run
from judge.model.outcomes import CaseOutcome, Mismatch, Outcome
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.result import CaseStatus
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

LIMITS_PER_GROUP = 3
"""After so many cases that ran into a limit, the rest of their group is not run."""
FREE_LOADING = 60.0
"""Seconds of loading that the total time leaves out: at home a file is loaded once."""
MAX_REPEATED = 12
"""Past so many failures, one is repeated only where it decides the points of its group."""
_PRINTED = attrgetter("stdout")


class Replay:
    def __init__(self, sandbox: Sandbox, plan: Plan, program: Program) -> None:
        """The plan must be narrowed to the program."""
        self._sandbox, self.plan, self.program = sandbox, plan, program
        self._begin(shares_processes=True)

    def _begin(self, *, shares_processes: bool) -> None:
        plan = self.plan
        self._shares_processes = shares_processes
        self._limits_hit: Counter[int] = Counter()
        self._failed_required = False
        self._time_used = self._time_loading = self._time_inferred = 0.0
        self._chain: list[Scenario] = []
        """The last scenario, after those that it follows."""
        self.outcomes = [
            CaseOutcome(index, case)
            for index, group in enumerate(plan.groups)
            for case in group.cases
        ]
        self.unloadable: Run | None = None
        """Set when the file does not compile or cannot be imported: one cause for many cases."""
        self.printed_on_load = ""
        self.stray_print: tuple[str, str] | None = None
        """The code and output of the first visible step that printed without being asked."""

    @property
    def out_of_time(self) -> bool:
        total_time = self.plan.settings.limits.total_time
        # The author chose the total time for the written tests, so inferred ones get their own.
        free = min(self._time_loading + min(self._time_inferred, total_time), FREE_LOADING)
        return self._time_used - free > total_time

    def run(self, *, until_first_failure: bool = False) -> "Replay":
        with Trial(self._sandbox, self.plan, self.program) as trial:
            try:
                self._run_all(trial, until_first_failure)
                if not self._failures_repeat(trial):
                    self._begin(shares_processes=False)
                    self._run_all(trial, until_first_failure)
            except OutOfTimeError:
                if not self._has_started():
                    raise  # the submission did not spend that time
                self._time_out_next_case()
        return self

    def _has_started(self) -> bool:
        has_outcome = any(outcome.status != "not_run" for outcome in self.outcomes)
        return has_outcome or self.failed or self._time_used > 0 or not self._shares_processes

    def _time_out_next_case(self) -> None:
        """Cases that the platform left no time for must not leave the submission correct."""
        waiting = [outcome for outcome in self.outcomes if self._may_run(outcome)]
        if not waiting or any(outcome.status == "time_limit" for outcome in self.outcomes):
            return
        outcome = waiting[0]
        outcome.status, outcome.scenario = "time_limit", outcome.case.scenarios[0]
        outcome.mismatch, outcome.hit_total_time = _timed_out(outcome.scenario), True

    def _run_all(self, trial: Trial, until_first_failure: bool) -> None:
        for hidden in (False, True):
            trial.restart()  # a guest that has seen a hidden case is never heard again
            self._chain = []
            if not hidden:
                self._probe_if_all_is_hidden(trial)
            for batch in self._batches(hidden):
                self._run_batch(trial, batch, until_first_failure)
                if until_first_failure and self.failed:
                    return
            self._run_repeats(trial, hidden)

    def _run_repeats(self, trial: Trial, hidden: bool) -> None:
        """Only where each call is right on its own, so that nothing but their order is to blame."""
        waiting = [each for each in self.outcomes if hidden or not each.case.hidden]
        unproven = {outcome.group for outcome in waiting if outcome.status != "correct"}
        for index, group in enumerate(self.plan.groups):
            case = group.repeat
            if case is None or case.hidden != hidden or index in unproven:
                continue
            if not self._shares_processes:
                trial.restart()
            tried = trial.run_one(case.scenarios[0])
            if tried.run.stopped or not tried.run.loaded:
                return  # the limits are meant for one case, so this proves nothing
            if tried.mismatch:
                status = status_of(tried.scenario, tried.mismatch)
                again = () if trial.session.ran_alone else (tried.scenario,)
                outcome = CaseOutcome(index, case, status, tried.scenario, tried.mismatch, again)
                self.outcomes.append(outcome)

    def _failures_repeat(self, trial: Trial) -> bool:
        """Waiting for a time limit again is dear, and is only done where points depend on it."""
        failed = [each for each in self.outcomes if each.mismatch and not each.hit_total_time]
        lost_groups = {outcome.group for outcome in failed if not outcome.to_repeat}
        doubtful = [outcome for outcome in failed if outcome.to_repeat]
        doubtful.sort(key=lambda outcome: outcome.status == "time_limit")
        budget = trial.session.time_used + self.plan.settings.limits.time
        for count, outcome in enumerate(doubtful):
            timed_out = outcome.status == "time_limit"
            enough = count >= MAX_REPEATED or trial.session.time_used > budget
            is_lost = outcome.group in lost_groups and not self.plan.groups[outcome.group].partial
            if is_lost and (timed_out or enough):
                continue
            trial.restart()
            *_, run = trial.session.run(outcome.to_repeat)
            if not trial.compare(outcome.to_repeat[-1], run):
                return False
            lost_groups.add(outcome.group)
        return True

    @property
    def failed(self) -> bool:
        return bool(self.unloadable) or any(outcome.mismatch for outcome in self.outcomes)

    def _probe_if_all_is_hidden(self, trial: Trial) -> None:
        """A file that does not load is explained from a guest that has seen nothing."""
        if all(outcome.case.hidden for outcome in self.outcomes):
            from judge.execution.jobs import compiled

            run = trial.run_one(compiled(Scenario(()))).run
            imported = all(outcome.case.scenarios[0].loads_first for outcome in self.outcomes)
            if not run.compiled or (imported and not run.loaded):
                self.unloadable = run

    def _batches(self, hidden: bool) -> list[list[CaseOutcome]]:
        """A property is a batch of its own, since its first failure ends it."""
        batches: list[list[CaseOutcome]] = []
        last_was_written = False
        for outcome in self.outcomes:
            if outcome.case.hidden != hidden:
                continue
            is_written = not outcome.case.property_name
            if is_written and last_was_written:
                batches[-1].append(outcome)
            else:
                batches.append([outcome])
            last_was_written = is_written
        return batches

    def _may_run(self, outcome: CaseOutcome) -> bool:
        if outcome.status != "not_run" or self.out_of_time or self._failed_required:
            return False
        if run := self.unloadable:
            return run.compiled and not outcome.case.scenarios[0].loads_first
        if self.plan.groups[outcome.group].partial:
            return True  # each case has points of its own
        return self._limits_hit[outcome.group] < LIMITS_PER_GROUP

    def _run_batch(self, trial: Trial, batch: list[CaseOutcome], until_first_failure: bool) -> None:
        while batch := [outcome for outcome in batch if self._may_run(outcome)]:
            owners = [outcome for outcome in batch for _ in outcome.case.scenarios]
            scenarios = [scenario for outcome in batch for scenario in outcome.case.scenarios]
            with closing(self._timed(trial, scenarios, batch[0].case.inferred)) as tried:
                for owner, latest in zip(owners, tried, strict=True):
                    if self._record(owner, latest):
                        continue
                    if not trial.session.ran_alone:
                        owner.to_repeat = tuple(self._chain)
                    self._failed_required = self.plan.groups[owner.group].required
                    if until_first_failure or self._failed_required:
                        return
                    lost_guest = latest.run.stopped or not latest.run.loaded
                    if lost_guest or len(batch) == 1 or self.out_of_time:
                        break  # what is left of the batch may have changed

    def _timed(
        self, trial: Trial, scenarios: list[Scenario], inferred: bool
    ) -> Generator[Outcome, None, None]:
        """Keeps the time, and the chain that each scenario is the end of."""
        session = trial.session
        used, loading = session.time_used, session.time_loading
        with closing(trial.run(scenarios, apart=not self._shares_processes)) as tried:
            for latest in tried:
                self._time_used += session.time_used - used
                self._time_loading += session.time_loading - loading
                if inferred:
                    self._time_inferred += session.time_used - used - session.time_loading + loading
                used, loading = session.time_used, session.time_loading
                if not latest.scenario.follows:
                    self._chain = []
                self._chain.append(latest.scenario)
                yield latest

    def _record(self, outcome: CaseOutcome, latest: Outcome) -> bool:
        """Record how a scenario of this case went, and say whether it passed."""
        scenario, run, mismatch = latest.scenario, latest.run, latest.mismatch
        visible = not outcome.case.hidden
        if visible and not run.loaded and not (scenario.setup and run.compiled):
            self.unloadable = run
            if not run.compiled or scenario.loads_first:
                return False
        if mismatch is None and self.out_of_time:
            mismatch, outcome.hit_total_time = _timed_out(scenario), True
        if mismatch:
            outcome.status, outcome.scenario = status_of(scenario, mismatch), scenario
            outcome.mismatch = mismatch
            if run.stopped not in (None, "crash"):
                self._limits_hit[outcome.group] += 1
            return False
        if visible:
            self._note_printing(scenario, run)
        if scenario is outcome.case.scenarios[-1]:
            outcome.status = "correct"
        return True

    def _note_printing(self, scenario: Scenario, run: Run) -> None:
        if run.load.stdout and not self.plan.settings.compat.load_output_counts:
            self.printed_on_load = self.printed_on_load or run.load.stdout
        if self.stray_print is None and any(map(_PRINTED, run.steps)):
            for step, seen in zip(scenario.steps, run.steps, strict=True):
                if seen.stdout and step.expect.stdout is None and step.code and step.shown:
                    self.stray_print = step.code, seen.stdout
                    return


def _timed_out(scenario: Scenario) -> Mismatch:
    return Mismatch(len(scenario.steps) - 1, "limit", Observation(stopped="time_limit"))


def status_of(scenario: Scenario, mismatch: Mismatch) -> CaseStatus:
    seen = mismatch.seen
    if seen.stopped and seen.stopped != "crash":
        return seen.stopped
    if seen.stopped or mismatch.channel == "load":
        return "runtime_error"
    unasked = seen.raised and not scenario.steps[mismatch.step].expect.raises
    if mismatch.channel == "exception" and unasked:
        return "runtime_error"
    return "wrong"
