"""The `@holds` decorator, and loading the `properties.py` that uses it."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec import Struct

from judge.errors import ExerciseError
from judge.formats.files import read_text
from judge.generation.properties.script import Script, recorded_steps
from judge.messages import phrase
from judge.model.plan import Settings
from judge.model.scenarios import Scenario

Body = Callable[[Any, Script], object]


class Property(Struct, frozen=True):
    body: Body
    title: str
    group: str | None
    examples: int | None
    hidden: bool | None
    hint: str

    @property
    def line(self) -> int:
        return self.body.__code__.co_firstlineno

    def draft(self, draw: Callable[..., Any], settings: Settings) -> Scenario:
        """It has no steps when this draw comes to no expectation."""
        script = Script(settings)
        self.body(draw, script)
        return Scenario(recorded_steps(script))


def holds(
    title: str,
    *,
    group: str | None = None,
    examples: int | None = None,
    hidden: bool | None = None,
    hint: str = "",
) -> Callable[[Body], Property]:
    """Make `def name(draw, scenario)` a property. Without a group it gets one, worth a point.

    Example:
        @holds("Elk getal", group="verdubbel")
        def any_number(draw, scenario):
            number = draw(st.integers(-100, 100))
            scenario.expect(scenario.verdubbel(number), 2 * number)
    """
    if not isinstance(title, str):
        raise TypeError(phrase("property.needs_title"))
    if examples is not None and not 1 <= examples <= 10_000:
        raise ValueError(phrase("property.examples"))

    def define(body: Body) -> Property:
        if body.__code__.co_varnames[:1] == ("scenario",):
            raise TypeError(phrase("property.signature", name=body.__name__))
        return Property(body, title, group, examples, hidden, hint)

    return define


def load_properties(file: Path) -> dict[str, Property]:
    """By the names of their functions. This runs the author's code, unconfined."""
    source = read_text(file)
    module = sys.modules["judge_properties"] = ModuleType("judge_properties")
    module.__file__ = str(file)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise authors_fault(file, error) from None
    found = {name: thing for name, thing in vars(module).items() if isinstance(thing, Property)}
    _refuse_repeats(file, source, found)
    return found


def _refuse_repeats(file: Path, source: str, found: dict[str, Property]) -> None:
    """A second function of the same name would silently replace the first."""
    for name, kept in found.items():
        if f"\n{source}".count(f"\ndef {name}(") > 1:
            raise ExerciseError.at(file, kept.line, phrase("property.twice", name=name))


def authors_fault(file: Path, error: BaseException, line: int = 0) -> ExerciseError:
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == str(file):
            line = frame.lineno or line
    if isinstance(error, SyntaxError):
        return ExerciseError.at(file, error.lineno or line, f"SyntaxError: {error.msg}")
    return ExerciseError.at(file, line, f"{type(error).__name__}: {error}")
