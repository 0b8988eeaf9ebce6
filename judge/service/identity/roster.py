"""Reading a class list, and bringing the stored students in line with it."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, delete, insert, select, update

from judge.classroom.tables import Line, Table, TableError, read_tables
from judge.classroom.tables.headings import NAME_PARTS, Kind, kinds_of, squeezed, words
from judge.messages import phrase
from judge.service.identity import accounts
from judge.service.identity.accounts import login_alias
from judge.service.identity.matching import (
    Matcher,
    Roster,
    RosterRow,
    is_row_number,
    name_key,
    numbers_among,
)
from judge.service.store.classes import set_classes
from judge.service.store.database import set_setting
from judge.service.store.tables import aliases, people

MAX_STUDENTS = 20_000
MAX_CELL = 200
_IDENTIFIERS = ("id", "username", "email")
_CLASS_HEADINGS = (
    *("klas", "klassen", "klasgroep", "klasnaam", "klascode", "stamklas", "stamgroep", "class"),
    *("classes", "lesgroep", "groep", "groepen", "group", "groups", "groepsnaam", "groupname"),
    *("section", "sections", "sectie"),
)
"""Of several such columns, the one that comes first here gives the classes."""
_FORMER = "former:"
"""Starts the alias `former:<person>:<alias>`, which remembers a number and lets nobody in."""
_IS_LOGIN = aliases.c.alias.startswith("login:")
_IS_FORMER = aliases.c.alias.startswith(_FORMER)
_MOODLE_ID = re.compile(r"[^\W\d_]{4,} [0-9]+")
"""`Participant 123` belongs to one assignment: in the next, it is somebody else."""
# Rows that exports put among the students.
_NOT_A_NAME = re.compile(
    r"\W*(points possible|mogelijke punten|punten mogelijk|(sub|eind|grand )?totaa?l|gemiddelde?"
    r"|average|aantal|(sum|som|bron|source):)(\W.*)?",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(r"#?n/[ab]|n\.?v\.?t\.?|null|none|nan|geen|onbekend|#.*[!?]", re.IGNORECASE)
_log = logging.getLogger("judge")


class Change(Struct, frozen=True):
    """What loading a roster did, in students."""

    total: int
    added: int
    removed: int


def read_roster(data: bytes, file: str) -> Roster:
    """Raises TableError, with the line. Several sheets are several classes."""
    tables, unread = read_tables(data, file)
    sheets: dict[str, list[RosterRow]] = {}
    names: dict[str, bool] = {}
    for table in tables:
        rows = list(_read_rows(table))
        if rows and all(_only_repeats(row, names) for row in rows):
            unread.append(table.sheet)  # such as a sheet of grades beside the list
        elif rows:
            sheets[table.sheet] = rows
            names |= {name_key(row.name): bool(row.aliases) for row in rows}
    found: dict[object, RosterRow] = {}
    for sheet, rows in sheets.items():
        for student in rows:
            # A student can be listed once per group. Without an identifier, nobody can tell.
            key = (student.name, student.aliases) if student.aliases else student.place
            first = found.get(key, student)
            classes = student.classes
            if len(sheets) > 1 and not classes:
                classes = (_clean(sheet)[:MAX_CELL],)
            found[key] = replace(first, classes=tuple(dict.fromkeys((*first.classes, *classes))))
    if not 0 < len(found) <= MAX_STUDENTS:
        raise TableError(file, "roster.size", count=len(found), most=MAX_STUDENTS)
    return Roster(file, _drop_shared_identifiers(list(found.values())), tuple(unread))


def _only_repeats(row: RosterRow, names: dict[str, bool]) -> bool:
    """Whether an earlier sheet has this name, and no identifier tells if it is somebody else."""
    key = name_key(row.name)
    return key in names and not (names[key] and row.aliases)


def _read_rows(table: Table) -> Iterator[RosterRow]:
    kinds = kinds_of(table.headings)
    class_column = _class_column(table.headings)
    has_columns = any(map(_has_several_cells, table.lines))
    for line in table.lines:
        student = _read_row(table, line, kinds)
        if student is None:
            continue
        stands_alone = has_columns and not (student.aliases or _has_several_cells(line))
        if stands_alone and re.search(r"\d", student.name):
            continue  # `Klas 5B` or `25 leerlingen`
        yield replace(student, classes=tuple(_classes(table, line, class_column)))


def _too_long(table: Table, line: Line, text: str) -> TableError:
    return TableError(table.place(line), "roster.too_long", text=repr(text[:30]), most=MAX_CELL)


def _class_column(headings: list[str]) -> int | None:
    plain = [squeezed(heading[:100]) for heading in headings]
    return next((plain.index(name) for name in _CLASS_HEADINGS if name in plain), None)


def _classes(table: Table, line: Line, column: int | None) -> list[str]:
    """Moodle puts all of a student's groups in one cell, with commas between them."""
    if column is None or column >= len(line.cells):
        return []
    names = [name.strip() for name in re.split("[,;]", _clean(line.cells[column]))]
    for name in names:
        if len(name) > MAX_CELL:
            raise _too_long(table, line, name)
    return [name for name in names if words(name) and not _NO_VALUE.fullmatch(name)]


