"""A chart, drawn again from its data. It shows what is compared, in the colours of the page."""

import math
from collections.abc import Iterator

from markupsafe import Markup

from judge.model.pictures import Chart, Marks, Point, Series
from judge.model.values import shorten
from judge.report.pictures.svg import element, number, path

_WIDTH, _HEIGHT = 320, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 308, 32, 196
_LETTER, _LINE = 6.2, 16
"""The width of a letter and the height of a line of text."""
_COLOURS = 5
_MAX_LEGEND = 8
_MAX_TICKS = 12
_TINY = 1e-100
"""The least that an axis spans, so that dividing by that cannot overflow."""
_BARS = ("bar", "barh", "histogram")


def chart_svg(chart: Chart, marks: Marks, beside: list[Chart], label: str) -> Markup:
    """Its axes reach as far as those of the charts `beside` it, so that a wrong height shows."""
    title = chart.title
    if marks.part == "figure_title":
        title = chart.figure_title
    middle, upright = (_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2
    y_label = _words(chart.y_label, -upright, 14, 30, marks.part == "y_label")
    legend = chart.legend[:_MAX_LEGEND]
    if marks.part == "legend" and not legend:
        legend = ("",)
    return element(
        "svg",
        *_plot(chart, marks, beside),
        _words(title, _WIDTH / 2, 19, 46, marks.part in ("title", "figure_title")),
        _words(chart.x_label, middle, _HEIGHT - 10, 40, marks.part == "x_label"),
        element("g", y_label, transform="rotate(-90)"),
        *_legend(chart, legend, marks.part == "legend"),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT + _LINE * len(legend) + 4}",
        class_="chart",
        role="img",
        aria_label=label,
    )


def _words(text: str, x: float, y: float, room: int, is_marked: bool) -> Markup:
    """What is missing is marked too: as an empty box where it belongs."""
    text = shorten(text, room)
    written = element("text", text, x=x, y=y, text_anchor="middle")
    if not is_marked:
        return written
    width = _LETTER * (len(text) or 12) + 10
    box = element("rect", x=x - width / 2, y=y - 12, width=width, height=17, class_="marked")
    return box + written


def _legend(chart: Chart, legend: tuple[str, ...], is_marked: bool) -> Iterator[Markup]:
    names = [series.label for series in chart.series]
    if pie := _pie_of(chart):
        names = [point.name for point in pie.points]
    if is_marked:
        box = {"x": _LEFT - 4, "y": _HEIGHT - 2, "height": _LINE * len(legend) + 2}
        yield element("rect", **box, width=_RIGHT - _LEFT, class_="marked")
    for row, name in enumerate(legend):
        y = _HEIGHT + _LINE * row
        if name and name in names:
            yield element(
                "rect", x=_LEFT, y=y + 3, width=14, height=8, class_=_tint(names.index(name))
            )
        yield element("text", shorten(name, 36), x=_LEFT + 20, y=y + 11)


def _tint(index: int) -> str:
    return f"tint{index % _COLOURS}"


def _pie_of(chart: Chart) -> Series | None:
    return next((series for series in chart.series if series.kind == "pie"), None)


