"""Strategies that courses keep needing. They shrink toward what a student can read."""

from collections.abc import Sequence
from typing import TypeVar

from hypothesis import strategies as st

from judge.messages import phrase

T = TypeVar("T")

# Short and everyday. None is part of another, or differs from another only in case.
WORDS = """
    aap bal cel dak eik fles gen hek ijs jas kat lamp maan net oog pen ring sok tak uil vis wiel
    zon boek deur gras hond kaas muis neus roos ster vuur wolk brug duin ezel fiets haas kers
    leeuw melk noot peer raam stoel tuin vlag zand appel bloem draak egel geit huis klok lepel
    molen nacht otter paard ridder schip toren
""".split()  # noqa: SIM905


def sizes(smallest: int, largest: int) -> st.SearchStrategy[int]:
    """Whole numbers, with extra weight on both ends, where mistakes are.

    Example:
        rows = draw(sizes(1, 5))  # 1, 2 and 5 twice as often as 3 and 4
    """
    numbers = list(range(smallest, largest + 1))
    return st.sampled_from(numbers[:2] + numbers + numbers[-1:])


def words() -> st.SearchStrategy[str]:
    """Dutch words in lower case.

    Example:
        word = draw(words())  # "aap"
    """
    return st.sampled_from(WORDS)


def distinct_words(count: int) -> st.SearchStrategy[list[str]]:
    """So many different words. One draw, where a unique list would need one for each.

    Example:
        card = draw(distinct_words(3))  # ["aap", "bal", "cel"]
    """
    if not 0 <= count <= len(WORDS):
        raise ValueError(phrase("property.few_words", count=len(WORDS)))
    return st.integers(0, len(WORDS) - 1).map(lambda at: (WORDS[at:] + WORDS[:at])[:count])


def any_case(text: str) -> st.SearchStrategy[str]:
    """The text as it is, in capitals, in lower case, or mixed.

    Example:
        word = draw(any_case("aap"))  # "aap", "AAP", "Aap" or "aAp"
    """
    mixed = "".join(c.upper() if index % 2 else c.lower() for index, c in enumerate(text))
    return st.sampled_from([text, text.upper(), text.lower(), text.title(), mixed])


def grids(
    cells: st.SearchStrategy[T] | Sequence[T], *, max_rows: int = 6, max_columns: int = 6
) -> st.SearchStrategy[list[list[T]]]:
    """Rectangles from 1 × 1, as lists of rows, often with a single row or column.

    Example:
        grid = draw(grids("XO", max_rows=2, max_columns=3))  # [["X", "O"], ["O", "O"]]
    """
    cell = cells if isinstance(cells, st.SearchStrategy) else st.sampled_from(cells)

    @st.composite
    def grid(draw: st.DrawFn) -> list[list[T]]:
        rows, columns = draw(sizes(1, max_rows)), draw(sizes(1, max_columns))
        return [[draw(cell) for _ in range(columns)] for _ in range(rows)]

    return grid()
