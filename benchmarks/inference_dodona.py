"""Measure inferred tests on real Dodona exercises.

    python -m benchmarks.inference_dodona CHECKOUTS LIST [--half tuning|set-aside] [--sample N]
    python -m benchmarks.inference_dodona CHECKOUTS LIST --mutants 40 --sample 40
    python -m benchmarks.inference_dodona CHECKOUTS LIST --solutions FOLDER

CHECKOUTS and LIST are those of `dodona_corpus`. FOLDER holds right solutions, and a `list.tsv` with
a line `owner/name/exercise<TAB>file` for each.

A mutant that the exercise's own suite lets through is *exposed* when it differs from the solution,
by the exercise's own rules for comparing, on an input of the plan or of an independent search. That
search knows nothing of inference. It replaces a few numbers and words of an example by values
within what the other examples have at that place, and keeps what the solution answers. It cannot
read the statement, so some of its inputs are not valid. A mutant that neither finds is not counted,
which flatters the share killed, so the share of those that the search exposes is given as well.
"""

import argparse
import hashlib
import os
import statistics
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.dodona_corpus import add_corpus_arguments, rows
from benchmarks.exposing import searched
from judge.errors import CheckCrash, ExerciseError
from judge.execution.trial import Trial
from judge.files.text import decode_text
from judge.formats.locate import find_exercise
from judge.messages import phrase_reason
from judge.model.program import Program
from judge.planning.build import build_plan
from judge.sandbox import open_sandbox
from judge.source.mutations.mutants import mutants_of
from judge.source.transcript import expected_display

MUTANT_TIME = 0.25
"""Seconds for a scenario. Dodona's own limit would make each endless loop cost 42."""
SEARCHED_INPUTS = 300


def name_of(row):
    return f"{row['repo']}/{row['exercise']}"


def half_of(row):
    return ("tuning", "set-aside")[hashlib.sha256(name_of(row).encode()).digest()[0] % 2]


def planned(row):
    """With its CPU time, guests included: they are counted when their sandbox has closed."""
    before = sum(os.times()[:4])
    with closing(open_sandbox()) as sandbox:
        plan = build_plan(find_exercise(row["folder"]).inferring("grade"), sandbox)
    return plan, sum(os.times()[:4]) - before


def scenarios_of(plan, *, inferred):
    cases = [case for group in plan.groups for case in group.cases if case.inferred == inferred]
    return [scenario for case in cases for scenario in case.scenarios]


def takes_input(plan):
    """Something is typed, given or passed to it."""
    steps = [step for each in scenarios_of(plan, inferred=False) for step in each.steps]
    for step in steps:
        has_arguments = "(" in step.code.replace("()", "")
        if (step.stdin or "").strip() or step.arguments or step.files or has_arguments:
            return True
    return False


def first_failure(trial, scenarios):
    with closing(trial.run(scenarios)) as outcomes:
        return next((outcome for outcome in outcomes if outcome.mismatch), None)


def shown(outcome):
    index, seen = outcome.mismatch.step, outcome.mismatch.seen
    steps = outcome.scenario.steps[: index + 1]
    given = " ; ".join(step.code or repr(step.stdin) for step in steps[-3:])
    got = seen.stopped or seen.raised or seen.stdout or seen.value
    return (
        f"{given[-200:]}: expected {expected_display(steps[-1])[-120:]!r}, got {str(got)[-120:]!r}"
    )


