"""Starting `judge` as a fork of a process that has done the imports, which take seconds."""

import multiprocessing
import os
import sys

from judge.cli import main

_PRELOADED = ["judge.service.server", "judge.workers.cluster", "judge.workers.node", "psycopg"]


def start_judge(arguments, log):
    """Gives its `multiprocessing.Process`. What it prints is added to the log."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["__main__", __name__, *_PRELOADED])
    process = context.Process(target=_run, args=(arguments, log, dict(os.environ)), daemon=True)
    process.start()
    return process


def _run(arguments, log, environment):
    os.environ.clear()
    os.environ.update(environment)
    with open(log, "ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["judge", *arguments]
    main()
