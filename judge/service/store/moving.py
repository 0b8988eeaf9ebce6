"""Moving a site from SQLite to PostgreSQL.

It goes by `tables.metadata`, so a new table moves without a change here.
"""

from sqlalchemy import Connection, Table, exc, func, insert, select

from judge.errors import UsageError
from judge.messages import phrase
from judge.service.store.database import Database, StoreError
from judge.service.store.tables import metadata

_BATCH_BYTES = 8 * 2**20
_BATCH_ROWS = 2000


def move(source: Database, target: Database) -> dict[str, int]:
    """By table, the number of rows. The target gets all or nothing, and the source stays."""

    def copy_all(writer: Connection) -> dict[str, int]:
        if any(_count(writer, table) for table in metadata.sorted_tables):
            raise UsageError(phrase("database.not_empty"))
        with source.reading() as reader:
            # `sorted_tables` puts a table after those that it refers to.
            return {table.name: _copy(table, reader, writer) for table in metadata.sorted_tables}

    try:
        return target.write(copy_all).result()
    except (exc.DBAPIError, StoreError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise UsageError(phrase("database.not_moved", cause=cause)) from None


def _copy(table: Table, reader: Connection, writer: Connection) -> int:
    batch, size = [], 0
    for row in reader.execute(select(table).order_by(*table.primary_key)):
        batch.append(row._asdict())
        size += sum(len(value) for value in row if isinstance(value, bytes | str))
        if len(batch) >= _BATCH_ROWS or size >= _BATCH_BYTES:
            writer.execute(insert(table), batch)
            batch, size = [], 0
    if batch:
        writer.execute(insert(table), batch)
    _continue_numbering(table, writer)
    return _count(writer, table)


def _continue_numbering(table: Table, writer: Connection) -> None:
    """PostgreSQL does not look at the rows that are there when it numbers a new one."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        writer.execute(select(func.setval(sequence, func.max(column))))


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
