"""Who is in which class: students by the roster, and assistants by a teacher's choice."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select

from judge.service.store.batches import PER_QUERY
from judge.service.store.tables import memberships, people

_ALL = select(memberships).order_by(memberships.c.class_name)
_OF_SOME = _ALL.where(memberships.c.person.in_(bindparam("people", expanding=True)))
_NAMES = (
    select(memberships.c.class_name)
    .distinct()
    .join(people)
    .where(people.c.kind == "student", people.c.listed)
)


def classes_of(connection: Connection, ids: Collection[int]) -> dict[int, tuple[str, ...]]:
    """By person. Whoever has no class is left out."""
    if len(ids) <= PER_QUERY:
        rows = connection.execute(_OF_SOME, {"people": list(ids)})
    else:
        rows = connection.execute(_ALL)
    wanted = set(ids)
    found: dict[int, tuple[str, ...]] = {}
    for person, name in rows.all():
        if person in wanted:
            found[person] = (*found.get(person, ()), name)
    return found


def class_names(connection: Connection) -> list[str]:
    """Those that have a student on the roster."""
    return sorted(connection.scalars(_NAMES))


def set_classes(connection: Connection, classes: Mapping[int, Iterable[str]]) -> None:
    """Replaces the classes of these people."""
    if not classes:
        return
    theirs = delete(memberships).where(memberships.c.person == bindparam("who"))
    connection.execute(theirs, [{"who": person} for person in classes])
    rows = [
        {"person": person, "class_name": name}
        for person, names in classes.items()
        for name in dict.fromkeys(names)
    ]
    if rows:
        connection.execute(insert(memberships), rows)
