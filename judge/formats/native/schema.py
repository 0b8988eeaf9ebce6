"""What `config.yaml` and `exercise.yaml` may hold. See `docs/teacher/authoring.md`."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from judge.formats.yaml.records import Spec
from judge.messages import languages
from judge.model.expectations import Aspect, Whitespace
from judge.model.inference import Infer
from judge.model.plan import Prompts
from judge.model.result import RepairHelp

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[languages()]

FormatVersion = Literal[1]
# A description is a key of the catalogue. An editor shows its text, from the JSON Schema.
Seconds = Annotated[float, Meta(gt=0, le=3600, description="yaml_value.seconds")]
Points = Annotated[float, Meta(ge=0, le=1e6)]
Size = Annotated[int, Meta(ge=1, le=10**18)]
Margin = Annotated[float, Meta(ge=0, description="yaml_value.tolerance")]
InputLine = Annotated[
    str,
    Meta(
        description="yaml_value.inputs",
        examples=["numbers may be empty", "n from 1 to 100", "word length from 1 to 8"],
    ),
]


class LimitsSpec(Spec, kw_only=True):
    time: Seconds | None = None
    total_time: Seconds | None = None
    memory: Annotated[float, Meta(ge=64, le=65536, description="yaml_value.megabytes")] | None = (
        None
    )
    output: Annotated[float, Meta(gt=0, le=16, description="yaml_value.output")] | None = None
    disk: Annotated[float, Meta(gt=0, le=4096, description="yaml_value.megabytes")] | None = None


class Comparing(Spec, kw_only=True):
    """How strict a comparison is. A step, an exercise and the course can each say."""

    tolerance: Margin | None = None
    whitespace: Whitespace | None = None
    ignore_case: bool | None = None
    any_line_order: bool | None = None
    unchanged: bool | None = None


class DeductSpec(Spec, kw_only=True):
    """Points off for each broken `forbid` or `require`, and for each remark on style."""

    rule: Points | None = None
    style: Points = 0


class DrawingSpec(Spec, kw_only=True):
    """How a turtle's drawing is compared."""

    margin: Annotated[float, Meta(ge=0.5, le=50, description="yaml_value.margin")] = 2
    ignore: list[Aspect] = field(default_factory=list)


class Defaults(Comparing, kw_only=True):
    partial: bool | None = None
    deduct: DeductSpec | None = None
    between_calls: bool | None = None
    drawing: DrawingSpec | None = None
    examples: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    example_points: Points | None = None
    prompts: Prompts | None = None
    repair: RepairHelp | None = None
    infer: Infer | None = None


class MutantsSpec(Spec, kw_only=True):
    threshold: Annotated[float, Meta(ge=0, le=100, description="yaml_value.threshold")] = 100


class CourseSpec(Spec, kw_only=True):
    version: FormatVersion = 1
    title: str = ""
    language: Language = "nl"
    timezone: str = "Europe/Brussels"
    seed: int = 0
    limits: LimitsSpec = field(default_factory=LimitsSpec)
    packages: list[str] = field(default_factory=list)
    defaults: Defaults = field(default_factory=Defaults)
    mutants: MutantsSpec = field(default_factory=MutantsSpec)


class RaisesSpec(Spec, kw_only=True):
    type: str | None = None
    message: str | None = None
    exact_type: Annotated[bool, Meta(description="yaml_value.exact_type")] = False
    check: str | None = None


class MarginsSpec(Spec, kw_only=True):
    relative: Margin = 0
    absolute: Margin = 0


class RulesSpec(Spec, kw_only=True):
    """How one text is compared, whatever the step and the exercise say."""

    whitespace: Whitespace = "exact"
    ignore_case: bool = False
    any_line_order: bool = False
    tolerance: MarginsSpec | None = None
    trim_blank_lines: bool = False
    any_field_order: bool = False
    field_separator: str | None = None
    as_number: bool = False
    decimals: Annotated[int, Meta(ge=-400, le=400)] | None = None
    by_line: Literal["with_ends", "without_ends"] | None = None


class PatternsSpec(Spec, kw_only=True):
    one_of: list[str]
    tolerance: MarginsSpec | None = None


class TextSpec(Spec, kw_only=True):
    one_of: list[str] = field(default_factory=list)
    check: str | None = None
    rules: RulesSpec | None = None