def _has_several_cells(line: Line) -> bool:
    return sum(bool(cell.strip()) for cell in line.cells) > 1


def _cells_by_kind(table: Table, line: Line, kinds: list[Kind | None]) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {}
    for kind, cell in zip(kinds, line.cells, strict=False):
        text = _clean(cell)
        if kind in _IDENTIFIERS:
            text = _identifier(text)
            if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
                raise TableError(table.place(line), "roster.rounded", text=text)
        if kind and len(text) > MAX_CELL:
            raise _too_long(table, line, text)
        if kind and words(text):
            cells.setdefault(kind, []).append(text)
    return cells


def _read_row(table: Table, line: Line, kinds: list[Kind | None]) -> RosterRow | None:
    """None for a line that is no student, such as an empty one or a total."""
    cells = _cells_by_kind(table, line, kinds)
    identifiers = [text for kind in _IDENTIFIERS for text in cells.get(kind, ())]
    identifiers = [text for text in identifiers if not _MOODLE_ID.fullmatch(text)] or identifiers
    parts = [cells[kind][0] for kind in NAME_PARTS if kind in cells]
    name = cells.get("name", [" ".join(parts)])[0]
    if identifiers and not name:
        name = identifiers[0]
    if not name or _NOT_A_NAME.fullmatch(name):
        return None
    return RosterRow(
        table.place(line),
        name,
        tuple(text for text in identifiers if text not in cells.get("email", ())),
        cells.get("email", [""])[0],
        tuple(dict.fromkeys(map(login_alias, identifiers))),
    )


