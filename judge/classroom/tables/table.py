"""A table, whatever it was saved as, and finding the header among its rows."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from judge.errors import UsageError
from judge.messages import say, terminal_language
from judge.model.plan import Language

MAX_ROWS = 100_000
MAX_COLUMNS = 2000
MAX_CELLS = 2_000_000
MAX_TITLE_ROWS = 50

Recognise = Callable[[str], object]
"""Gives something true for a heading that the caller can use."""


class TableError(UsageError):
    """Why a table is refused. The site says it in the language of its visitor."""

    def __init__(self, place: str, key: str, /, **fields: object) -> None:
        super().__init__(place, key)
        self.place, self.key, self.fields = place, key, fields

    def text(self, language: Language) -> str:
        return say(self.key, language, place=self.place, **self.fields)

    def __str__(self) -> str:
        return self.text(terminal_language())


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
    other_sheets: tuple[str, ...] = ()
    """Those that list students too."""

    @property
    def headings(self) -> list[str]:
        return self.header.cells

    def place(self, line: Line) -> str:
        return f"{self.name}:{line.number}"

    def error(self, line: Line, message: str) -> UsageError:
        return UsageError(f"{self.place(line)}: {message}")


def best_header(top: list[Line], recognise: Recognise) -> tuple[int, int]:
    """How many headings the best row has that are known, and which row that is."""
    counts = [sum(bool(cell and recognise(cell)) for cell in line.cells) for line in top]
    # A title row such as `Naam: | Mevr. Vos` is narrower than the header.
    fits = [(known, sum(map(bool, line.cells))) for known, line in zip(counts, top, strict=True)]
    if not fits:
        return 0, 0
    best = max(fits)
    return best[0], fits.index(best)


def too_large(place: str) -> TableError:
    return TableError(place, "table.too_many", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS)


def split_at_header(
    found: Iterator[Line], name: str, recognise: Recognise
) -> tuple[Line, list[Line]]:
    lines, cells = [], 0
    for line in found:
        cells += len(line.cells)
        if line.number > MAX_ROWS or len(line.cells) > MAX_COLUMNS or cells > MAX_CELLS:
            raise too_large(f"{name}:{line.number}")
        if any(line.cells):
            lines.append(line)
    if not lines:
        raise TableError(name, "table.empty")
    known, at = best_header(lines[:MAX_TITLE_ROWS], recognise)
    if not known:
        seen = ", ".join(cell for cell in lines[0].cells if cell)[:120]
        raise TableError(f"{name}:{lines[0].number}", "table.no_heading", seen=repr(seen))
    header, lines = lines[at], lines[at + 1 :]
    if len(lines) * len(header.cells) > MAX_CELLS:
        raise too_large(name)
    for line in lines:
        line.cells.extend([""] * (len(header.cells) - len(line.cells)))
    return header, [line for line in lines if line.cells != header.cells]
