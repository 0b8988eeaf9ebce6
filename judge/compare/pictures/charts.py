"""Two charts are the same when they show the same data in the same way, with the same words.

Colours, sizes and the order in which series were added do not count. A title, a label or a legend
is asked for only where the reference has one.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from judge.compare.pictures.difference import PictureDifference, differs
from judge.model.expectations import Tolerance
from judge.model.pictures import Chart, Marks, Point, Series

_WORDS = ("title", "figure_title", "x_label", "y_label")
_SHARE_MARGIN = 1e-5
"""matplotlib works out a pie in single precision."""

Numbered = list[tuple[int, Point]]


def difference(
    expected: Sequence[Chart], actual: Sequence[Chart], tolerance: Tolerance
) -> PictureDifference | None:
    if not expected:
        return None
    if not actual:
        return differs("chart.none")
    if len(expected) != len(actual):
        return differs("chart.count", expected=len(expected), actual=len(actual))
    for index, (wanted, got) in enumerate(zip(expected, actual, strict=True)):
        if found := _in_data(wanted, got, tolerance) or _in_words(wanted, got, tolerance):
            marks = replace(found.expected, chart=index), replace(found.actual, chart=index)
            return PictureDifference(found.message, *marks)
    return None


def _in_data(expected: Chart, actual: Chart, tolerance: Tolerance) -> PictureDifference | None:
    missing, extra = _unmatched(expected, actual, tolerance, by_label=False)
    if missing and extra:
        wanted = expected.series[missing[0]]
        nearest = max(extra, key=lambda index: _resemblance(wanted, actual.series[index]))
        found = _in_series(wanted, actual.series[nearest], tolerance)
        assert found
        marks = replace(found.expected, series=missing[0]), replace(found.actual, series=nearest)
        return PictureDifference(found.message, *marks)
    if missing:
        return differs("chart.series_missing", Marks(series=missing[0]))
    if extra:
        return differs("chart.series_extra", Marks(), Marks(series=extra[0]))
    return None


def _in_words(expected: Chart, actual: Chart, tolerance: Tolerance) -> PictureDifference | None:
    for part in _WORDS:
        wanted, got, marks = getattr(expected, part), getattr(actual, part), Marks(part=part)
        if wanted and not got:
            return differs(f"chart.no_{part}", marks, marks, expected=wanted)
        if wanted and wanted != got:
            return differs(f"chart.other_{part}", marks, marks, expected=wanted, actual=got)
    for axis in "xy":
        wanted, got = getattr(expected, f"{axis}_scale"), getattr(actual, f"{axis}_scale")
        if wanted != got:
            return differs("chart.scale", axis=axis, expected=wanted, actual=got)
    if not expected.legend:
        return None
    marks = Marks(part="legend")
    if not actual.legend:
        return differs("chart.no_legend", marks, marks)
    if set(expected.legend) != set(actual.legend):
        wanted, got = ", ".join(expected.legend), ", ".join(actual.legend)
        return differs("chart.other_legend", marks, marks, expected=wanted, actual=got)
    if _unmatched(expected, actual, tolerance, by_label=True)[0]:
        return differs("chart.legend_mixed_up", marks, marks)
    return None


def _unmatched(
    expected: Chart, actual: Chart, tolerance: Tolerance, *, by_label: bool
) -> tuple[list[int], list[int]]:
    """The series of each that the other does not have."""
    missing, extra = [], list(range(len(actual.series)))
    for index, wanted in enumerate(expected.series):
        for other in extra:
            got = actual.series[other]
            if by_label and wanted.label and wanted.label != got.label:
                continue
            if len(wanted.points) == len(got.points) and not _in_series(wanted, got, tolerance):
                extra.remove(other)
                break
        else:
            missing.append(index)
    if not by_label and (missing or extra) and _same_when_joined(expected, actual, tolerance):
        return [], []
    return missing, extra


def _same_when_joined(expected: Chart, actual: Chart, tolerance: Tolerance) -> bool:
    """Only a legend tells bars or dots apart, so without one they are a single series."""
    wanted, got = _joined(expected), _joined(actual)
    if len(wanted.series) == len(expected.series) and len(got.series) == len(actual.series):
        return False
    return _unmatched(wanted, got, tolerance, by_label=True) == ([], [])


def _joined(chart: Chart) -> Chart:
    series = [replace(each, label="") for each in chart.series]
    for kind in ("bar", "barh", "scatter"):
        if alike := [each for each in series if each.kind == kind]:
            points = tuple(point for each in alike for point in each.points)
            series = [each for each in series if each.kind != kind]
            series.append(replace(alike[0], points=points))
    return replace(chart, series=tuple(series))


def _resemblance(expected: Series, actual: Series) -> tuple[bool, bool, int]:
    shared = len(set(expected.points) & set(actual.points))
    return expected.label == actual.label, expected.kind == actual.kind, shared


def _in_series(expected: Series, actual: Series, tolerance: Tolerance) -> PictureDifference | None:
    if not _same_kind(expected, actual):
        return differs(f"chart.should_be_{expected.kind}")
    if len(expected.points) != len(actual.points):
        counts = {"expected": len(expected.points), "actual": len(actual.points)}
        is_binned = expected.kind == "histogram"
        return differs("chart.bins" if is_binned else "chart.points", **counts)
    if expected.kind == "pie":
        tolerance = replace(tolerance, absolute=_SHARE_MARGIN)
        if not any(point.name for point in expected.points):
            actual = replace(actual, points=tuple(replace(p, name="") for p in actual.points))
    wanted, got = _in_order(expected), _in_order(actual)
    found = _in_points(expected, wanted, got, tolerance)
    if found and expected.kind == "line" and not _in_points(expected, wanted, got[::-1], tolerance):
        return None
    return found


def _same_kind(expected: Series, actual: Series) -> bool:
    """Bars that touch are a histogram, however they were made."""
    if {expected.kind, actual.kind} != {"bar", "histogram"}:
        return expected.kind == actual.kind
    bars = expected if expected.kind == "bar" else actual
    places = sorted(point.x for point in bars.points)
    return all(math.isclose(b - a, bars.width, rel_tol=0.01) for a, b in pairwise(places))


def _in_order(series: Series) -> Numbered:
    points = list(enumerate(series.points))
    if series.kind == "pie":
        points.sort(key=lambda each: (each[1].name, each[1].y))
    elif series.kind == "scatter":
        points.sort(key=lambda each: _dot_order(each[1]))
    elif series.kind not in ("line", "area"):
        points.sort(key=lambda each: (each[1].x, each[1].base))
    return points


def _dot_order(dot: Point) -> tuple[str, str, float]:
    """By a rounded x, or two dots above each other could swap over a last digit."""
    return dot.name or f"{dot.x:.6g}", dot.y_name, dot.y


def _in_points(
    series: Series, expected: Numbered, actual: Numbered, tolerance: Tolerance
) -> PictureDifference | None:
    is_pie = series.kind == "pie"
    for (index, wanted), (other, got) in zip(expected, actual, strict=True):
        if wanted == got:
            continue
        marks = Marks(point=index), Marks(point=other)
        place = _text(wanted.name, wanted.x)
        if is_pie and wanted.name != got.name:
            return differs("chart.slice_name", *marks, expected=wanted.name, actual=got.name or "…")
        if is_pie and not _close(wanted.y, got.y, tolerance):
            return differs("chart.slice", *marks, expected=f"{wanted.y:.2%}", actual=f"{got.y:.2%}")
        if is_pie:
            continue
        if not _same_place(wanted.name, wanted.x, got.name, got.x, tolerance):
            return differs("chart.place", *marks, expected=place, actual=_text(got.name, got.x))
        if not _same_place(wanted.y_name, wanted.y, got.y_name, got.y, tolerance):
            values = {
                "expected": _text(wanted.y_name, wanted.y),
                "actual": _text(got.y_name, got.y),
            }
            return differs("chart.value", *marks, place=place, **values)
        if not _close(wanted.base, got.base, tolerance):
            bases = {"expected": _text("", wanted.base), "actual": _text("", got.base)}
            return differs("chart.base", *marks, place=place, **bases)
    return None


def _same_place(name: str, at: float, other_name: str, other_at: float, margin: Tolerance) -> bool:
    """The label "2024" is the number 2024, and labels on the reference's numbers do no harm."""
    if name and other_name:
        return name == other_name
    if name:
        return _close(_as_number(name), other_at, margin)
    if not math.isnan(labelled := _as_number(other_name)):
        return _close(at, labelled, margin)
    return _close(at, other_at, margin)


def _as_number(name: str) -> float:
    try:
        return float(name)
    except ValueError:
        return math.nan


def _close(expected: float, actual: float, tolerance: Tolerance) -> bool:
    return math.isclose(expected, actual, rel_tol=tolerance.relative, abs_tol=tolerance.absolute)


def _text(name: str, number: float) -> str:
    return name or f"{number:.10g}"
