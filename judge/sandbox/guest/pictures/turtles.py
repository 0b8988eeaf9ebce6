"""The standard library's own turtle, without a screen and without animation.

It is imported with `canvas.py` in the place of tkinter, so every command, default and error is the
real one. What is drawn is read from that canvas, after `undo` and `clear` have had their way.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from . import MAX_POINTS, NotDescribedError, canvas, words
from .colours import colour_of

_FAR = 1e6
_WHITE = 0xFFFFFF
_ALIGNMENTS = {"sw": "left", "s": "center", "se": "right"}

_turtle: Any = None
_originals: dict[str, Any] = {}


def load(module: Any, execute: Callable[[Any], None]) -> None:
    global _turtle
    real = sys.modules.pop("tkinter", None)
    sys.modules["tkinter"] = canvas
    try:
        execute(module)
    finally:
        del sys.modules["tkinter"]
        if real:
            sys.modules["tkinter"] = real
    module.ScrolledCanvas = canvas.Canvas
    module._Screen.bye = canvas.Widget._ignore  # the drawing is still to be looked at
    _never_animate(module.TurtleScreen)
    _turtle = module
    _originals.update(vars(module))


def _never_animate(screen_class: Any) -> None:
    """The library always finds `tracer(0)`. A student is told what they asked for."""

    def tracer(screen: Any, n: int | None = None, delay: int | None = None) -> int | None:
        if n is None:
            return int(screen._asked_tracing)
        screen._tracing = int(n)
        if delay is not None:
            screen.delay(delay)
        return None

    def remember(screen: Any, n: int) -> None:
        screen._asked_tracing = n

    screen_class._tracing = property(lambda screen: 0, remember)
    screen_class.tracer = tracer
    screen_class.update = lambda screen: None


def reset() -> None:
    vars(_turtle).update(_originals)  # after `turtle.speed = 0`
    _turtle.Turtle._pen = _turtle.Turtle._screen = None
    _turtle._Screen._root = _turtle._Screen._canvas = None
    _turtle.RawTurtle.screens.clear()


def wipe() -> None:
    """A turtle that has drawn goes home, and keeps its pen."""
    screen = _turtle.Turtle._screen
    if screen is None:
        return
    _finish_lines(screen)
    for turtle in screen.turtles():
        items = [screen.cv.items.get(number) for number in turtle.items]
        if turtle.stampItems or any(item and _shapes(item) for item in items):
            turtle.penup()
            turtle.home()
            turtle.pendown()
            turtle.clear()


def takes(value: object) -> bool:
    return isinstance(value, (_turtle.RawTurtle, _turtle.TurtleScreen))


def describe() -> list[Any]:
    screen = _turtle.Turtle._screen
    if screen is None:
        return [[], _WHITE]
    _finish_lines(screen)
    shapes = [shape for item in screen.cv.items.values() for shape in _shapes(item)]
    if sum(len(shape[2]) for shape in shapes) > 2 * MAX_POINTS:
        raise NotDescribedError("too_large")
    background = colour_of(screen.cv.cget("bg"))
    return [shapes, _WHITE if background is None else background]


def _finish_lines(screen: Any) -> None:
    """Without animation, the line that a turtle is busy with is not on the canvas yet."""
    for turtle in screen.turtles():
        if len(turtle.currentLine) > 1:
            pen = turtle._pencolor, turtle._pensize
            screen._drawline(turtle.currentLineItem, turtle.currentLine, *pen)


def _shapes(item: canvas.Item) -> list[list[Any]]:
    options = item.options
    colour = colour_of(options.get("fill", ""))
    outline = colour_of(options.get("outline", ""))
    if colour is None and outline is None:
        return []
    points = _points(item.coordinates)
    width = _pixels(max(options.get("width", 1.0), 1.0))  # Tk draws no thinner
    if item.kind == "text":
        text, size = words(options["text"]), _pixels(canvas.font_size(options["font"]))
        if not text:
            return []
        points[0] = _pixels(points[0] + 1)  # turtle writes one pixel to the left
        return [["text", colour, points, size, text, _ALIGNMENTS[options["anchor"]]]]
    if item.kind == "line":
        if len(set(zip(points[::2], points[1::2], strict=True))) > 1:
            return [["line", colour, points, width]]
        return [["dot", colour, points[:2], width]]  # which is how turtle makes one
    shapes: list[list[Any]] = []
    if colour is not None:
        shapes.append(["fill", colour, points])
    if outline is not None:  # of a stamp
        shapes.append(["line", outline, points + points[:2], width])
    return shapes


def _points(coordinates: list[float]) -> list[float]:
    """The y of a canvas goes down."""
    return [_pixels(-value if index % 2 else value) for index, value in enumerate(coordinates)]


def _pixels(value: float) -> float:
    """Rounded, so that a plan is the same on every machine."""
    if not -_FAR <= value <= _FAR:
        raise NotDescribedError("too_large")
    return round(value, 2) + 0.0  # without the sign of a zero