class StepSpec(Comparing, kw_only=True):
    run: str | None = None
    stdin: str | None = None
    arguments: list[str] | None = None
    files: dict[str, str] = field(default_factory=dict)
    returns: Any | UnsetType = UNSET
    one_of: list[Any] = field(default_factory=list)
    any_order: bool = False
    check: str | None = None
    raises: str | RaisesSpec | None = None
    stdout: str | TextSpec | None = None
    stderr: str | TextSpec | None = None
    writes: dict[str, str | TextSpec] = field(default_factory=dict)
    exit_code: Annotated[int, Meta(ge=0, le=255)] | None = None
    returns_like: (
        Annotated[str, Meta(description="yaml_value.returns_like")] | PatternsSpec | None
    ) = None
    by_repr: Annotated[bool, Meta(description="yaml_value.by_repr")] = False
    really_run: Annotated[str, Meta(description="yaml_value.really_run")] = ""
    shown: Annotated[bool, Meta(description="yaml_value.shown")] = True


class RandomSpec(Spec, kw_only=True):
    """What chance gives, in order, from whole numbers `between` two or `among` some options."""

    gives: Annotated[list[Any], Meta(min_length=1, max_length=10_000)]
    between: list[int] = field(default_factory=list)
    among: list[Any] = field(default_factory=list)


class CaseSpec(StepSpec, kw_only=True):
    """A transcript, a list of steps, or one step."""

    name: str = ""
    hidden: bool | None = None
    hint: str = ""
    transcript: str | None = None
    steps: list[str | StepSpec] | None = None
    setup: Annotated[str, Meta(description="yaml_value.setup")] = ""
    follows: Literal["reloaded", "directly"] | None = None
    dialogue: Annotated[str, Meta(description="yaml_value.dialogue")] = ""
    random: RandomSpec | None = None
    now: Annotated[str, Meta(description="yaml_value.now", examples=["2024-02-29 13:45"])] = ""
    growth: Literal["1", "log n", "sqrt n", "n", "n log n", "n^2", "n^3"] | None = None
    budget: Annotated[float, Meta(ge=1, le=1e6, description="yaml_value.budget")] | None = None
    sizes: Annotated[list[Size], Meta(max_length=12)] = field(default_factory=list)


class GroupSpec(Spec, kw_only=True):
    name: str
    points: Points = 1
    partial: bool | None = None
    hidden: bool = False
    cases: list[str | CaseSpec] = field(default_factory=list)


class SuiteSpec(Spec, kw_only=True):
    """A file of pytest or unittest in the exercise's folder."""

    file: str
    per: Literal["test", "class", "file"] = "test"
    points: Annotated[float, Meta(ge=0, le=1e6, description="yaml_value.suite_points")] = 1
    hidden: bool = False


class StudentTestsSpec(Spec, kw_only=True):
    """The submission is a file of tests for the reference."""

    points: Annotated[float, Meta(ge=0, le=1e6, description="yaml_value.version_points")] = 1
    mutants: Annotated[bool, Meta(description="yaml_value.mutants")] = False


class ConductSpec(Spec, kw_only=True):
    """How the file is run."""

    program_name: str = "__main__"
    module_name: str = "submission"
    load_output_counts: bool = False
    shared_scope: bool = False
    folder_name: str = ""
    long_numbers: bool = False


class DialectSpec(Spec, kw_only=True):
    """The groups for a submission in which one of the regular expressions of `signs` is found."""

    name: str
    signs: list[str]
    groups: list[GroupSpec]
    replacements: dict[str, str] = field(default_factory=dict)


class ExerciseSpec(Defaults, kw_only=True):
    version: FormatVersion = 1
    title: str = ""
    limits: LimitsSpec = field(default_factory=LimitsSpec)
    packages: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    forbid: list[str] = field(default_factory=list)
    require: list[str] = field(default_factory=list)
    opens: str | None = None
    deadline: str | None = None
    rubric: dict[str, Annotated[float, Meta(gt=0, le=1e6)]] = field(default_factory=dict)
    translations: dict[Language, dict[str, str]] = field(default_factory=dict)
    groups: list[GroupSpec] = field(default_factory=list)
    module: Annotated[str, Meta(description="yaml_value.module")] = ""
    suites: list[str | SuiteSpec] = field(default_factory=list)
    student_tests: StudentTestsSpec | None = None
    as_written: Annotated[bool, Meta(description="yaml_value.as_written")] = False
    silent: list[Literal["stdout", "stderr"]] = field(default_factory=list)
    conduct: ConductSpec = field(default_factory=ConductSpec)
    language: Language | None = None
    optional_packages: list[str] = field(default_factory=list)
    dialects: list[DialectSpec] = field(default_factory=list)
    inputs: list[InputLine] = field(default_factory=list)
