"""All that we use of Hypothesis's engine.

`@given` cannot start shrinking from a stored example, and finding a failure again would cost more
than the rest of a grading. So this drives the engine itself, and `pyproject.toml` pins its version.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.control import BuildContext
from hypothesis.database import choices_from_bytes, choices_to_bytes
from hypothesis.errors import Flaky, UnsatisfiedAssumption
from hypothesis.internal.conjecture import providers
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.conjecture.mutators import duplicate_span
from hypothesis.internal.constants_ast import Constants
from hypothesis.internal.entropy import deterministic_PRNG
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies import SearchStrategy

from judge.files.storage import cache_folder
from judge.messages import phrase

Test = Callable[[Callable[..., Any], Callable[[], bytes]], bool]
"""Gets `draw`, and a way to ask for the choices drawn so far. True means that it failed."""

_FAILED = InterestingOrigin(AssertionError, None, None, (), ())
_SMALL_EXAMPLES = 8
_ONE_AT_A_TIME = threading.RLock()


class Enough(BaseException):
    """Raised by a test to end the search: Hypothesis has no budget of its own."""


def generate(test: Test, seed: str, attempts: int) -> None:
    """Mostly independent draws.

    Hypothesis's own loop spends five of six calls on variations of the last input. That pays over
    thousands of runs, but a plan has a hundred to cover a whole exercise.
    """
    with _engine(test, seed, attempts) as runner, contextlib.suppress(RunIsComplete):
        runner.cached_test_function((), suffix="simplest")
        for turn in range(attempts):
            if not runner.should_generate_more():
                return
            prefix = runner.generate_novel_prefix()
            if turn < _SMALL_EXAMPLES:
                runner.cached_test_function(prefix, suffix="simplest")
                continue
            data = runner.new_conjecture_data(prefix)
            runner.test_function(data)
            # A copy of one part over another gives equal values, which chance seldom does.
            if turn % 4 == 0 and (twin := duplicate_span(data.choices, data.spans, runner.random)):
                runner.cached_test_function(twin)


def shrink(test: Test, choices: bytes) -> None:
    """The test sees ever smaller inputs, and keeps the failure that it likes best."""
    with _engine(test, "shrink", 1) as runner, contextlib.suppress(Flaky, RunIsComplete):
        runner._switch_to_hypothesis_provider = True
        start = runner.cached_test_function(choices_from_bytes(choices) or ())
        if isinstance(start, ConjectureResult) and start.status == Status.INTERESTING:
            runner.shrink(start, lambda result: result.status == Status.INTERESTING)


@contextlib.contextmanager
def _engine(test: Test, seed: str, attempts: int) -> Iterator[ConjectureRunner]:
    def run(data: ConjectureData) -> None:
        def draw(strategy: Any, label: object = None) -> Any:
            if not isinstance(strategy, SearchStrategy):
                raise TypeError(phrase("property.no_strategy"))
            return data.draw(strategy)

        try:
            with BuildContext(data, wrapped_test=run):
                failed = test(draw, lambda: choices_to_bytes(data.choices))
        except UnsatisfiedAssumption:
            data.mark_invalid()
        if failed:
            data.mark_interesting(_FAILED)

    chosen = settings(
        settings.get_profile("default"),  # the variable CI would pick another parent
        database=None,
        deadline=None,
        max_examples=attempts,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
        # Timing would make a plan depend on the machine; the others are counted by our caller.
        suppress_health_check=list(HealthCheck),
    )
    with _ONE_AT_A_TIME, _isolated(), deterministic_PRNG(), contextlib.suppress(Enough):
        yield ConjectureRunner(run, settings=chosen, random=Random(seed))


@contextlib.contextmanager
def _isolated() -> Iterator[None]:
    """No `.hypothesis` folder, and no literals borrowed from whatever modules are loaded."""
    borrow, home = providers._get_local_constants, storage_directory(intent_to_write=False).path
    nothing = Constants()
    providers._get_local_constants = lambda: nothing
    providers.CONSTANTS_CACHE.cache.clear()
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    try:
        yield
    finally:
        providers._get_local_constants = borrow
        providers.CONSTANTS_CACHE.cache.clear()
        set_hypothesis_home_dir(home)
