"""What a property writes its scenario with. Nothing runs here: calls are recorded as source."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from msgspec.structs import replace

from judge.execution.replies import described
from judge.messages import phrase
from judge.model.expectations import Check, Expect, Raises, Returns, Tolerance, Writes
from judge.model.plan import Settings
from judge.model.scenarios import Step
from judge.model.values import Value, show, value_of

_REFERENCE: Any = object()


def source(thing: object) -> str:
    """Python that gives this value; a set always in the same order."""
    return show(_as_code(value_of(thing)))


def _as_code(value: Value) -> Value:
    if value.class_name.endswith("Strategy"):
        raise TypeError(phrase("property.strategy", text=value.text))
    if value.kind == "int":  # showing would shorten a huge one
        return Value("object", value.text)
    if value.kind == "float" and value.text.lstrip("-") in ("inf", "nan"):
        return Value("object", f"float({value.text!r})")
    return replace(value, items=tuple(map(_as_code, value.items)))


def _operator(symbol: str, *, reflected: bool = False) -> Callable[[Code, object], Code]:
    def apply(self: Code, other: object) -> Code:
        left, right = (other, self) if reflected else (self, other)
        return Code(f"({source(left)} {symbol} {source(right)})")

    return apply


class Code:
    """An expression over the student's names. A call or an operator builds a longer one."""

    __slots__ = ("_source",)

    def __init__(self, text: str) -> None:
        self._source = text

    def __repr__(self) -> str:
        return self._source

    def __getattr__(self, name: str) -> Code:
        if name.startswith("__"):
            raise AttributeError(name)
        return Code(f"{self._source}.{name}")

    def __call__(self, *arguments: object, **options: object) -> Code:
        parts = [*map(source, arguments), *(f"{k}={source(v)}" for k, v in options.items())]
        return Code(f"{self._source}({', '.join(parts)})")

    def __getitem__(self, index: object) -> Code:
        return Code(f"{self._source}[{source(index)}]")

    def __bool__(self) -> NoReturn:
        raise TypeError(phrase("property.no_value_yet", code=self))

    def __contains__(self, _: object) -> NoReturn:
        raise TypeError(phrase("property.in", code=self))

    __iter__ = __len__ = __bool__
    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __floordiv__, __mod__ = _operator("/"), _operator("//"), _operator("%")
    __lt__, __le__, __gt__, __ge__ = (
        _operator("<"),
        _operator("<="),
        _operator(">"),
        _operator(">="),
    )
    __eq__, __ne__ = _operator("=="), _operator("!=")  # type: ignore[assignment]


def one_of(answers: Iterable[object]) -> Expect:
    """Any of these is right.

    Example:
        scenario.expect(scenario.divisor(12), one_of([2, 3, 4, 6]))
    """
    options = tuple(dict.fromkeys(map(described, answers)))
    if not options:
        raise ValueError(phrase("property.one_of"))
    if isinstance(answers, set | frozenset):
        options = tuple(sorted(options, key=show))
    return Expect(Returns(options))


def any_order(answer: object = _REFERENCE) -> Expect:
    """This list or tuple, or else the reference's, with its elements in any order.

    Example:
        scenario.expect(scenario.divisors(6), any_order([1, 2, 3, 6]))
    """
    return Expect(Returns(() if answer is _REFERENCE else (described(answer),), any_order=True))


def close_to(answer: object = _REFERENCE, *, within: float) -> Expect:
    """This value, or else the reference's, with its floats at most `within` off.

    Example:
        scenario.expect(scenario.root(2), close_to(1.414, within=0.001))
    """
    options = () if answer is _REFERENCE else (described(answer),)
    return Expect(Returns(options, tolerance=Tolerance(absolute=within)))


def raises(kind: type[BaseException] | str, message: str | None = None) -> Expect:
    """This exception or a subclass, with exactly this message if one is given.

    Example:
        scenario.expect(scenario.root(-1), raises(ValueError, "negatief"))
    """
    return Expect(raises=Raises(kind if isinstance(kind, str) else kind.__name__, message))


def prints(text: str) -> Expect:
    """This output. The last newline may be left out.

    Example:
        scenario.expect(scenario.greet("An"), prints("Dag An"))
    """
    _must_be_text(text, "property.printed")
    return Expect(stdout=Writes((_whole_lines(text),)))


def satisfies(check: str, *arguments: object, description: str = "") -> Expect:
    """The function of this name in `checks.py` accepts `(actual, *arguments)`.

    Example:
        scenario.expect(scenario.divisor(12), satisfies("divides", 12, description="een deler"))
    """
    if not isinstance(check, str):
        raise TypeError(phrase("property.satisfies"))
    call = f"{check}({', '.join(['actual', *map(source, arguments)])})"
    return Expect(Returns((), check=Check("checks.py", call, description)))


