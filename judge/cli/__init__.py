"""The `judge` command. Each subcommand is a module here, imported only when it is asked for.

It has `add_arguments(parser)` and `run(arguments) -> exit status`. This uses argparse because
importing click takes a third of the time that a whole grading may take.
"""

from __future__ import annotations

import gc
import os
import sys

from judge.cli import options
from judge.errors import JudgeError
from judge.messages import phrase, speaking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

COMMANDS = (
    *("grade", "batch", "serve", "worker", "init", "new", "list", "check", "strengthen"),
    *("site", "schema", "doctor", "import", "export", "dodona"),
)


def main() -> NoReturn:
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        _restart_in_utf8()
    for stream in (sys.stdout, sys.stderr):  # a console's own encoding may lack a student's letters
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    if sys.platform == "win32" and sys.stdout.isatty():
        from judge.system import enable_colour

        enable_colour()
    gc.set_threshold(50_000)  # importing makes many objects, and no garbage
    status = run(sys.argv[1:])
    if sys.argv[1] in ("grade", "batch"):  # all is written and closed, and Python is slow to end
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _restart_in_utf8() -> NoReturn:
    """Under an ASCII or Latin-1 locale, Python cannot name the file of every student.

    It settles that encoding as it starts. The variable takes the choice on to our workers.
    """
    command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    if sys.platform == "win32":  # its `execve` neither waits nor quotes
        import subprocess

        environment.pop("PYTHONLEGACYWINDOWSFSENCODING", None)
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def run(arguments: list[str]) -> int:
    def find_language() -> str:
        from judge.cli.language import language_of

        return language_of(arguments)

    # `grade` starts no workers, and has no use for the language unless something is wrong.
    with speaking(find_language, in_workers=arguments[:1] != ["grade"]):
        return _exit_status(arguments)


def _exit_status(arguments: list[str]) -> int:
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except JudgeError as error:
        print(f"judge: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from judge.system import is_closed_pipe

        if is_closed_pipe(error):  # `judge … | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        if os.environ.get("JUDGE_DEBUG"):
            raise
        print(f"judge: {phrase('cli.internal_error', error=error)}", file=sys.stderr)
        return 3
    return status


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        _overview(arguments)
    name = arguments[0]
    module = f"{name}_" if name == "import" else name
    command = __import__(f"judge.cli.{module}", fromlist=["run"])
    parser = options.Parser(f"judge {name}", f"command.{name}")
    command.add_arguments(parser)
    options.add_language(parser)
    status: int = command.run(parser.parse_args(arguments[1:]))
    return status


def _overview(arguments: list[str]) -> NoReturn:
    from judge import __version__

    parser = options.Parser("judge", "help.judge")
    version = f"judge {__version__}"
    parser.add_argument("--version", action="version", version=version, help="help.version")
    options.add_language(parser)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in COMMANDS:
        commands.add_parser(name, help=f"command.{name}")
    parser.parse_known_args(arguments)
    parser.error(phrase("usage.command_first"))
