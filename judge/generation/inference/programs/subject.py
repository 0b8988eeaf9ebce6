"""A program as a subject of inference, and a function that reads as one does."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.domains import Signature, infer_signature
from judge.generation.inference.domains.base import Choice
from judge.generation.inference.programs.as_property import program_body
from judge.generation.inference.programs.reading import reading_everything
from judge.generation.inference.programs.sources import (
    Place,
    Source,
    is_small,
    places_of,
    source_of,
)
from judge.generation.inference.subject import Example, Material, Subject, reopened
from judge.model.program import Program
from judge.model.record import Record
from judge.model.scenarios import Reason, Scenario, Step
from judge.source.trees import find

NAME = "program"
_MOST_FORMS = 6
_LARGEST_FILE = 20_000


class Form(Record):
    """One shape of input. A program with a menu has several."""

    model: Step
    """An example of it, which waits for the reference's answer."""
    sources: tuple[Source, ...]


class ProgramSubject(Subject, frozen=True):
    forms: tuple[Form, ...]
    """One for each signature."""
    setup: str = ""

    def draft(self, chooser: Chooser) -> Scenario:
        index = chooser.below(len(self.forms))
        form, values = self.forms[index], self.signatures[index].draw(chooser)
        step = form.model
        try:
            for source in form.sources:
                step = source.filled(step, values)
        except ValueError:
            raise NoFitError from None
        return Scenario((step,), setup=self.setup)

    def property_body(self) -> list[str]:
        return program_body(self.signatures[0], self.forms[0].sources)

    def rivals(self, reference: Program) -> list[tuple[Reason, Program]]:
        if self.name != NAME:
            return []
        return [(Reason("not_inferred.unread"), reading_everything(reference))]


def program_subjects(material: Material) -> list[Subject]:
    """The program, and each function that is given the name of a file."""
    workdir = _texts(material.settings.workdir)
    functions = {node.name for node in find(material.reference, ast.FunctionDef)}
    by_name: dict[str, list[Example]] = defaultdict(list)
    for example in material.examples:
        step, *later = example.scenario.steps
        step = _with_named_files(step, workdir)
        if step.mode != "program" and not step.files:
            continue
        if later or step.expect.raises or not places_of(step) or not is_small(step):
            continue
        name = NAME if step.mode == "program" else step.code.partition("(")[0]
        if step.mode == "program" or name in functions:
            scenario = Scenario((step,), setup=example.scenario.setup)
            by_name[name].append(replace(example, scenario=scenario))
    subjects = [_subject(name, examples, material) for name, examples in by_name.items()]
    return [subject for subject in subjects if subject.forms]


def _texts(files: tuple[tuple[str, bytes], ...]) -> dict[str, str]:
    texts = {}
    for name, content in files:
        with suppress(UnicodeDecodeError):
            if len(content) <= _LARGEST_FILE and b"\r" not in content and b"\0" not in content:
                texts[name] = content.decode()
    return texts


def _with_named_files(step: Step, workdir: dict[str, str]) -> Step:
    """A file whose name is given is input. One that the reference knows by name is the task's."""
    given = {*step.arguments, *(step.stdin or "").splitlines(), *re.split("['\"]", step.code)}
    named = {name: text for name, text in workdir.items() if name in given}
    return replace(step, files=tuple((named | dict(step.files)).items()))


def _subject(name: str, examples: list[Example], material: Material) -> ProgramSubject:
    setup = examples[0].scenario.setup
    examples = [example for example in examples if example.scenario.setup == setup]
    alike: dict[tuple[Place, ...], list[Example]] = defaultdict(list)
    for example in examples:
        alike[places_of(_step(example))].append(example)
    found = (each for group in alike.values() for each in _forms(group, material))
    pairs = list(islice(found, _MOST_FORMS))
    signatures = tuple(replace(signature, name=name) for _, signature in pairs)
    return ProgramSubject(name, tuple(examples), signatures, tuple(f for f, _ in pairs), setup)


def _step(example: Example) -> Step:
    return example.scenario.steps[0]


def _forms(examples: list[Example], material: Material) -> Iterator[tuple[Form, Signature]]:
    """One that fits all examples, or else one for each number of lines."""
    steps = [_step(example) for example in examples]
    if whole := _form(steps, material):
        yield whole
        return
    by_length: dict[tuple[int, ...], list[Step]] = defaultdict(list)
    for step in steps:
        by_length[tuple(len(place.lines(step)) for place in places_of(step))].append(step)
    yield from filter(None, (_form(group, material) for group in by_length.values()))


def _form(steps: list[Step], material: Material) -> tuple[Form, Signature] | None:
    sources = []
    rows: list[dict[str, Any]] = [{} for _ in steps]
    for place in places_of(steps[0]):
        found = source_of(place, steps, material.reference)
        if found is None:
            return None
        sources.append(found[0])
        rows = [row | more for row, more in zip(rows, found[1], strict=True)]
    landmarks = {name: material.landmarks.about(name, material.reference) for name in rows[0]}
    signature = infer_signature(NAME, rows, landmarks)
    files = [name for name, _ in (*steps[0].files, *material.settings.workdir)]
    for name in rows[0]:
        if all(row[name] in files for row in rows):
            choice = Choice(tuple(dict.fromkeys(row[name] for row in rows)))
            signature = replace(signature, inputs=signature.inputs | {name: choice})
    return Form(reopened(steps[0]), tuple(sources)), signature
