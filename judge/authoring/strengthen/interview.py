"""Telling a teacher what was inferred, and asking about the edges one by one."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from judge.authoring.check.exercise import PlannedExercise, actual_answer
from judge.authoring.check.findings import place, subject_name
from judge.authoring.strengthen import editing
from judge.authoring.strengthen.gaps import gaps_of
from judge.authoring.strengthen.submissions import HandedIn, PassingWork
from judge.errors import ExerciseError, UsageError
from judge.files.text import spelt_out
from judge.formats.native.inputs import parse_rule, rule_text
from judge.generation.inference.questions import Inquiry, Question
from judge.messages import os_reason, phrase, phrase_reason, terminal_language
from judge.model.inference import InputRule
from judge.model.scenarios import Scenario, Step
from judge.model.values import shorten
from judge.source.transcript import expected_display, prompt

_MAX_MUTANTS, _MAX_NAMES, _MAX_LINES = 5, 12, 16

Ask = Callable[[str], str]
"""Shows a prompt, and gives what was typed."""


class Interview:
    def __init__(
        self, exercise: PlannedExercise, handed_in: Iterable[HandedIn] | None = None
    ) -> None:
        """The exercise must be planned with `infer` off."""
        self._exercise, self._language = exercise, terminal_language()
        self._location = exercise.location
        self._inquiry = Inquiry(exercise.location, exercise.sandbox, exercise.plan)
        self._class = None if handed_in is None else PassingWork(exercise, handed_in)

    @property
    def can_save(self) -> bool:
        """A Dodona exercise has no file that holds answers."""
        return self._location.format == "native"

    def describe(self) -> bool:
        """Says what the inputs are taken to be and what the tests miss. False if nothing is."""
        plan = self._inquiry.plan()
        subjects = {subject.name: subject for subject in self._inquiry.subjects}
        for note in plan.inferred:
            name = subject_name(note.name) or self._location.name
            if not note.scenarios:
                self._tell("nothing", name=name, why=phrase_reason(note.why_not))
                continue
            self._tell("inputs", name=name, count=note.scenarios)
            _print_indented(subjects[note.name].describe(self._language))
        if not subjects:
            return False
        inferred = replace(self._exercise, plan=plan).narrowed_to_reference()
        self._tell_gaps(inferred)
        if self._class:
            passing, size = len(self._class.programs), self._class.class_size
            self._tell("class", count=passing, size=size, new_paragraph=True)
            cases = [case for case in inferred.cases if case.inferred]
            scenarios = [each for case in cases for each in case.scenarios]
            self._class.leave_out(self._tell_impact("would_fail", scenarios))
        return True

    def list_questions(self) -> None:
        """Without a terminal: each question, with the lines that would answer it."""
        questions = self._inquiry.questions()
        for question in questions:
            self._show(question)
            self._tell("if_yes", line=rule_text(question.yes))
            if question.no:
                self._tell("if_no", line=rule_text(question.no))
        if not questions:
            self._tell("no_questions", new_paragraph=True)
        elif self.can_save:
            self._tell("how_to_answer", file=place(self._location.definition), new_paragraph=True)
        else:
            self._tell("import_first", new_paragraph=True)

    def ask_questions(self, ask: Ask) -> None:
        """An answer can open or close other edges, so the questions are made anew after each."""
        passed_over: set[InputRule] = set()
        questions = self._inquiry.questions()
        while questions := [each for each in questions if each.yes not in passed_over]:
            question = questions[0]
            passed_over.add(question.yes)
            self._show(question)
            choice = self._choice(ask, "prompt", ("yes", "no", "skip", "stop"))
            if choice == "stop":
                return
            if choice == "yes":
                self.answer(rule_text(question.yes))
                questions = self._inquiry.questions()
            elif choice == "no" and question.no:
                self.answer(rule_text(question.no))
        self._tell("no_questions", new_paragraph=True)

    def answer(self, line: str) -> None:
        """Saved at once, so that stopping halfway loses nothing."""
        if not self.can_save:
            raise UsageError(phrase("strengthen.import_first"))
        try:
            self._inquiry.answer(parse_rule(line))
        except ValueError as error:
            raise UsageError(f"{line!r}: {error}") from None
        editing.add_input(self._location.definition, line)
        self._tell("saved", line=line, file=place(self._location.definition))

    def offer_grading(self, ask: Ask | None) -> None:
        """For an exercise whose `infer` is off, where the answers would do nothing."""
        self._tell("is_off", new_paragraph=True)
        if ask and self._choice(ask, "turn_on", ("yes", "no")) == "yes":
            editing.set_infer(self._location.definition, "grade")
            self._tell("saved", line="infer: grade", file=place(self._location.definition))

    def write_properties(self) -> None:
        file = self._location.properties
        try:
            with file.open("x", encoding="utf-8") as opened:
                opened.write(self._inquiry.properties_source(self._language))
        except OSError as error:
            advice = phrase("file.rename_first") if isinstance(error, FileExistsError) else ""
            message = phrase("file.unwritable", reason=os_reason(error), advice=advice).rstrip()
            raise ExerciseError.at(file, 0, message) from None
        self._tell("written", file=place(file), new_paragraph=True)

    def _tell_gaps(self, inferred: PlannedExercise) -> None:
        gaps = gaps_of(inferred)
        if not gaps.mutants:
            self._tell("no_mutants", new_paragraph=True)
            return
        if not gaps.missed:
            self._tell("no_gaps", count=gaps.mutants, new_paragraph=True)
            return
        self._tell("gaps", count=gaps.mutants, missed=len(gaps.missed), new_paragraph=True)
        for mutant in gaps.missed[:_MAX_MUTANTS]:
            old, new = (" ".join(text.split()) for text in (mutant.before, mutant.after))
            self._tell("mutant", line=mutant.line, old=shorten(old, 80), new=shorten(new, 80))
        caught = len(gaps.missed) - len(gaps.left)
        if len(gaps.missed) == 1:
            self._tell("gap_closed" if caught else "gap_open")
        else:
            self._tell("gaps_closed", caught=caught, count=len(gaps.missed))

    def _show(self, question: Question) -> None:
        print(f"\n{spelt_out(question.text(self._language))}")
        _print_indented(_transcript(question.scenario.steps))
        self._tell_impact("yes_fails", question.scenarios)

    def _tell_impact(self, key: str, scenarios: Sequence[Scenario]) -> list[str]:
        """Gives the students who fail them."""
        if not self._class:
            return []
        impact = self._class.impact(scenarios)
        names = ", ".join(impact.failing[:_MAX_NAMES]) or phrase("strengthen.nobody")
        if len(impact.failing) > _MAX_NAMES:
            names += ", …"
        self._tell(key, count=len(impact.failing), names=names)
        if doubt := impact.doubt:
            self._tell("doubt", count=doubt.students, passing=len(self._class.programs))
            _print_indented(_transcript(doubt.scenario.up_to(doubt.mismatch.step).steps))
            self._tell("they_give")
            _print_indented(actual_answer(doubt.scenario, doubt.mismatch).splitlines())
        return impact.failing

    def _choice(self, ask: Ask, key: str, choices: tuple[str, ...]) -> str:
        while True:
            try:
                typed = ask(phrase(f"strengthen.{key}") + " ").strip().lower()
            except EOFError:
                return choices[-1]
            if not typed and "skip" in choices:
                return "skip"
            for choice in choices:
                if typed in phrase(f"strengthen.key_{choice}").split(","):
                    return choice

    def _tell(self, key: str, *, new_paragraph: bool = False, **fields: object) -> None:
        if new_paragraph:
            print()
        print(spelt_out(phrase(f"strengthen.{key}", **fields)), flush=True)


def _transcript(steps: Sequence[Step]) -> list[str]:
    lines = []
    for step in steps:
        if step.shown:
            lines += [*prompt(step).splitlines(), *expected_display(step).splitlines()]
    return lines


def _print_indented(lines: list[str]) -> None:
    if len(lines) > _MAX_LINES:
        lines = [*lines[: _MAX_LINES // 2], "…", *lines[-_MAX_LINES // 2 :]]
    for line in lines:
        print(f"    {spelt_out(shorten(line, 300))}")
