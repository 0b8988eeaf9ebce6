"""Reading a class list, and bringing the stored students in line with it."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from judge.classroom.headings import kinds_of, squeezed, words
from judge.classroom.tables import Line, Table, read_table
from judge.model.errors import UsageError
from judge.service import accounts
from judge.service.accounts import Person, login_alias
from judge.service.tables import aliases, people

MAX_STUDENTS = 20_000
MAX_CELL = 200
_IDENTIFIERS = ("id", "username", "email")
_INFIXES = ("tussenvoegsel", "tussenvoegsels", "voorvoegsel", "voorvoegsels", "tussenv", "tv")
# Rows that exports put among the students.
_NOT_A_NAME = re.compile(
    r"\W*(points possible|mogelijke punten|punten mogelijk|(sub|eind|grand )?totaa?l|gemiddelde?"
    r"|average|aantal|(sum|som|bron|source):)(\W.*)?",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(r"#?n/[ab]|n\.?v\.?t\.?|null|none|nan|geen|onbekend|#.*[!?]", re.IGNORECASE)


class Listed(NamedTuple):
    line: int
    name: str
    student_id: str
    email: str
    aliases: tuple[str, ...]
    """Those of its identifiers that nobody else on the list has."""


class Roster(NamedTuple):
    file: str
    students: list[Listed]


class Change(NamedTuple):
    total: int
    added: int
    removed: int


def read_roster(data: bytes, file: str) -> Roster:
    """Raises UsageError, with the line."""
    table = read_table(data, file)
    kinds: list[str | None] = [
        "infix" if squeezed(heading) in _INFIXES else kind
        for heading, kind in zip(table.headings, kinds_of(table.headings), strict=True)
    ]
    found: dict[object, Listed] = {}
    for line in table.lines:
        if student := _student(table, line, kinds):
            # A student can be listed once per group. Without an identifier, nobody can tell.
            key = (student.name, student.aliases) if student.aliases else student.line
            found.setdefault(key, student)
    if not 0 < len(found) <= MAX_STUDENTS:
        raise UsageError(f"{file} lists {len(found)} students. It takes 1 to {MAX_STUDENTS}.")
    return Roster(file, _told_apart(file, list(found.values())))


def _student(table: Table, line: Line, kinds: list[str | None]) -> Listed | None:
    cells: dict[str, list[str]] = {}
    for kind, cell in zip(kinds, line.cells, strict=False):
        text = _clean(cell)
        if kind in _IDENTIFIERS:
            text = _identifier(text)
            if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
                advice = "Format that column as text in the spreadsheet, and export it again."
                raise table.error(line, f"a spreadsheet rounded a number to {text}. {advice}")
        if kind and len(text) > MAX_CELL:
            raise table.error(line, f"{text[:30]!r}… is longer than {MAX_CELL} characters.")
        if kind and words(text):
            cells.setdefault(kind, []).append(text)
    identifiers = [text for kind in _IDENTIFIERS for text in cells.get(kind, ())]
    parts = [cells[kind][0] for kind in ("first_name", "infix", "last_name") if kind in cells]
    name = cells.get("name", [" ".join(parts)])[0]
    if not (name or identifiers) or _NOT_A_NAME.fullmatch(name or identifiers[0]):
        return None
    return Listed(
        line.number,
        name or identifiers[0],
        [*cells.get("id", ()), *cells.get("username", ()), ""][0],
        cells.get("email", [""])[0],
        tuple(dict.fromkeys(map(login_alias, identifiers))),
    )


def _identifier(text: str) -> str:
    """Without what a spreadsheet or a learning platform adds to it."""
    if _NO_VALUE.fullmatch(text):
        return ""
    text = unicodedata.normalize("NFKC", text).lstrip("#'").removeprefix("mailto:")
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:([ .,'’])\d{3})(?:\2\d{3})*)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1])
    return text


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return "".join(sign for sign in text if unicodedata.category(sign) not in ("Cc", "Cf", "Cs"))


def _told_apart(file: str, students: list[Listed]) -> list[Listed]:
    """Twins may share an address, and namesakes a name, if something else is theirs alone."""

    def keys(student: Listed) -> tuple[str, ...]:
        return student.aliases or (_name_key(student.name),)

    counts = Counter(key for student in students for key in keys(student))
    for student in students:
        if all(counts[key] > 1 for key in keys(student)):
            key = keys(student)[0]
            other = next(one for one in students if one is not student and key in keys(one))
            first, second = sorted((student.line, other.line))
            shared = key.removeprefix("login:") if student.aliases else student.name
            raise UsageError(
                f"{file}:{second}: {shared!r} is also on line {first}. Remove one row, or give "
                "each student their own number, user name or e-mail address."
            )
    return [s._replace(aliases=tuple(a for a in s.aliases if counts[a] == 1)) for s in students]


def _name_key(name: str) -> str:
    return " ".join(sorted(words(name)))


def apply_roster(connection: Connection, roster: Roster) -> Change:
    """Who stays keeps their link and work. Who left cannot sign in, and loses nothing."""
    stored = {person.id: person for person in accounts.students(connection)}
    logins = aliases.c.alias.startswith("login:")
    owners: dict[str, int] = dict(connection.execute(select(aliases).where(logins)).all())
    matches = _matches(roster, stored, owners)
    connection.execute(update(people).where(people.c.kind == "student").values(listed=False))
    for student in roster.students:
        person = matches.get(student.line) or accounts.add_person(connection, "student", None).id
        details = {"name": student.name, "student_id": student.student_id, "email": student.email}
        connection.execute(update(people).filter_by(id=person).values(listed=True, **details))
        matches[student.line] = person
    # An identifier that was taken off the list must no longer let anybody in.
    present = set(matches.values())
    owners = {alias: person for alias, person in owners.items() if person not in present}
    owners |= {alias: matches[one.line] for one in roster.students for alias in one.aliases}
    connection.execute(delete(aliases).where(logins))
    if owners:
        connection.execute(insert(aliases), [{"alias": a, "person": p} for a, p in owners.items()])
    accounts.set_setting(connection, "roster", roster.file)
    before = {person.id for person in stored.values() if person.listed}
    return Change(len(present), len(present - before), len(before - present))


def _matches(roster: Roster, stored: dict[int, Person], owners: dict[str, int]) -> dict[int, int]:
    """From a line to the stored student. A wrong match would show somebody another's work."""
    by_name: dict[str, list[int]] = {}
    for person in stored.values():
        by_name.setdefault(_name_key(person.name), []).append(person.id)
    matches: dict[int, int] = {}
    taken: set[int] = set()
    for student in roster.students:
        for person_id in {owners[alias] for alias in student.aliases if alias in owners}:
            known = stored[person_id]
            namesakes = by_name.get(_name_key(student.name), [])
            same = person_id in namesakes or (not namesakes and _may_be(known, student, owners))
            if not same or person_id in taken or student.line in matches:
                raise UsageError(
                    f"{roster.file}:{student.line}: {student.name} has the number or address that "
                    f"{known.name} had. Correct it. If that column only counts the rows, remove it."
                )
            matches[student.line] = person_id
            taken.add(person_id)
    identified = set(owners.values())
    names = Counter(_name_key(student.name) for student in roster.students)
    for student in roster.students:
        key = _name_key(student.name)
        free = [person_id for person_id in by_name.get(key, ()) if person_id not in taken]
        if student.line not in matches and len(free) == names[key] == 1:
            # Two different identifiers are two people, unless a spreadsheet dropped leading zeros.
            old, new = (one.student_id.lstrip("0") for one in (stored[free[0]], student))
            if free[0] not in identified or not student.aliases or (old and old == new):
                matches[student.line] = free[0]
    return matches


def _may_be(known: Person, student: Listed, owners: dict[str, int]) -> bool:
    """Whether a name was corrected or filled in, rather than given to someone else."""
    if login_alias(known.name) in owners or login_alias(student.name) in student.aliases:
        return True  # one of the two lists has no names
    agreeing = [alias for alias in student.aliases if owners.get(alias) == known.id]
    if any(not re.fullmatch(r"login:\d{1,4}", alias) for alias in agreeing):
        return bool(set(words(known.name)) & set(words(student.name)))
    # A short number can be a place in the class, which shifts when somebody joins.
    return SequenceMatcher(None, _name_key(known.name), _name_key(student.name)).ratio() > 0.9
