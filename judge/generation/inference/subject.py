"""A subject is one thing that inference tests: a function, a class or a program."""

import ast
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from judge.compare.text import same_text
from judge.generation.inference.chooser import Chooser
from judge.generation.inference.domains import Signature
from judge.generation.inference.landmarks import Landmarks
from judge.model.expectations import Expect, Returns, Writes
from judge.model.inference import InputRule
from judge.model.plan import Settings
from judge.model.program import Program
from judge.model.scenarios import Reason, Scenario, Step


class Example(Struct, frozen=True):
    """A visible written case, with its expectations."""

    scenario: Scenario
    group: int


class Material(Struct, frozen=True):
    """All that inference may go by. Hidden cases are not in it."""

    examples: tuple[Example, ...]
    reference: ast.Module
    landmarks: Landmarks
    settings: Settings


class Subject(Struct, frozen=True):
    """Each kind of subject adds what it needs to turn drawn values into steps."""

    name: str
    examples: tuple[Example, ...]
    """The reference must pass these, and new answers must be of the same sort as theirs."""
    signatures: tuple[Signature, ...]
    """Its inputs. Descriptions, questions and the rules under `inputs:` all go through these."""

    @property
    def steps(self) -> list[Step]:
        """Of all its examples."""
        return [step for example in self.examples for step in example.scenario.steps]

    def draft(self, chooser: Chooser) -> Scenario:
        """A scenario with `reopened` steps. Raises NoFitError now and then."""
        raise NotImplementedError

    def rivals(self, reference: Program) -> list[tuple[Reason, Program]]:
        """Programs that differ from the reference on invalid input, each with the reason."""
        return []

    def describe(self, language: str) -> list[str]:
        if len(self.signatures) == 1:
            return self.signatures[0].describe(language)
        lines = [f"{s.name}.{line}" for s in self.signatures for line in s.describe(language)]
        return list(dict.fromkeys(lines))

    def edges(self) -> Iterator[InputRule]:
        for signature in self.signatures:
            yield from signature.edges()

    def answered(self, rule: InputRule) -> "Subject | None":
        """None if the rule is about something else."""
        changed = [signature.answered(rule) for signature in self.signatures]
        if not any(changed):
            return None
        pairs = zip(changed, self.signatures, strict=True)
        return replace(self, signatures=tuple(new or old for new, old in pairs))

    def property_body(self) -> list[str]:
        """The lines of a `@holds` function that draws much the same. Empty if there is none."""
        return []


def drawing_source(signature: Signature) -> list[str]:
    """The lines of a property that draw much the same inputs, each into its own variable."""
    inputs = signature.inputs
    lines = [f"{name} = draw({domain.strategy()})" for name, domain in inputs.items()]
    own = [each for each in signature.relations if inputs.keys() >= {*each.names}]
    return [*lines, *(f"assume({relation.source()})" for relation in own)]


def has_one_answer(step: Step) -> bool:
    """A check function or `one_of` says that the reference's answer is not the only right one."""
    expect = step.expect
    if expect.checks or (expect.returns and len(expect.returns.options) > 1):
        return False
    texts = filter(None, (expect.stdout, expect.stderr, *dict(expect.files).values()))
    return all(same_text(t.options[0], other, t.rules) for t in texts for other in t.options)


def reopened(step: Step) -> Step:
    """The reference answers again, under the same rules for comparing."""
    old = step.expect
    if old == Expect(unchanged=old.unchanged):
        return replace(step, example=None, line=0)
    texts = [part for part in (old.stdout, *(text for _, text in old.files)) if part]
    expect = Expect(
        returns=old.returns and Returns((), old.returns.any_order, old.returns.tolerance),
        stdout=Writes((), texts[0].rules) if texts else None,
        unchanged=old.unchanged,
    )
    return replace(step, expect=expect, ask_reference=True, example=None, line=0)
