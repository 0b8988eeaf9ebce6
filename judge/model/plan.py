"""An exercise as it was read, and the plan that is built from it and replayed for everyone."""

from typing import Literal

from msgspec.structs import replace

from judge.model.compat import Compat, Dialect
from judge.model.expectations import DEFAULT_TOLERANCE, EXACT, DrawingRules, TextRules, Tolerance
from judge.model.inference import Infer, Inferred, InputRule
from judge.model.program import Program
from judge.model.record import Record
from judge.model.result import RepairHelp
from judge.model.scenarios import Case, Group

Language = str
"""The code of a catalogue in `judge/messages`, such as "nl"."""
Prompts = Literal["hidden", "printed", "own_line"]
Dialects = dict[Dialect, tuple[Group, ...]]
"""The exercise's groups once more, in the words of each dialect."""
MB = 1024 * 1024


class Limits(Record):
    time: float = 1.0
    """CPU seconds for one scenario."""
    total_time: float = 30.0
    """CPU seconds for one submission."""
    memory: int = 256 * MB
    output: int = MB
    """Bytes that one step may print."""
    disk: int = 16 * MB

    @property
    def wall_time(self) -> float:
        """The backstop for a scenario that sleeps or waits, and so uses no CPU."""
        return 2 * self.time + 1


class Constructs(Record):
    """Syntax, names and imports that a solution must avoid or use."""

    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()


class Deduct(Record):
    """Points off."""

    rule: float | None = None
    """For each broken rule. None for all points."""
    style: float = 0.0
    """For each remark on style."""


class Settings(Record):
    name: str
    title: str
    language: Language = "nl"
    limits: Limits = Limits()
    prompts: Prompts = "hidden"
    """Whether the argument of `input()` is output."""
    compat: Compat = Compat()
    constructs: Constructs = Constructs()
    packages: tuple[str, ...] = ()
    """Third-party packages that a submission may import."""
    workdir: tuple[tuple[str, bytes], ...] = ()
    """Files that every scenario finds in its scratch folder."""
    translations: dict[str, dict[str, str]] = {}
    """Per language, the author's own texts: titles, names of groups, hints."""
    seed: int = 0
    examples: int = 100
    """Scenarios per property, unless it says otherwise."""
    tolerance: Tolerance = DEFAULT_TOLERANCE
    text_rules: TextRules = EXACT
    unchanged: bool = False
    """These three are the defaults for expectations that planning fills in."""
    optional_packages: tuple[str, ...] = ()
    """Packages that a submission may import too, where they are installed."""
    files: tuple[str, ...] = ()
    """The files that a submission must have. Tests import or run the first."""
    deduct: Deduct = Deduct()
    between_calls: bool = True
    """Whether groups get a `repeat`."""
    starter: str = ""
    """The code that a student starts from."""
    repair: RepairHelp = "hint"
    infer: Infer = "off"
    inputs: tuple[InputRule, ...] = ()
    """How far inferred tests may go."""
    drawing: DrawingRules = DrawingRules()


class Checker(Record):
    """A module of check functions."""

    source: str
    files: tuple[tuple[str, bytes], ...] = ()
    """What it finds in its scratch folder, beside the exercise's `workdir`."""


class Exercise(Record):
    settings: Settings
    groups: tuple[Group, ...]
    checkers: dict[str, Checker] = {}
    reference_settles: bool = True
    """False when the written cases are complete, and hold whatever a reference does."""
    dialects: Dialects = {}


class Plan(Record):
    settings: Settings
    groups: tuple[Group, ...]
    checkers: dict[str, Checker] = {}
    reference: Program | None = None
    """Shrinking asks it what a smaller scenario must give. None where no answer comes from it."""
    version: str = ""
    """A digest of what decides a verdict; the same on every machine."""
    first_release_version: str = ""
    """What the first release called this same plan, in the results that it stored."""
    package_paths: dict[str, str] = {}
    """Where this machine keeps the allowed packages and what they need."""
    dialects: Dialects = {}
    optional_paths: dict[str, dict[str, str]] = {}
    """The same as `package_paths`, for each optional package that is installed."""
    advice: tuple[Case, ...] = ()
    """Inferred cases that give a remark when they fail, and never change a verdict."""
    dialect_advice: dict[Dialect, tuple[Case, ...]] = {}
    inferred: tuple[Inferred, ...] = ()
    guest_jobs: dict[bytes, bytes] = {}
    """For each `Scenario.job`, the same compiled for a sandbox whose Python is not the host's."""

    def hurried(self, seconds: float) -> "Plan":
        """With at most that time for a scenario: for a run that explains, while a student waits."""
        return self.with_limits(time=min(self.settings.limits.time, seconds))

    def has_version(self, version: str) -> bool:
        return bool(version) and version in (self.version, self.first_release_version)

    def with_settings(self, **changes: object) -> "Plan":
        return replace(self, settings=replace(self.settings, **changes))

    def with_limits(self, **changes: float) -> "Plan":
        return self.with_settings(limits=replace(self.settings.limits, **changes))

    def narrowed_to(self, program: Program) -> "Plan":
        """The plan as this program meets it: its dialect, and the optional packages that it names.

        Do this once per program. Nothing is left to choose in the plan that it gives.
        """
        if not self.dialects and not self.optional_paths:
            return self
        paths = dict(self.package_paths)
        for name, optional in self.optional_paths.items():
            if program.mentions(name):
                paths.update(optional)
        own = replace(self, package_paths=paths, dialects={}, dialect_advice={}, optional_paths={})
        if dialect := self.dialect_of(program):
            advice = self.dialect_advice.get(dialect, ())
            return replace(own, groups=self.dialects[dialect], advice=advice)
        return own

    def dialect_of(self, program: Program) -> Dialect | None:
        """None for a program in the words of `groups`."""
        chosen, most_signs = None, 0
        for dialect in self.dialects:
            signs = dialect.signs_in(program.source)
            if signs > most_signs:
                chosen, most_signs = dialect, signs
        return chosen

    @property
    def cases(self) -> list[Case]:
        return [case for group in self.groups for case in group.cases]

    @property
    def groups_in_all_dialects(self) -> list[Group]:
        return [group for groups in (self.groups, *self.dialects.values()) for group in groups]

    @property
    def has_repeats(self) -> bool:
        return any(group.repeat for group in self.groups)

    @property
    def asks_for_tests(self) -> bool:
        """Whether a submission is a file of tests, rather than a solution."""
        firsts = (group.cases[0].scenarios[0] for group in self.groups[:1] if group.cases)
        return any(step.mode == "tests" for scenario in firsts for step in scenario.steps)

    @property
    def max_score(self) -> float:
        return sum(group.points for group in self.groups)
