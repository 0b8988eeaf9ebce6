"""Changing some cells of a table, and not a byte of the rest."""

import io
import posixpath
import re
import zipfile
from collections import Counter
from html import escape
from xml.etree import ElementTree

from judge.classroom.results.export import as_text
from judge.classroom.tables import Table
from judge.classroom.tables.xlsx import storable
from judge.errors import UsageError
from judge.files.zips import zip_entry
from judge.messages import phrase
from judge.source.archive import DAMAGE

Values = dict[int, str | float]
"""For one column, by line number."""


def with_column(table: Table, data: bytes, column: int, values: Values) -> bytes:
    """The file's bytes, with these values in a column that it has or in a new one at the end."""
    if table.sheet:
        return _in_workbook(table, data, column, values)
    return _in_text(table, column, values)


def _in_text(table: Table, column: int, values: Values) -> bytes:
    text, separator = table.text, table.separator
    decimal_mark = _decimal_mark(table)
    is_new = column >= len(table.headings)
    pieces, done = [], 0
    for line in (table.header, *table.lines):
        if line.number not in values and not is_new:
            continue
        value = values.get(line.number, "")
        if isinstance(value, str):
            cell = as_text(value)
        else:
            cell = f"{value:.12g}".replace(".", decimal_mark)
        lacking = max(0, column + 1 - len(line.spans))
        if lacking:
            start = end = line.spans[-1][1]
        else:
            start, end = line.spans[column]
        all_quoted = all(text[left] == '"' for left, right in line.spans if left < right)
        if all_quoted or text[start:end].startswith('"') or separator in cell or '"' in cell:
            cell = '"' + cell.replace('"', '""') + '"'
        pieces += [text[done:start], separator * lacking, cell]
        done = end
    return "".join([*pieces, text[done:]]).encode(table.encoding, "replace")


def _decimal_mark(table: Table) -> str:
    """As the file's own numbers have it; else a semicolon tells of a decimal comma."""
    numbers = (
        re.fullmatch(r"-?[0-9]+([.,])([0-9]{1,2}|[0-9]{4,})", cell)  # 1.000 can be either
        for line in table.lines
        for cell in line.cells
    )
    marks = Counter(number[1] for number in numbers if number)
    if marks:
        return marks.most_common(1)[0][0]
    return "," if table.separator == ";" else "."


def _in_workbook(table: Table, data: bytes, column: int, values: Values) -> bytes:
    """In the XML itself, since openpyxl drops charts, images and computed values as it saves."""
    edited = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(edited, "w") as new:
            book, sheet = _parts(old, table.sheet)
            for name in dict.fromkeys(old.namelist()):
                content = old.read(name)
                if name == sheet:
                    content = _with_cells(content.decode(), column, values, table).encode()
                elif name == book:
                    content = _recalculating(content.decode()).encode()
                new.writestr(zip_entry(name), content)
    except (LookupError, SyntaxError, *DAMAGE):
        raise UsageError(phrase("gradebook.cannot_change", name=table.name)) from None
    return edited.getvalue()


def _parts(archive: zipfile.ZipFile, title: str) -> tuple[str, str]:
    """Where the workbook is, and the sheet of this name."""

    def related(part: str, attribute: str, ending: str) -> str:
        folder, name = posixpath.split(part)
        relations = archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))
        for each in ElementTree.fromstring(relations):
            if f"/{each.attrib[attribute]}".endswith(f"/{ending}"):
                return posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/")
        raise KeyError(ending)

    book = related("", "Type", "officeDocument")
    sheets = ElementTree.fromstring(archive.read(book)).iterfind(".//{*}sheet")
    attributes = {sheet.get("name"): sheet.attrib for sheet in sheets}[title]
    [relation] = [value for key, value in attributes.items() if key.endswith("}id")]
    return book, related(book, "Id", relation)


_ROW = re.compile(r"<((?:\w+:)?)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
_CELL = re.compile(r"<((?:\w+:)?)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)


def _with_cells(xml: str, column: int, values: Values, table: Table) -> str:
    letters = _column_letters(column)
    number = 0

    def row(found: re.Match[str]) -> str:
        nonlocal number
        prefix, attributes, inside = found.groups("")
        number = int(_attribute(attributes, "r") or number + 1)
        if number not in values:
            return found[0]
        start = end = 0
        style = ""
        for cell in _CELL.finditer(inside):
            own = _attribute(cell[2], "r").rstrip("0123456789")
            if not own:
                raise ValueError("a cell without an address")
            if (len(own), own) > (len(letters), letters):
                break
            start = end = cell.end()
            if own == letters:
                start = cell.start()
                if re.search(r"<(\w+:)?f\b", cell[3] or ""):
                    raise UsageError(
                        phrase("gradebook.formula", name=table.name, number=number, letters=letters)
                    )
                style = f' s="{_attribute(cell[2], "s") or 0}"'
        new = _cell_xml(f"{letters}{number}", values[number], style, prefix)
        attributes = re.sub(r"""\sspans=["'][^"']*["']""", "", attributes)
        return f"<{prefix}row{attributes}>{inside[:start]}{new}{inside[end:]}</{prefix}row>"

    xml = _ROW.sub(row, xml)
    if column >= len(table.headings):  # the sheet's stated size no longer holds; it is optional
        xml = re.sub(r"<(\w+:)?dimension\b[^>]*/>", "", xml, count=1)
    return xml


def _column_letters(index: int) -> str:
    from openpyxl.utils import get_column_letter  # loaded already: it has read this workbook

    return get_column_letter(index + 1)


def _cell_xml(place: str, value: str | float, style: str, prefix: str) -> str:
    """A number is stored as one, so that Excel shows it the local way. Text is never a formula."""
    start = f'<{prefix}c r="{place}"{style}'
    if not isinstance(value, str):
        return f"{start}><{prefix}v>{value:.12g}</{prefix}v></{prefix}c>"
    text = escape(storable(value), quote=False)
    text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # else Excel reads an escape
    inside = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'{start} t="inlineStr">{inside}</{prefix}c>'


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}=["'](\w*)["']""", attributes)
    return found[1] if found else ""


def _recalculating(xml: str) -> str:
    """Totals that use the column are computed again when Excel opens the file."""
    if "fullCalcOnLoad" in xml:
        return re.sub(r'fullCalcOnLoad="\w*"', 'fullCalcOnLoad="1"', xml)
    return re.sub(r"<((?:\w+:)?calcPr)\b", r'<\1 fullCalcOnLoad="1"', xml, count=1)
