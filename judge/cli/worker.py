"""`judge worker`"""

import os
import warnings
from argparse import ArgumentParser, Namespace
from contextlib import closing

from judge.cli import extras, options
from judge.errors import UsageError
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--broker", metavar="URL", help="help.broker")
    options.add_workers(parser, most=1024)
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    extras.require("cluster", "`judge worker`")
    from judge.formats.locate import find_course
    from judge.workers.local import LocalPool
    from judge.workers.node import Node

    if not (broker := extras.address(arguments.broker, "JUDGE_BROKER")):
        raise UsageError(phrase("cli.needs_broker"))
    os.environ.pop("JUDGE_DATABASE", None)
    course = find_course(arguments.course)
    extras.try_sandbox(confined=arguments.confined)
    extras.start_log()
    # Celery warns about pickle and late acknowledgement, and this worker uses neither.
    warnings.filterwarnings("ignore", module="celery")
    with closing(LocalPool(str(course), arguments.workers, confined=arguments.confined)) as pool:
        Node(broker, course, pool).run()
    return 0
