"""Running scenarios on one program, in as few guests as it allows."""

import sys
from collections.abc import Generator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Self

from msgspec.structs import asdict, replace

from judge.errors import SandboxError
from judge.execution import replies
from judge.execution.watching import START_UP, WatchedGuest
from judge.model.observations import QUIET, Observation, Run
from judge.model.plan import MB, Limits, Plan
from judge.model.program import Program
from judge.model.scenarios import Scenario, Step
from judge.sandbox.protocol import Sandbox

if TYPE_CHECKING:
    from judge.execution.dialogues import Partner

Candidate = tuple[str, list[tuple[str, int]], int]
"""An edited source, where each of its files starts, and how many lines it may run."""
Tracing = bool | tuple[str, list[int], dict[int, int]]
"""True notes the lines that run. The tuple is the source of a recorder, with what it needs."""

_HARNESS_TIME = 1.0
"""Seconds that pytest may spend on itself, on top of a scenario's limit."""
_COUNTING_TIME = 10
"""Counting makes code slower, and its steps should decide rather than the clock."""
_FIGURE_TIME = 2.0
"""The same for matplotlib, which takes most of a second to save a first figure."""
_PACKAGE_MEMORY = 1024 * MB
"""Compiled packages reserve far more address space than they use."""


class Session:
    """Keeps a guest warm, and starts another when a scenario has cost the last its life."""

    def __init__(self, sandbox: Sandbox, plan: Plan, program: Program) -> None:
        self._sandbox, self._plan, self._program = sandbox, plan, program
        self._limits = plan.settings.limits
        self._guest: WatchedGuest | None = None
        self._harness = ""
        self.partner: Partner | None = None
        """Without one, nobody answers in a dialogue."""
        self.time_used = 0.0
        """CPU seconds of its scenarios, or what their waiting is worth where that is more."""
        self.time_loading = 0.0
        """The part of that which went to loading the file, in the guest's own word."""
        self.ran_alone = False
        """Whether the last run's guest had seen no other scenario, but those that it follows."""
        self.run_is_common = False
        """Whether the last run is one of the small ones that programs share."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the guest. The next scenario gets a new process and a new folder."""
        guest, self._guest = self._guest, None
        if guest:
            guest.process.close()

    def run_one(
        self, scenario: Scenario, *, trace: Tracing = False, names: dict[str, object] | None = None
    ) -> Run:
        """`names` gives the steps variables, as values in their form on the wire."""
        (run,) = self.run([scenario], trace=trace, names=names)
        return run

    def _converse(self, step: Step, limits: Limits) -> Observation:
        from judge.execution.dialogues import converse

        assert self._guest and step.expect.dialogue
        return converse(self._guest, limits, step.expect.dialogue, self.partner)

    def run(
        self,
        scenarios: Sequence[Scenario],
        *,
        trace: Tracing = False,
        names: dict[str, object] | None = None,
        candidates: Sequence[Candidate] = (),
    ) -> Generator[Run, None, None]:
        """One run per scenario, as they come. Closing the generator early ends the guest.

        With `candidates`, each scenario runs on its own edited version of the program.
        """
        pending = done = 0
        try:
            while done < len(scenarios):
                if not pending:
                    jobs: Sequence[object] = self._jobs(self._for_one_guest(scenarios[done:]))
                    if candidates:
                        jobs = list(zip(candidates[done:], jobs, strict=False))
                    if refusal := self._submit((jobs, trace, names)):
                        done += 1
                        yield Run(refusal, compiled=False)
                        continue
                    pending = len(jobs)
                run = self._collect(scenarios[done], pending, may_retry=not candidates)
                pending -= 1
                if run is None or run.stopped or scenarios[done].counted:
                    pending = 0
                    self.close()
                if run is not None:
                    done += 1
                    yield run
        except SandboxError:
            self.close()
            raise
        finally:
            if pending:
                self.close()

    def run_apart(self, scenarios: Sequence[Scenario]) -> Generator[Run, None, None]:
        """Like `run`, with a new guest for each scenario that does not follow the last."""
        for scenario in scenarios:
            if not scenario.follows:
                self.close()
            yield self.run_one(scenario)

    def _for_one_guest(self, scenarios: Sequence[Scenario]) -> list[Scenario]:
        """The first of them, as far as they have one harness. Another harness ends the guest."""
        if scenarios[0].counted:
            self.close()
            return [scenarios[0]]
        if scenarios[0].harness != self._harness:
            self.close()
            self._harness = scenarios[0].harness
        return list(takewhile(self._shares_guest, scenarios))

    def _shares_guest(self, scenario: Scenario) -> bool:
        return scenario.harness == self._harness and not scenario.counted

    def _jobs(self, scenarios: Sequence[Scenario]) -> list[bytes]:
        if self._sandbox.python == sys.version_info[:2]:
            return [scenario.job for scenario in scenarios]
        return [self._plan.guest_jobs.get(each.job) or _portable(each) for each in scenarios]

    def _submit(self, batch: object) -> Observation | None:
        """Hand a batch to the guest, or say why the file does not compile."""
        if self._guest:
            self._guest.send(batch)
            return None
        settings, paths = self._plan.settings, self._plan.package_paths
        program, files = self._program, settings.workdir
        workdir = sum(len(content) for _, content in files)
        limits = replace(
            self._limits,
            memory=self._limits.memory + 2 * workdir + (_PACKAGE_MEMORY if paths else 0),
            disk=self._limits.disk + workdir,
        )
        guest = self._guest = WatchedGuest(
            self._sandbox.start(limits, tuple(paths.values())), limits
        )
        options = {"prompts": settings.prompts, **asdict(settings.compat)}
        options["starts"] = [(part.file, part.start) for part in program.parts if part.file]
        options["is_notebook"] = bool(program.cells)
        guest.send((program.source, options, limits.output, files, paths))
        guest.send(batch)
        self._sandbox.prepare_for(program.source)
        guest.await_ready()
        guest.start_up_time = guest.lap(START_UP)
        compiling = guest.next(START_UP)
        seconds = guest.lap(START_UP)
        self.time_used += seconds
        self.time_loading += seconds
        if compiling is QUIET:
            return None
        self.close()
        return compiling

    def _collect(self, scenario: Scenario, pending: int, *, may_retry: bool) -> Run | None:
        """None when a new guest must try: this one could load the file before, and now cannot.

        Top-level code runs once at home. Here its threads or descriptors pile up. Only loading is
        tried again, since a second try at a step would be a second guess.
        """
        guest, limits = self._guest, self._limits
        assert guest
        reply_count = 1 + len(scenario.steps)
        guest.replies_due = pending * reply_count
        self.ran_alone = guest.is_new or (self.ran_alone and bool(scenario.follows))
        self.run_is_common = False
        if not guest.is_new and (common := guest.common_run(reply_count)):
            self.run_is_common = guest.has_loaded = True
            self.time_used += guest.lap(limits)
            return common
        if scenario.counted:
            limits = replace(limits, time=limits.time * _COUNTING_TIME)
        if scenario.harness:
            limits = replace(limits, time=limits.time + _HARNESS_TIME)
        if "matplotlib" in self._plan.package_paths and scenario.may_draw:
            limits = replace(limits, time=limits.time + _FIGURE_TIME)
        if scenario.harness and guest.is_new:
            load = guest.next(START_UP)  # no student code has run yet
            guest.start_up_time += guest.lap(START_UP)
        else:
            load = guest.next(limits)
        guest.is_new = False
        steps = []
        if load.raised is None and load.stopped is None:
            for step in scenario.steps:
                seen = self._converse(step, limits) if step.expect.dialogue else guest.next(limits)
                steps.append(seen)
                if seen.stopped:
                    break
        seconds = guest.lap(limits)
        self.time_used += seconds
        if load.value:
            self.time_loading += min(seconds, replies.seconds(load.value))
            load = replace(load, value=None)
        run = Run(load, tuple(steps))
        if run.loaded:
            guest.has_loaded = True
        elif may_retry and guest.has_loaded and not scenario.follows:
            self.time_used += guest.start_up_time  # or a file could have guests started for free
            return None
        return run


def _portable(scenario: Scenario) -> bytes:
    from judge.execution.jobs import portable_job  # brings in `ast`

    return portable_job(scenario)
