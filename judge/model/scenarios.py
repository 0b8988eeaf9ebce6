"""Every kind of test is a scenario: a few steps of Python, each with an expectation."""

from typing import Literal

from msgspec.structs import replace

from judge.model.expectations import ANYTHING, Expect
from judge.model.record import Record
from judge.model.values import Value

Mode = Literal[
    "value",  # run the code, and describe the value of its last expression
    "repr",  # the same, known only by its repr: `>>> bingo`
    "whole",  # as "value", where the reference's iterator is long but ends: read all of it
    "print",  # `print(x)`: what that call prints, apart from what `x.__str__` prints itself
    "program",  # run the whole file
    "pytest",  # `code` is a teacher's test, which `runs` hands to pytest; that imports the file
    "tests",  # the file holds a student's tests, which `runs` tries on a version of a module
]


class Step(Record):
    code: str = ""
    expect: Expect = ANYTHING
    mode: Mode = "value"
    stdin: str | None = None
    arguments: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    """Names and texts, put in the scratch folder first."""
    shown: bool = True
    """False for set-up code that a transcript leaves out."""
    ask_reference: bool = False
    """Only before planning: the reference settles what is expected."""
    pasted: str | None = None
    """Only before planning: the text under the prompt, which may be returned or printed."""
    line: int = 0
    """Where the author wrote it."""
    runs: str = ""
    """The code that really runs, where that is not what a student should read."""
    example: Value | None = None
    """What the reference returns, where any value will do: a transcript shows it all the same."""


Follows = Literal[
    "",
    "reloaded",  # it finds the folder and the globals of the last one, and the file runs again
    "directly",  # it goes on where the last one ended
]


class Chance(Record):
    """The next draws from some options: those `among`, or the whole numbers `between`."""

    gives: tuple[str | int | float | bool, ...]
    among: tuple[str | int | float | bool, ...] = ()
    between: tuple[int, ...] = ()


class Scenario(Record):
    steps: tuple[Step, ...]
    job: bytes = b""
    """The steps without their expectations, compiled for a guest of the host's own Python."""
    choices: bytes = b""
    """How Hypothesis drew it: where shrinking starts."""
    setup: str = ""
    """Code that runs before the submission is loaded."""
    follows: Follows = ""
    """What it keeps of the scenario before it. In a new guest it starts afresh all the same."""
    watch: bool = False
    """Whether its job follows the arguments of every call, to explain a failure."""
    harness: str = ""
    """Names the test runner that `setup` starts, which is done outside the scenario's time.

    Only scenarios with the same harness share a guest.
    """
    chance: Chance | None = None
    now: str = ""
    """The date and time at which the clock stands."""
    counted: bool = False
    """Some of its steps demand `Work`. It gets a guest of its own."""

    @property
    def has_dialogue(self) -> bool:
        return any(step.expect.dialogue for step in self.steps)

    @property
    def is_staged(self) -> bool:
        """Whether it means something only with its dialogue, chance, clock or counting."""
        return bool(self.chance or self.now or self.counted) or self.has_dialogue

    def up_to(self, step: int) -> "Scenario":
        """Ending with the step that has this index. Its job is still the whole one."""
        return replace(self, steps=self.steps[: step + 1])

    def uncounted(self) -> "Scenario":
        """With only its answers demanded. It has to be compiled again."""
        steps = [replace(step, expect=replace(step.expect, work=None)) for step in self.steps]
        return replace(self, steps=tuple(steps), counted=False)

    @property
    def loads_first(self) -> bool:
        """Whether the submission is imported before the first step, rather than run by it."""
        return not self.steps or self.steps[0].mode not in ("program", "pytest", "tests")

    @property
    def may_draw(self) -> bool:
        return any(step.ask_reference or step.expect.picture for step in self.steps)

    @property
    def size(self) -> int:
        return sum(
            10 + len(step.code) + len(step.stdin or "") + sum(len(text) for _, text in step.files)
            for step in self.steps
        )


class Reason(Record):
    """What a plan tells its author. It has no language, since a cached plan serves them all."""

    key: str
    """In the terminal's catalogue."""
    name: str | int = ""
    """The one field of that text."""
    file: str = ""
    """Given if the cause is in another file."""


class Case(Record):
    """One line in a report: a written scenario, or a property with all that it generated."""

    scenarios: tuple[Scenario, ...]
    name: str = ""
    hidden: bool = False
    hint: str = ""
    property_name: str = ""
    """The function in `properties.py` that generated it."""
    attempts: int = 0
    """How often the property was drawn to give these scenarios, repeats aside."""
    file: str = ""
    """Where the author wrote it, relative to the exercise's folder."""
    line: int = 0
    inferred: bool = False
    """Drawn from the examples. Its `property_name` is then the function or class that it tests."""
    under_pytest: Scenario | None = None
    """Only before planning: the test of a suite as it is, for when its steps will not do."""
    not_lowered: Reason | None = None
    """Why a test of a suite runs under pytest, and not as steps."""
    is_repeat: bool = False
    """It is the `repeat` of its group."""


class Group(Record):
    """Its points are earned when all its cases pass, unless it gives partial credit."""

    name: str
    points: float
    cases: tuple[Case, ...]
    hidden: bool = False
    """The default for the properties that join it."""
    is_example: bool = False
    """The `>>>` example of the statement."""
    line: int = 0
    required: bool = False
    """Once one of its cases fails, no other case is run."""
    partial: bool = False
    """Each case that passes earns an equal share of the points."""
    repeat: Case | None = None
    """Some of its scenarios again, on one import. A result has this case only if it fails."""
