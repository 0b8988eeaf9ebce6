"""A database takes only so many parameters in one query, so long lists of ids go in parts."""

from collections.abc import Iterable, Iterator

PER_QUERY = 500


def in_batches(ids: Iterable[int]) -> Iterator[list[int]]:
    listed = list(ids)
    for start in range(0, len(listed), PER_QUERY):
        yield listed[start : start + PER_QUERY]