def _plot(chart: Chart, marks: Marks, beside: list[Chart]) -> Iterator[Markup]:
    if pie := _pie_of(chart):
        yield from _pie(pie, marks)
        return
    across, up = _axes(chart, beside)
    yield element(
        "path", d=path([(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)]), class_="axis"
    )
    ticks = across.ticks()
    for value, text in ticks:
        room = max(3, int((_RIGHT - _LEFT) / len(ticks) / _LETTER))
        yield _tick(shorten(text, room), across.at(value), _BOTTOM + 14, "middle")
    for value, text in up.ticks():
        yield _tick(shorten(text, 7), _LEFT - 4, up.at(value) + 3, "end")
    for index, series in enumerate(chart.series):
        yield element("g", *_series(series, across, up), class_=_tint(index))
    if marks.series is not None and marks.series < len(chart.series):
        series = chart.series[marks.series]
        points = series.points
        if marks.point is not None:
            points = points[marks.point : marks.point + 1]
        for point in points[:: len(points) // 50 + 1]:
            x, y = _tip(series, point)
            yield element("circle", cx=across.at(x), cy=up.at(y), r=8, class_="marked ring")


def _tick(text: str, x: float, y: float, anchor: str) -> Markup:
    return element("text", text, x=x, y=y, text_anchor=anchor, class_="tick")


class _Axis:
    def __init__(self, values: list[float], scale: str, start: float, end: float) -> None:
        self.names: dict[str, list[float]] = {}
        self._is_log = scale == "log" and any(value > 0 for value in values)
        if self._is_log:
            values = [math.log10(value) for value in values if value > 0]
        low, high = min(values, default=0), max(values, default=1)
        if high - low > _TINY:
            room = max((high - low) / 20, abs(high) / 1e9, _TINY)
        else:
            room = max(abs(high) or 1, _TINY)
        self._low, self._high = low, high + room
        if low:  # an axis that starts at zero needs no room below it
            self._low -= room
        self._start, self._end = start, end

    def at(self, value: float) -> float:
        if self._is_log:
            value = math.log10(value) if value > 0 else self._low
        share = (value - self._low) / (self._high - self._low)
        return self._start + share * (self._end - self._start)

    def ticks(self) -> list[tuple[float, str]]:
        if self.names:
            named = sorted((sum(at) / len(at), name) for name, at in self.names.items())
            most = _MAX_TICKS if max(map(len, self.names)) < 10 else 4
            return named[:: (len(named) - 1) // most + 1]
        rough = (self._high - self._low) / 5
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * each for each in (1, 2, 5, 10, 20) if unit * each >= rough)
        if self._is_log:
            step = max(step, 1)
        counts = range(math.ceil(self._low / step), math.floor(self._high / step) + 1)
        values = [count * step for count in counts]
        if self._is_log:
            values = [10.0**value for value in values if abs(value) < 300]
        return [(value, f"{value:.6g}") for value in values]


def _axes(chart: Chart, beside: list[Chart]) -> tuple[_Axis, _Axis]:
    kinds = {series.kind for series in chart.series}
    alike = [series for each in (chart, *beside) for series in each.series if series.kind in kinds]
    corners = [corner for each in alike for p in each.points for corner in _corners(each, p)]
    across = _Axis([x for x, _ in corners], chart.x_scale, _LEFT, _RIGHT)
    up = _Axis([y for _, y in corners], chart.y_scale, _BOTTOM, _TOP)
    for series in chart.series:
        along = up if series.kind == "barh" else across
        for point in series.points:
            if point.name:
                along.names.setdefault(point.name, []).append(point.x)
            if point.y_name:
                up.names.setdefault(point.y_name, []).append(point.y)
    return across, up


def _corners(series: Series, point: Point) -> list[tuple[float, float]]:
    if series.kind not in _BARS:
        return [(point.x, point.y)]
    near, far = point.x - series.width / 2, point.x + series.width / 2
    end = point.base + point.y
    corners = [(near, point.base), (near, end), (far, end), (far, point.base)]
    if series.kind == "barh":
        return [(y, x) for x, y in corners]
    return corners


def _tip(series: Series, point: Point) -> tuple[float, float]:
    if series.kind == "barh":
        return point.base + point.y, point.x
    return point.x, point.base + point.y


def _series(series: Series, across: _Axis, up: _Axis) -> Iterator[Markup]:
    places = [
        [(across.at(x), up.at(y)) for x, y in _corners(series, point)] for point in series.points
    ]
    if series.kind in _BARS:
        yield element("path", d="".join(path(bar) + "z" for bar in places), class_="bars")
    elif series.kind == "scatter":
        yield element("path", d="".join(path(dot) + "h0" for dot in places), class_="dots")
    elif places:
        yield element("path", d=path(place[0] for place in places), class_=series.kind)


def _pie(pie: Series, marks: Marks) -> Iterator[Markup]:
    def on_circle(turn: float, radius: float) -> tuple[float, float]:
        angle = math.tau * turn
        return _WIDTH / 2 + radius * math.cos(angle), 128 - radius * math.sin(angle)

    start = 0.0
    for index, point in enumerate(pie.points[:100]):
        share = min(max(point.y, 0), 1)
        steps = 1 + int(60 * share)
        arc = [on_circle(start + share * step / steps, 76) for step in range(steps + 1)]
        outline = element("path", d=path([on_circle(0, 0), *arc]) + "z", class_="bars")
        yield element("g", outline, class_=_tint(index))
        x, y = on_circle(start + share / 2, 86)
        text = f"{shorten(point.name, 10)} {number(100 * share)}%"
        yield _tick(text, x, y + 4, "start" if x > _WIDTH / 2 else "end")
        if marks.series is not None and marks.point in (None, index):
            x, y = on_circle(start + share / 2, 48)
            yield element("circle", cx=x, cy=y, r=8, class_="marked ring")
        start += share
