"""What a guest says that happened. Student code can forge all of it, so it is only ever data."""

from typing import Annotated, Literal

from msgspec import Meta

from judge.model.record import Record
from judge.model.values import Value

Stop = Literal["time_limit", "memory_limit", "output_limit", "crash"]

# JSON's numbers have no bounds. The host calculates with these, and stores them in 64 bits.
Count = Annotated[int, Meta(ge=0, le=2**62)]
Line = Annotated[int, Meta(ge=-1, le=2**31)]
"""Python has -1 for code without a line."""


class Frame(Record):
    """A line of the submission in a traceback."""

    line: Line
    function: str


class Raised(Record):
    type: str
    message: str
    bases: tuple[str, ...] = ()
    frames: tuple[Frame, ...] = ()
    """Outermost first. A deep recursion keeps only both ends."""
    column: int = 0
    """Of a syntax error, from 1."""


class Variable(Record):
    name: str
    text: str
    changed: bool
    """Since the last moment of the same call."""


class Moment(Record):
    """Just before a line runs, or as a call returns or raises. `cut` ends a step that goes on."""

    event: Literal["line", "return", "raise", "cut"]
    line: int = 0
    last_line: int = 0
    """The one that this call ran before, or 0."""
    stack: tuple[str, ...] = ()
    """The functions that are busy, outermost first."""
    variables: tuple[Variable, ...] = ()
    value: str = ""
    """What is returned, or the type of the exception."""
    output: str = ""
    """What was printed since the last moment."""


class Turn(Record):
    """One line of input in a dialogue, after what led up to it."""

    printed: str
    prompt: str
    typed: str


class Counted(Record):
    steps: Count
    line: Line
    """The one that took the most steps."""
    operation: str
    """What took them there, such as `in` or `sorted`. Empty for the statement itself."""
    seal: str


class Observation(Record):
    value: Value | None = None
    """None when the step is no expression, or did not reach its end."""
    stdout: str = ""
    stderr: str = ""
    raised: Raised | None = None
    exit_code: int | None = None
    """Set when the step called `exit()`."""
    files: dict[str, str] = {}
    changed: tuple[tuple[Value, Value], ...] = ()
    """Watched arguments, before and after."""
    lines: tuple[int, ...] = ()
    """The lines of the submission that ran, when tracing."""
    stopped: Stop | None = None
    busy: tuple[Frame, ...] = ()
    """Where it was when it was stopped, outermost first."""
    lines_counted: Count = 0
    """How many lines a candidate for a repair has run in this scenario."""
    moments: tuple[Moment, ...] = ()
    """For the step-through, when it is asked for."""
    picture: str = ""
    """A `Picture` as JSON: the turtle's canvas after the step, and the step's charts."""
    prompt: str | None = None
    """Set while a dialogue waits for a line. `stdout` is what came since the last."""
    work: Counted | None = None
    turns: tuple[Turn, ...] = ()
    """The dialogue so far. The host fills this in."""


QUIET = Observation()


class Run(Record):
    """One scenario in one guest. It ends early when loading fails or a step is stopped."""

    load: Observation
    steps: tuple[Observation, ...] = ()
    compiled: bool = True

    @property
    def loaded(self) -> bool:
        return self.load.raised is None and self.load.stopped is None

    @property
    def stopped(self) -> Stop | None:
        if self.steps:
            return self.steps[-1].stopped
        return self.load.stopped