class Measurement:
    def __init__(self, sandbox, mutants):
        self.sandbox, self.mutants = sandbox, mutants
        self.counts, self.seconds = Counter(), []

    def measure(self, row, solutions):
        try:
            plan, seconds = planned(row)
        except ExerciseError:
            self.counts["refused, with or without inference"] += 1
            return
        if not takes_input(plan):
            return
        self.seconds.append(seconds)
        count = sum(each.scenarios for each in plan.inferred)
        self.counts["exercises with input"] += 1
        self.counts["of those, with inferred tests"] += count > 0
        self.counts["inferred scenarios"] += count
        reasons = [phrase_reason(each.why_not) for each in plan.inferred if each.why_not]
        why = "; ".join(dict.fromkeys(reasons))
        print(f"{count:4} {seconds:5.1f} s  {name_of(row)[-60:]}  {why}", flush=True)
        for file in solutions:
            self.try_solution(plan, file)
        if self.mutants:
            self.try_mutants(plan, Program.of(decode_text(row["file"].read_bytes())))

    def try_solution(self, plan, file):
        program = Program.of(decode_text(file.read_bytes()))
        plan = plan.narrowed_to(program)
        with Trial(self.sandbox, plan, program) as trial:
            failure = first_failure(trial, scenarios_of(plan, inferred=True))
        self.counts["right solutions"] += 1
        self.counts["of those, rejected"] += failure is not None
        if failure:
            print(f"    REJECTED {file.name}: {shown(failure)}")

    def try_mutants(self, plan, solution):
        limits = replace(plan.settings.limits, time=MUTANT_TIME)
        plan = replace(plan, settings=replace(plan.settings, limits=limits)).narrowed_to(solution)
        suite, inferred = (scenarios_of(plan, inferred=each) for each in (False, True))
        with Trial(self.sandbox, plan, solution) as trial:
            if first_failure(trial, suite):
                return  # it is too slow for this limit, or wrong
            search = searched(trial, suite, Random(0), SEARCHED_INPUTS)
        mutants = mutants_of(solution.source, is_program=not suite[0].loads_first)
        for mutant in Random(0).sample(mutants, min(len(mutants), self.mutants)):
            with Trial(self.sandbox, plan, solution.with_source(mutant.source)) as trial:
                self.try_mutant(trial, mutant, suite, inferred, search)

    def try_mutant(self, trial, mutant, suite, inferred, search):
        self.counts["mutants"] += 1
        try:
            if first_failure(trial, suite):
                return
        except CheckCrash:
            return
        self.counts["mutants that the suite lets through"] += 1
        is_killed = first_failure(trial, inferred) is not None
        exposure = first_failure(trial, search)
        self.counts["of those, exposed"] += is_killed or exposure is not None
        self.counts["of those, killed"] += is_killed
        self.counts["exposed by the search"] += exposure is not None
        self.counts["exposed by the search, and killed"] += is_killed and exposure is not None
        if exposure and not is_killed:
            print(f"    MISSED {mutant.after.strip()[:80]!r} on {shown(exposure)}")


def solutions_in(folder):
    found = {}
    for line in (folder / "list.tsv").read_text("utf-8").splitlines():
        exercise, file = line.split("\t")
        found.setdefault(exercise, []).append(folder / file)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpus_arguments(parser)
    parser.add_argument("--half", choices=("tuning", "set-aside"), help="by a hash of the path")
    parser.add_argument("--sample", type=int, help="only so many exercises, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mutants", type=int, default=0, help="the most for each exercise")
    parser.add_argument("--solutions", type=Path, help="only the exercises of these solutions")
    parser.add_argument("--without", type=Path, help="leave out the exercises of these solutions")
    arguments = parser.parse_args()
    chosen = [row for row in rows(arguments) if arguments.half in (None, half_of(row))]
    solutions = solutions_in(arguments.solutions) if arguments.solutions else {}
    if arguments.solutions:
        chosen = [row for row in chosen if name_of(row) in solutions]
    if arguments.without:
        chosen = [row for row in chosen if name_of(row) not in solutions_in(arguments.without)]
    if arguments.sample:
        chosen = Random(arguments.seed).sample(chosen, min(len(chosen), arguments.sample))
    with closing(open_sandbox()) as sandbox:
        measurement = Measurement(sandbox, arguments.mutants)
        for row in chosen:
            measurement.measure(row, solutions.get(name_of(row), ()))
    print()
    for what, count in measurement.counts.items():
        print(f"{count:6}  {what}")
    if seconds := measurement.seconds:
        print(f"CPU s a plan: median {statistics.median(seconds):.2f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main()