def _identifier(text: str) -> str:
    """Without what a spreadsheet or a learning platform adds to it."""
    if _NO_VALUE.fullmatch(text):
        return ""
    text = unicodedata.normalize("NFKC", text).lstrip("#'").removeprefix("mailto:")
    # `="0123"`, or `An Peeters <an@school.example>`
    if wrapped := re.fullmatch(r'="(.*)"|[^<>]*<([^<>]+@[^<>]+)>', text):
        text = wrapped[1] or wrapped[2] or ""
    # `12 345`, `12.345` or `12345,00`
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:([ .,'’])\d{3})(?:\2\d{3})*)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1])
    return text


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def _drop_shared_identifiers(students: list[RosterRow]) -> list[RosterRow]:
    """Twins may share an address, and namesakes a name, if something else is theirs alone."""

    def keys(student: RosterRow) -> tuple[str, ...]:
        return student.aliases or (" ".join(words(student.name)),)

    counts = Counter(key for student in students for key in keys(student))
    for student in students:
        if all(counts[key] > 1 for key in keys(student)):
            key = keys(student)[0]
            other = next(one for one in students if one is not student and key in keys(one))
            first, second = sorted((student, other), key=students.index)
            shared = repr(key.removeprefix("login:") if student.aliases else student.name)
            table, _, line = first.place.rpartition(":")
            if not second.place.startswith(f"{table}:"):
                line = f"{line} ({table})"
            raise TableError(second.place, "roster.twice", text=shared, line=line)
    return [
        replace(
            student,
            numbers=tuple(text for text in student.numbers if counts[login_alias(text)] == 1),
            aliases=tuple(alias for alias in student.aliases if counts[alias] == 1),
        )
        for student in students
    ]


def match_roster(
    connection: Connection, roster: Roster
) -> tuple[dict[RosterRow, int], dict[RosterRow, TableError]]:
    """Which stored student each row is, and the rows that are in doubt. It changes nothing."""
    stored = {person.id: person for person in accounts.students(connection)}
    owners = login_owners(connection)
    matcher = Matcher(roster, stored, owners, _last_numbers(connection, owners))
    return matcher.matches(), matcher.doubts


def login_owners(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(select(aliases).where(_IS_LOGIN)).all())


def apply_roster(connection: Connection, roster: Roster) -> Change:
    """Where nobody can be asked: any doubt refuses the roster."""
    matches, doubts = match_roster(connection, roster)
    if doubts:
        raise next(iter(doubts.values()))
    if roster.unread_sheets:
        _log.warning(phrase("serve.sheets_unread", names=list(roster.unread_sheets)))
    if accounts.visitors(connection, 1) and not accounts.students(connection):
        _log.warning(phrase("serve.visitors_leave"))
    return store_roster(connection, roster, matches)


def store_roster(connection: Connection, roster: Roster, known: Mapping[RosterRow, int]) -> Change:
    """Who stays keeps their link and work. Who left cannot sign in, and loses nothing."""
    before = {person.id for person in accounts.students(connection) if person.listed}
    owners = login_owners(connection)
    numbers = _last_numbers(connection, owners)
    connection.execute(update(people).where(people.c.kind == "student").values(listed=False))
    matches = {}
    for student in roster.students:
        person = known.get(student) or accounts.add_person(connection, "student", None).id
        details = {"name": student.name, "student_id": student.student_id, "email": student.email}
        connection.execute(update(people).filter_by(id=person).values(listed=True, **details))
        matches[student] = person
    set_classes(connection, {person: row.classes for row, person in matches.items()})
    present = set(matches.values())
    # An identifier that was taken off the list must not let anybody in.
    owners = {alias: person for alias, person in owners.items() if person not in present}
    owners |= {alias: matches[row] for row in roster.students for alias in row.aliases}
    _replace_aliases(connection, owners | _former_aliases(owners, numbers))
    set_setting(connection, "roster", roster.file)
    return Change(len(present), len(present - before), len(before - present))


def forget_identifiers(connection: Connection, person: int) -> None:
    connection.execute(delete(aliases).where(_IS_LOGIN | _IS_FORMER, aliases.c.person == person))


def _former_aliases(owners: dict[str, int], numbers: dict[int, set[str]]) -> dict[str, int]:
    """A list without numbers must not open the way for a namesake on the list after it."""
    numbered = {person for alias, person in owners.items() if numbers_among([alias])}
    return {
        f"{_FORMER}{person}:{number}": person
        for person in numbers.keys() - numbered
        for number in numbers[person]
        if not is_row_number(number)
    }


def _replace_aliases(connection: Connection, owners: dict[str, int]) -> None:
    connection.execute(delete(aliases).where(_IS_LOGIN | _IS_FORMER))
    if owners:
        rows = [{"alias": alias, "person": person} for alias, person in owners.items()]
        connection.execute(insert(aliases), rows)


def _last_numbers(connection: Connection, owners: dict[str, int]) -> dict[int, set[str]]:
    former = connection.execute(select(aliases).where(_IS_FORMER))
    remembered = [(alias.split(":", 2)[2], person) for alias, person in former]
    numbers: dict[int, set[str]] = {}
    for alias, person in (*owners.items(), *remembered):
        numbers.setdefault(person, set()).update(numbers_among([alias]))
    return numbers
