"""`judge serve`"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path

from judge.cli import extras, options
from judge.errors import UsageError
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=extras.whole_number(0, 65535), default=8000, metavar="N", help="help.port")
    add("--host", default="127.0.0.1", help="help.host")
    add("--data", metavar="DIR", type=Path, help="help.data")
    add("--roster", metavar="FILE", type=Path, help="help.roster")
    add("--lti", metavar="FILE", type=Path, help="help.lti")
    options.add_workers(parser, most=1024)
    options.add_infer(parser)
    options.add_course(parser)
    options.add_no_sandbox(parser)
    add = parser.add_argument_group("help.behind_proxy").add_argument
    add("--url", help="help.url")
    add("--user-header", metavar="NAME", help="help.user_header")
    add(
        "--proxy",
        metavar="ADDRESS",
        type=ip_network,
        action="append",
        help="help.proxy",
    )
    add = parser.add_argument_group("help.cluster").add_argument
    add("--broker", metavar="URL", help="help.broker")
    add("--database", metavar="URL", help="help.database")
    upkeep = parser.add_argument_group("help.upkeep")
    add = upkeep.add_mutually_exclusive_group().add_argument
    add("--backup", metavar="FILE", type=Path, help="help.backup")
    add("--new-secret", action="store_true", help="help.new_secret")
    add("--move", action="store_true", help="help.move")


def run(arguments: Namespace) -> int:
    extras.require("serve", "`judge serve`")
    broker = extras.address(arguments.broker, "JUDGE_BROKER")
    database = extras.address(arguments.database, "JUDGE_DATABASE")
    if broker or database:
        extras.require("cluster", "--broker" if broker else "--database")
    from judge.formats.locate import find_course
    from judge.service.store.database import check_kind

    data = arguments.data or find_course(arguments.course) / "judge-data"
    check_kind(data, database)
    if arguments.backup:
        return _back_up(data, database, arguments.backup)
    if arguments.move:
        return _move(data, database)
    if arguments.new_secret:
        return _renew_secret(data, database)
    from judge.service.options import LOOPBACK, Options

    chosen = Options(
        course=find_course(arguments.course),
        data=data,
        host=arguments.host,
        port=arguments.port,
        url=arguments.url,
        proxies=tuple(arguments.proxy or LOOPBACK),
        user_header=arguments.user_header,
        roster=arguments.roster,
        database=database,
        broker=broker,
        workers=arguments.workers,
        confined=arguments.confined,
        infer=arguments.infer,
        lti=arguments.lti,
    )
    extras.try_sandbox(confined=arguments.confined)
    extras.start_log()
    from judge.service.server import serve

    serve(chosen)
    return 0


def _back_up(data: Path, database: str | None, target: Path) -> int:
    from judge.service.store.backups import back_up

    if database:
        raise UsageError(phrase("serve.backup_postgresql"))
    back_up(data, target)
    print(phrase("serve.backed_up", target=target))
    return 0


def _move(data: Path, database: str | None) -> int:
    from judge.service.site import move_to_postgresql
    from judge.service.store.database import FILE

    if not database:
        raise UsageError(phrase("serve.move_needs_database"))
    if not (data / FILE).is_file():
        raise UsageError(phrase("serve.no_database", data=data, file=FILE))
    moved = move_to_postgresql(data, database)
    print(phrase("serve.moved", rows=sum(moved.values()), submissions=moved["submissions"]))
    print(phrase("serve.start_with_database", file=data / FILE))
    return 0


def _renew_secret(data: Path, database: str | None) -> int:
    from judge.service.site import SECRET_FILE, renew_secret
    from judge.service.store.database import FILE, Database

    if not (data.is_dir() if database else (data / FILE).is_file()):
        raise UsageError(phrase("serve.no_site", data=data))
    with closing(Database(data, database)) as store:
        renew_secret(store, data)
    print(phrase("serve.secret_file", file=data / SECRET_FILE))
    return 0
