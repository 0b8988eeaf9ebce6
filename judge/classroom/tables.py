"""Reading a table as people save it: CSV, tab-separated text or xlsx.

Any separator, encoding and line ending will do, and so will title rows and empty rows.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct

from judge.classroom.headings import kind_of
from judge.model.errors import UsageError
from judge.model.plan import MB
from judge.model.text import detect_encoding

MAX_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 100 * MB
MAX_ROWS = 100_000
MAX_COLUMNS = 2000
MAX_CELLS = 2_000_000
MAX_TITLE_ROWS = 50

Recognise = Callable[[str], object]
"""Gives something true for a heading that the caller can use."""


class Line(Struct, frozen=True):
    number: int
    """As an editor or spreadsheet counts."""
    cells: list[str]
    """Without quotes or surrounding spaces."""
    spans: list[tuple[int, int]] = []
    """Where each cell that is really there stands in `Table.text`."""


class Table(Struct, frozen=True, kw_only=True):
    name: str
    header: Line
    lines: list[Line]
    """Below the header, without the empty ones. Each has at least a cell per heading."""
    text: str = ""
    encoding: str = ""
    """Gives the file's own bytes for `text`, which keeps its byte-order mark."""
    separator: str = ""
    sheet: str = ""
    """Set for xlsx, where the three fields above are not."""

    @property
    def headings(self) -> list[str]:
        return self.header.cells

    def error(self, line: Line, message: str) -> UsageError:
        return UsageError(f"{self.name}:{line.number}: {message}")


def read_table(data: bytes, name: str, recognise: Recognise = kind_of) -> Table:
    """The header is the row with the most headings that `recognise` knows. Raises UsageError."""
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is larger than {MAX_BYTES // MB} MB. Export fewer columns.")
    if data.startswith(b"PK"):
        return _read_workbook(data, name, recognise)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise UsageError(
            f"{name} is a PDF, an old Excel file or one with a password. Save it as xlsx or CSV."
        )
    return _read_text(data, name, recognise)


def _read_text(data: bytes, name: str, recognise: Recognise) -> Table:
    encoding = detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # named with its byte order, a codec keeps the mark
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        number = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UsageError(f"{name}:{number}: this is not {encoding}. Export it again.") from None
    if "\0" in text or text.lstrip("\ufeff \r\n").startswith("<"):
        raise UsageError(f"{name} is no table of text. Save it as xlsx or CSV.")

    def fit(separator: str) -> tuple[int, int]:
        first = islice(_scan(text, separator, None), 20 * MAX_TITLE_ROWS)
        top = list(islice(_filled(first), MAX_TITLE_ROWS))
        known, at = _header(top, recognise)
        return known, len(top[at].cells) if known else 0

    separator = max(",;\t|", key=fit)
    header, lines = _split(_scan(text, separator, name), name, recognise)
    table = Table(
        name=name, header=header, lines=lines, text=text, encoding=encoding, separator=separator
    )
    for line in lines:
        if any(line.cells[len(header.cells) :]):
            raise table.error(
                line,
                f"this row has {len(line.cells)} cells, and the header {len(header.cells)}. "
                f"Put quotes around a cell that holds {separator!r}, or add the missing heading.",
            )
    return table


def _scan(text: str, separator: str, name: str | None) -> Iterator[Line]:
    """Unlike `csv`, this tells where each cell stands. Without a name it forgives everything."""
    mark = re.escape(separator)
    cell = re.compile(rf'( *"((?:[^"]++|"")*+)" *|[^{mark}\r\n]*+)({mark}|\r?\r?\n|\r|\Z)')
    at = len(text) - len(text.lstrip("\ufeff"))
    number = 1
    while at < len(text):
        line, end = Line(number, [], []), separator
        while end == separator and len(line.cells) <= MAX_COLUMNS:
            found = cell.match(text, at)
            assert found
            raw, quoted, end = found.groups()
            if name and quoted is None and raw.lstrip().startswith('"') and raw.count('"') % 2:
                raise UsageError(f"{name}:{number}: the quote in {raw[:40]!r} is never closed.")
            line.cells.append((raw if quoted is None else quoted.replace('""', '"')).strip())
            line.spans.append(found.span(1))
            number += raw.count("\n")
            at = found.end()
        number += 1
        yield line


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    return (line for line in lines if any(line.cells))


def _header(top: list[Line], recognise: Recognise) -> tuple[int, int]:
    """How many headings the best row has that are known, and which row that is."""
    counts = [sum(bool(cell and recognise(cell)) for cell in line.cells) for line in top]
    # A title row such as `Naam: | Mevr. Vos` is narrower than the header.
    fits = [(known, sum(map(bool, line.cells))) for known, line in zip(counts, top, strict=True)]
    return (max(fits)[0], fits.index(max(fits))) if fits else (0, 0)


def _split(found: Iterator[Line], name: str, recognise: Recognise) -> tuple[Line, list[Line]]:
    lines, cells = [], 0
    for line in found:
        cells += len(line.cells)
        if line.number > MAX_ROWS or len(line.cells) > MAX_COLUMNS or cells > MAX_CELLS:
            limits = f"{MAX_ROWS} rows, {MAX_COLUMNS} columns or {MAX_CELLS} cells"
            raise UsageError(f"{name}:{line.number}: the table has more than {limits}.")
        if any(line.cells):
            lines.append(line)
    if not lines:
        raise UsageError(f"{name} is empty.")
    known, at = _header(lines[:MAX_TITLE_ROWS], recognise)
    if not known:
        seen = ", ".join(filter(None, lines[0].cells))[:120]
        raise UsageError(
            f"{name}:{lines[0].number}: no heading says who the students are; this row has "
            f"{seen!r}. Call a column Naam, Name, Studentnummer, ID or E-mail."
        )
    header, lines = lines[at], lines[at + 1 :]
    if len(lines) * len(header.cells) > MAX_CELLS:
        raise UsageError(f"{name}: the table has more than {MAX_CELLS} cells.")
    for line in lines:
        line.cells.extend([""] * (len(header.cells) - len(line.cells)))
    return header, [line for line in lines if line.cells != header.cells]


def _read_workbook(data: bytes, name: str, recognise: Recognise) -> Table:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UsageError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // MB} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            # The sheet that was open when it was saved comes first.
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            for sheet in sheets:
                sheet.reset_dimensions()  # exporters misstate them
                top = islice(_sheet_lines(sheet.iter_rows(values_only=True)), 2 * MAX_TITLE_ROWS)
                if _header(list(top), recognise)[0]:
                    break
            else:
                sheet = sheets[0]
            found = _sheet_lines(sheet.iter_rows(values_only=True))
            header, lines = _split(found, name, recognise)
            return Table(name=name, header=header, lines=lines, sheet=sheet.title)
    except UsageError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise UsageError(f"{name} is damaged or no xlsx. Save it again as xlsx or CSV.") from None


def _sheet_lines(rows: Iterator[tuple[object, ...]]) -> Iterator[Line]:
    for number, values in enumerate(rows, 1):
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, cells)
        elif number > MAX_ROWS:  # formatting can run down to the sheet's last row
            return


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # a student number
    return "" if value is None else str(value).strip()
