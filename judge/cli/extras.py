"""What the commands that keep running have in common: extras, secret addresses and a log."""

import logging
import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec

from judge.errors import UsageError
from judge.messages import phrase

_MODULES = {
    "serve": "alembic fastapi httpx jwt prometheus_client python_multipart sqlalchemy uvicorn",
    "cluster": "celery redis psycopg",
}


def require(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra].split())):
        raise UsageError(phrase("cli.needs_extra", purpose=purpose, extra=extra))


def address(given: str | None, variable: str) -> str | None:
    """From the flag or the environment, where it is taken away so that no worker inherits it."""
    inherited = os.environ.pop(variable, None)
    return given or inherited


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(phrase("usage.whole_number", least=least, most=most))
        return int(text)

    return parse


def try_sandbox(*, confined: bool) -> None:
    """A machine that cannot confine code must say so now, not answer every job with a fault."""
    from judge.model.plan import Limits
    from judge.sandbox import open_sandbox

    with closing(open_sandbox(confined=confined)) as sandbox:
        sandbox.start(Limits(), ()).close()


def start_log() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("judge").setLevel(logging.INFO)
