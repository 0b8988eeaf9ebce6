"""Comparing pictures by what they show.

    drawings.py  a turtle's drawing, by its paint (`painting.py`) and its texts
    charts.py    matplotlib's figures, by their data and words

Only an exercise that draws imports this.
"""

from judge.compare.pictures import charts, drawings
from judge.compare.pictures.difference import PictureDifference, differs
from judge.messages import phrase
from judge.model.expectations import Draws
from judge.model.pictures import MAX_POINTS, Drawing, Picture, read_picture


def same_picture(draws: Draws, seen: str) -> bool:
    if seen == draws.picture:
        return True
    expected, actual = read_picture(draws.picture), read_picture(seen)
    if _problem(actual) or charts.difference(expected.charts, actual.charts, draws.tolerance):
        return False
    wanted = expected.drawing
    return wanted is None or drawings.same(wanted, actual.drawing or Drawing(), draws.rules)


def picture_difference(draws: Draws, seen: str) -> PictureDifference | None:
    """Slower than `same_picture`, since it looks for the plainest way to say what is wrong."""
    expected, actual = read_picture(draws.picture), read_picture(seen)
    if problem := _problem(actual):
        return differs(f"picture.{problem}")
    if found := charts.difference(expected.charts, actual.charts, draws.tolerance):
        return found
    if expected.drawing is None:
        return None
    return drawings.difference(expected.drawing, actual.drawing or Drawing(), draws.rules)


def why_not_comparable(seen: str) -> str:
    """For an author whose reference drew it. Empty when it will do."""
    picture = read_picture(seen)
    if picture.problem == "unsupported":
        return phrase("reference.odd_figure")
    if picture.problem or (picture.drawing and drawings.is_too_large(picture.drawing)):
        return phrase(
            "reference.large_picture", max_points=MAX_POINTS, max_colours=drawings.MAX_COLOURS
        )
    return ""


def _problem(picture: Picture) -> str:
    return "too_large" if picture.size > MAX_POINTS else picture.problem
