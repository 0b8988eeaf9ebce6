"""Filling one column of the gradebook that a teacher exported."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from judge.classroom import tables
from judge.classroom.downloads.students import Student
from judge.classroom.downloads.targets import mention
from judge.classroom.gradebook.editing import Values, with_column
from judge.classroom.gradebook.grades import Grade
from judge.classroom.gradebook.matching import Matches, Person, match, people_in, same_name
from judge.classroom.gradebook.maximum import (
    maximum_columns,
    number_in,
    stated_maximum,
    without_maximum,
)
from judge.classroom.results.export import csv_file, total
from judge.classroom.results.rows import Row
from judge.classroom.tables.headings import kinds_of, squeezed
from judge.classroom.tables.xlsx import Cell
from judge.errors import UsageError
from judge.messages import number, os_reason, phrase, rounded, say
from judge.messages.suggestions import near_match
from judge.model.plan import Language

_ADDITIONS = re.compile(r"(?i)( points grade| puntencijfer)?\s*(<.*|\[.*|\|.*|\([^()]*\))?$")
"""What a platform writes after the name of an assignment."""
_BRIGHTSPACE = {"orgdefinedid", "endoflineindicator"}
_GRADE = {"grade", "cijfer", "score", "punten", "punt", "points", "resultaat", "beoordeling"}
_ABOUT_STUDENTS = {"klas", "class", "groep", "group", "section", "sectie", "nr"}
_ABOUT_STUDENTS |= {"klasnummer", "klasnr", "volgnummer", "volgnr", "geboortedatum", "geslacht"}
_ABOUT_STUDENTS |= {"richting", "studierichting", "opleiding", "dateofbirth", "gender", "programme"}
_ABOUT_STUDENTS |= {"opmerking", "opmerkingen", "commentaar", "feedback", "remarks", "comments"}


class Filled(Struct, frozen=True):
    data: bytes
    summary: str
    notices: list[tuple[str, list[str]]]
    as_csv: bytes = b""
    """Of a workbook for Brightspace, which imports only text."""


class Gradebook:
    """Made before grading starts, so that what is wrong with it is told at once."""

    def __init__(
        self, path: Path, column: str | None, maximum: float | None, names: Sequence[str]
    ) -> None:
        """`names` are what the column could be called, the best first."""
        try:
            with path.open("rb") as file:
                self._data = file.read(tables.MAX_BYTES + 1)
        except OSError as error:
            raise UsageError(
                phrase("file.cannot_read", file=path, reason=os_reason(error))
            ) from None
        self._table = table = tables.read_table(self._data, path.name)
        if not table.lines:
            raise table.error(table.header, phrase("gradebook.no_students"))
        lines = [person.line for person in people_in(table, "")]
        self._column = self._asked(column) if column else self._evident(names, lines)
        self._is_new = self._column == len(table.headings)
        if self._is_new:
            self._heading = column or names[0]
        else:
            self._heading = table.headings[self._column]
        first = lines[0] if lines else None
        self._maximum = maximum or stated_maximum(table, self._column, self._heading, first)
        # A dry run, which raises if the column holds formulas or the file cannot be changed.
        zeros: Values = {line.number: 0 for line in lines}
        with_column(table, self._data, self._column, zeros)

    def _open_columns(self) -> dict[int, str]:
        headings = self._table.headings
        kinds = kinds_of(headings)
        return {at: text for at, text in enumerate(headings) if text and not kinds[at]}

    def _asked(self, column: str) -> int:
        table, columns = self._table, self._open_columns()
        if column in table.headings and column not in columns.values():
            raise table.error(table.header, phrase("gradebook.names_student", column=column))
        wanted = squeezed(_assignment(column))
        # From strict to loose. The maximum stays in what was asked: `Taak /20` is not `Taak /10`.
        for found in (
            [at for at, text in columns.items() if text == column],
            [at for at, text in columns.items() if squeezed(text) == squeezed(column) != ""],
            [at for at, text in columns.items() if squeezed(_assignment(text)) == wanted != ""],
            [at for at, text in columns.items() if _bare(text) == squeezed(column) != ""],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                raise self._undecided(
                    phrase("gradebook.namesakes", count=len(found), column=column)
                )
        if self._takes_new_column():
            return len(table.headings)
        cause = phrase("gradebook.no_column", column=column)
        if near := near_match(column, map(_assignment, columns.values())):
            cause += phrase("gradebook.near", near=near)
        raise self._undecided(cause)

    def _evident(self, names: Sequence[str], lines: list[tables.Line]) -> int:
        table, columns = self._table, self._open_columns()
        known = frozenset(map(squeezed, names)) - {""}
        candidates = {at: t for at, t in columns.items() if squeezed(t) not in _ABOUT_STUDENTS}
        empty = [at for at in candidates if not any(line.cells[at] for line in lines)]
        plain = {at: squeezed(_assignment(text)) for at, text in candidates.items()}
        is_worksheet = bool(maximum_columns(table.headings))
        has_one_column = len(set(plain.values()) - {"endoflineindicator"}) == 1
        # From the surest sign to the weakest. A sign that fits several columns settles nothing.
        for found in (
            [at for at in plain if plain[at] in known],
            [at for at in plain if _bare(columns[at]) in known],
            [at for at in empty if mention(_assignment(columns[at]), known)],
            [at for at in plain if plain[at] in _GRADE and (at in empty or is_worksheet)],
            [at for at in empty if has_one_column],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                break
        if self._takes_new_column():
            return len(table.headings)
        raise self._undecided(phrase("gradebook.unclear"))

    def _takes_new_column(self) -> bool:
        """A class list does. In a gradebook, an unknown name is more likely a typo."""
        return all(squeezed(text) in _ABOUT_STUDENTS for text in self._open_columns().values())

    def _undecided(self, cause: str) -> UsageError:
        listed = ", ".join(repr(text[:80]) for text in list(self._open_columns().values())[:40])
        return self._table.error(
            self._table.header, phrase("gradebook.give_column", cause=cause, listed=listed)
        )

    def fill(self, grades: Sequence[Grade], layout: str, language: Language) -> Filled:
        rows: dict[Student, list[Row]] = {}
        for each in grades:
            rows.setdefault(each.student, []).append(each.row)
        available = sum(row.max_score for row in rows[grades[0].student])
        maximum = self._maximum or available
        matches = match(list(rows), people_in(self._table, layout), layout)
        lists = _unsettled(matches, language)
        values: Values = {}
        for student, person in sorted(matches.found, key=lambda each: each[1].line.number):
            score, old = total(rows[student]), self._old_value(person)
            if all(row.flag == "missing" for row in rows[student]):
                lists["absent"].append(person.label)
            elif score is None:
                lists["no_score"].append(person.label)
            elif old.upper() == "EX":
                lists["excused"].append(person.label)
            else:
                values[person.line.number] = new = rounded(score * maximum / (available or 1))
                if old.strip("-") and number_in(old) != new:
                    lists["replaced"].append(f"{person.label}: {old} → {number(new, language)}")
            if not same_name(student, person):
                lists["other_name"].append(f"{student} → {person.label}")
        fields = {"column": self._heading, "maximum": number(maximum, language)}
        summary = say("classroom.book_filled", language, count=len(values), **fields)
        if matches.unmatched:
            lists["other_sheets"] = list(self._table.other_sheets)
        if self._is_new:
            values[self._table.header.number] = self._heading
        notices = [(say(f"classroom.book_{key}", language), each) for key, each in lists.items()]
        data = with_column(self._table, self._data, self._column, values)
        notices = [notice for notice in notices if notice[1]]
        if self._data.startswith(b"PK") and self._is_brightspace():
            return Filled(data, summary, notices, self._as_csv(values))
        return Filled(data, summary, notices)

    def _is_brightspace(self) -> bool:
        return not _BRIGHTSPACE.isdisjoint(map(squeezed, self._table.headings))

    def _as_csv(self, values: Values) -> bytes:
        lines = []
        for line in (self._table.header, *self._table.lines):
            cells: list[Cell] = [*line.cells]
            if line.number in values:
                cells[self._column : self._column + 1] = [values[line.number]]
            lines.append(cells)
        return csv_file(lines)

    def _old_value(self, person: Person) -> str:
        return "" if self._is_new else person.line.cells[self._column]


def _unsettled(matches: Matches, language: Language) -> dict[str, list[str]]:
    absent = {person.name: person for person in matches.absent if person.name}
    unmatched = []
    # Comparing every pair is slow, and with so many the file is the wrong one anyway.
    few = len(matches.unmatched) * len(absent) < 20_000
    for student in matches.unmatched:
        hint = ""
        if few and (near := near_match(student.full_name or student.name, absent)):
            hint = say("classroom.book_perhaps", language, name=absent[near].label)
        unmatched.append(f"{student} {hint}".rstrip())
    ambiguous = [
        f"{student} → {', '.join(person.label for person in people[:5])}"
        for student, people in matches.ambiguous.items()
    ]
    lists = {"unmatched": unmatched, "ambiguous": ambiguous}
    lists["absent"] = [person.label for person in matches.absent]
    return lists | {key: [] for key in ("no_score", "other_name", "excused", "replaced")}


def _assignment(heading: str) -> str:
    return _ADDITIONS.sub("", heading[:300], count=1)


def _bare(heading: str) -> str:
    return squeezed(without_maximum(_assignment(heading)))
