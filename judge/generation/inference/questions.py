"""The edges of what the examples show, as questions for the teacher.

inquiry = Inquiry(location, sandbox, load_plan(location.inferring("off"), sandbox))
for question in inquiry.questions():
    print(question.text("en"), question.scenario.steps[-1].code)
inquiry.answer(question.yes)  # and put `rule_text(question.yes)` under `inputs:`
"""

from collections.abc import Callable, Iterable, Sized
from contextlib import closing
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.formats.location import Location
from judge.formats.native.inputs import UNRELATED
from judge.formats.solutions import read_reference
from judge.generation import engine
from judge.generation.inference.cases import draft_of, subjects_of, with_inferred
from judge.generation.inference.chooser import Chooser
from judge.generation.inference.dialects import in_own_words
from judge.generation.inference.domains.base import values_of
from judge.generation.inference.domains.containers import walk
from judge.generation.inference.sieve import Sieve
from judge.generation.inference.subject import Subject
from judge.messages import say
from judge.model.inference import InputRule
from judge.model.plan import Exercise, Plan
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

_BY_IMPORTANCE = (
    *("be empty", "repeat", "be zero", "have one element", "be one", "be negative", UNRELATED),
    *("be unsorted", "be in any case", "be any number", "be any text", "from", "be ragged"),
)
"""Edges, by how often students go wrong there."""
_AT_EDGE: dict[str, Callable[[Any], bool]] = {
    "be empty": lambda part: isinstance(part, Sized) and len(part) == 0,
    "be zero": lambda part: part in (0, "0"),
    "be one": lambda part: part in (1, "1"),
    "be negative": lambda part: isinstance(part, int | float) and part < 0,
}
"""These widen a range, so not all that they add shows the edge itself: 3 comes with 0."""
_ATTEMPTS, _DRAFTS = 150, 25
_HEADING = """from hypothesis import assume
from hypothesis import strategies as st

from judge.properties import holds
"""


class Question(Struct, frozen=True):
    subject: str
    yes: InputRule
    scenarios: tuple[Scenario, ...]
    """Inputs that only a yes allows, with the reference's answers. The first is one to show."""

    @property
    def no(self) -> InputRule | None:
        """The line that keeps it from being asked again. A range has none."""
        if self.yes.edge.endswith("from"):
            return None
        return replace(self.yes, allowed=False)

    @property
    def scenario(self) -> Scenario:
        return self.scenarios[0]

    def text(self, language: str) -> str:
        key = f"inference.ask_{self.yes.edge.replace(' ', '_')}"
        if self.yes.edge.endswith("from"):
            low, high = values_of(self.yes)
            return say(key, language, target=self.yes.target, low=low, high=high)
        return say(key, language, target=self.yes.target, values=self.yes.values)


class Inquiry:
    """Holds answers in memory; writing them to `exercise.yaml` is up to the caller."""

    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan) -> None:
        """The plan must have no inferred cases: build it with `infer` off."""
        self._location, self._sandbox = location, sandbox
        reference = plan.reference or read_reference(location, Exercise(plan.settings, plan.groups))
        self._plan = in_own_words(replace(plan, reference=reference))
        self.subjects = subjects_of(location, self._plan)
        """Each can `describe(language)` its inputs."""

    def answer(self, rule: InputRule) -> None:
        """Raises ExerciseError for a rule that fits no input."""
        plan = self._plan.with_settings(inputs=(*self._plan.settings.inputs, rule))
        self.subjects = subjects_of(self._location, plan)
        self._plan = plan

    def plan(self) -> Plan:
        """As `infer: grade` makes it with the answers so far."""
        return with_inferred(self._location, self._sandbox, self._plan.with_settings(infer="grade"))

    def questions(self) -> list[Question]:
        """Most useful first. An edge past which the reference has no fair answer is left out."""
        found = []
        for subject in self.subjects:
            with closing(Sieve(self._location, self._sandbox, self._plan, subject)) as sieve:
                if sieve.objection():
                    continue
                for rule in dict.fromkeys(subject.edges()):
                    if self._is_answered(rule):
                        continue
                    at_edge, others = _beyond(subject, rule)
                    if scenarios := sieve.sifted(at_edge):
                        scenarios.sort(key=lambda scenario: scenario.size)
                        scenarios += sieve.sifted(others)
                        found.append(Question(subject.name, rule, tuple(scenarios)))
        return sorted(found, key=_rank)

    def _is_answered(self, rule: InputRule) -> bool:
        targets = (rule.target, rule.target.partition(".")[2])
        for given in self._plan.settings.inputs:
            is_same = given.edge == rule.edge
            if given.edge == UNRELATED and given.values != rule.values:
                is_same = False  # it is about another pair of inputs
            if given.target in targets and (is_same or given.edge in ("from", "one of")):
                return True
        return False

    def properties_source(self, language: str) -> str:
        """A `properties.py` to edit. Unlike inference, it leaves out no input by itself."""
        parts = [_HEADING]
        for subject in self.subjects:
            if body := subject.property_body():
                title = say("inference.case", language, name=subject.name)
                name = "".join(each if each.isalnum() else "_" for each in subject.name.lower())
                lines = [f"@holds({title!r})", f"def any_{name}(draw, scenario):"]
                parts.append("\n".join([*lines, *(f"    {line}" for line in body)]) + "\n")
        return "\n\n".join(parts)


def _beyond(subject: Subject, rule: InputRule) -> tuple[list[Scenario], list[Scenario]]:
    """Drafts that the subject can draw only with this rule: at its edge, and the others."""
    wider = subject.answered(rule)
    at_edge: dict[object, Scenario] = {}
    others: dict[object, Scenario] = {}

    def is_inside(name: str, values: dict[str, Any]) -> bool:
        own = [s for s in subject.signatures if s.name == name and values.keys() >= s.inputs.keys()]
        return any(signature.contains(values) for signature in own)

    def collect(draw: Callable[..., Any], _: object) -> bool:
        chooser = Chooser(draw)
        draft = wider and draft_of(wider, chooser)
        if draft and not all(is_inside(*each) for each in chooser.drawn):
            parts = walk([list(values.values()) for _, values in chooser.drawn])
            found = at_edge if _is_at_edge(rule, parts) else others
            found[draft.steps] = draft
        if len(at_edge) == _DRAFTS:
            raise engine.Enough
        return False

    engine.generate(collect, f"{rule.target} {rule.edge}", _ATTEMPTS)
    if rule.edge == "from" and not at_edge:  # another input is always zero
        at_edge, others = others, {}
    return list(at_edge.values())[:_DRAFTS], list(others.values())[:_DRAFTS]


def _is_at_edge(rule: InputRule, parts: Iterable[Any]) -> bool:
    if rule.edge == "from":  # a wider range may take in zero, which has a question of its own
        return not any(map(_AT_EDGE["be zero"], parts))
    return rule.edge not in _AT_EDGE or any(map(_AT_EDGE[rule.edge], parts))


def _rank(question: Question) -> tuple[int, int]:
    """An edge of an input itself comes before one of its elements."""
    edge = question.yes.edge
    rank = _BY_IMPORTANCE.index(edge) if edge in _BY_IMPORTANCE else len(_BY_IMPORTANCE)
    return rank + 3 * question.yes.target.count("[]"), question.scenario.size
