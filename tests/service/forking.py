"""Starting `judge` as a fork of a process that has done the imports, which take seconds."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

from judge.cli import main

_PRELOADED = ["judge.service.server", "judge.workers.cluster", "judge.workers.node", "psycopg"]
_ROOT = Path(__file__).parents[2]


def start_judge(arguments, stdout, stderr, cwd=_ROOT, env=None):
    """Gives its `multiprocessing.Process`. What it prints is added to these files."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["__main__", __name__, *_PRELOADED])
    settings = [*map(str, arguments)], (stdout, stderr), cwd, {**os.environ, **(env or {})}
    process = context.Process(target=_run, args=settings, daemon=True)
    process.start()
    return process


def judge(*arguments, **options):
    """Like `tests.helpers.judge`."""
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        process = start_judge(arguments, *files, **options)
        process.join(300)
        process.kill()
        printed = [file.read_text("utf-8") for file in files]
    return CompletedProcess(arguments, process.exitcode, *printed)


def _run(arguments, files, cwd, environment):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in zip((sys.stdout, sys.stderr), files, strict=True):
        with open(path, "ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["judge", *arguments]
    main()