class Script:
    """The `scenario` of a property. `scenario.name` stands for that name in the student's file."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._steps: list[Step] = []
        self._files: list[tuple[str, str]] = []
        self._expects = False

    def __getattr__(self, name: str) -> Code:
        if name.startswith("__"):
            raise AttributeError(name)
        return Code(name)

    def __getitem__(self, code: str) -> Code:
        """Any Python, and names such as `let` that the scenario uses itself."""
        return Code(code)

    def let(self, name: str, value: object) -> Code:
        """Assign to a variable, and return that variable.

        Example:
            stack = scenario.let("stack", scenario.Stack())  # >>> stack = Stack()
        """
        if not name.isidentifier() or keyword.iskeyword(name):
            raise ValueError(phrase("property.bad_variable", name=name))
        self._add(Step(f"{name} = {source(value)}", Expect(unchanged=self._settings.unchanged)))
        return Code(name)

    def do(self, code: Code) -> None:
        """Run it for its effect: anything goes, except an exception.

        Example:
            scenario.do(stack.push(3))
        """
        self._add(Step(_statement(code)))

    def expect(
        self, code: Code, expected: object = _REFERENCE, *, unchanged: bool | None = None
    ) -> None:
        """Run it, and compare with `expected`, or else with what the reference does.

        Example:
            scenario.expect(stack.pop(), 3)
            scenario.expect(stack.is_empty())
        """
        self._expect(Step(_statement(code)), expected, unchanged)

    def program(
        self, stdin: str = "", arguments: Iterable[object] = (), expected: object = _REFERENCE
    ) -> None:
        """Run the file as a program. It must print `expected`, or else do as the reference.

        Example:
            scenario.program(f"{a}\\n{b}", expected=str(a + b))
        """
        _must_be_text(stdin, "property.stdin")
        if isinstance(arguments, str):
            raise TypeError(phrase("property.arguments", arguments=arguments))
        if expected is not _REFERENCE and not isinstance(expected, Expect):
            _must_be_text(expected, "property.printed")
        step = Step(mode="program", stdin=_whole_lines(stdin), arguments=tuple(map(str, arguments)))
        if isinstance(expected, Expect) and expected.returns:
            options = tuple(_whole_lines(option.text) for option in expected.returns.options)
            expected = Expect(stdout=Writes(options, check=expected.returns.check))
        elif isinstance(expected, str):
            expected = prints(expected)
        self._expect(step, expected, unchanged=False)

    def files(self, files: Mapping[str, str]) -> None:
        """Put these texts in the scratch folder before the next step.

        Example:
            scenario.files({"scores.txt": "12 15 9"})
            scenario.expect(scenario.best("scores.txt"), 15)
        """
        for name, text in files.items():
            _must_be_text(text, "property.file", name=name)
        self._files += files.items()

    def _expect(self, step: Step, expected: object, unchanged: bool | None) -> None:
        settings = self._settings
        if expected is _REFERENCE:
            expected, step = Expect(), replace(step, ask_reference=True)
        expect = expected if isinstance(expected, Expect) else one_of([expected])
        if expect.returns and expect.returns.tolerance == Tolerance():
            expect = replace(expect, returns=replace(expect.returns, tolerance=settings.tolerance))
        if expect.stdout:
            expect = replace(expect, stdout=replace(expect.stdout, rules=settings.text_rules))
        unchanged = settings.unchanged if unchanged is None else unchanged
        self._expects = True
        self._add(replace(step, expect=replace(expect, unchanged=unchanged)))

    def _add(self, step: Step) -> None:
        self._steps.append(replace(step, files=tuple(self._files)))
        self._files.clear()


def recorded_steps(script: Script) -> tuple[Step, ...]:
    """None at all for a script that never came to an expectation."""
    return tuple(script._steps) if script._expects else ()


def _whole_lines(text: str) -> str:
    if text and not text.endswith("\n"):
        return f"{text}\n"
    return text


def _must_be_text(thing: object, key: str, **fields: str) -> None:
    """The text with that key says what it is."""
    if not isinstance(thing, str):
        what = phrase(key, **fields)
        raise TypeError(phrase("property.no_text", what=what, thing=source(thing)))


def _statement(code: Code) -> str:
    if not isinstance(code, Code):
        raise TypeError(phrase("property.no_code", code=code))
    return repr(code)
