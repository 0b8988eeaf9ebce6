"""Two turtle drawings are the same when each colour shows in the same places, within a margin."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from judge.compare.pictures.difference import PictureDifference, differs
from judge.compare.pictures.painting import Grid, Mask, Paint, Pair, bounds
from judge.model.expectations import DrawingRules
from judge.model.pictures import WHITE, Box, Drawing, Marks, Shape

MAX_COLOURS = 400
_MAX_TEXTS = 1000
_MAX_WORK = 400_000
"""Rows to paint for the reference: about half a second."""
_SPARE_WORK = 4
"""A student may need so many times what the reference needs, or else `_MAX_WORK`."""
_SHADES = 2
"""Of 255, by which red, green and blue may be off: `0.5` is 127 or 128."""
_BLACK, _OTHER_COLOUR = 0, -1
_TEXT_MARGIN = 10
"""Pixels more than a line gets, since the width of a text can only be estimated."""
_LETTER_WIDTH = 0.7
_ORIGIN = (0.0, 0.0, 0.0, 0.0)


def same(expected: Drawing, actual: Drawing, rules: DrawingRules) -> bool:
    expected, actual = _as_compared(expected, actual, rules)
    if _is_too_much(expected, actual, rules) or expected.background != actual.background:
        return False
    if _unmatched_texts(expected, actual, rules) or _unmatched_texts(actual, expected, rules):
        return False
    return _same_paint(expected, actual, rules)


def is_too_large(reference: Drawing) -> bool:
    colours = {shape.colour for shape in reference.shapes}
    work = _grid(DrawingRules(), reference).work(reference)
    return len(colours) > MAX_COLOURS or len(_texts(reference)) > _MAX_TEXTS or work > _MAX_WORK


def difference(expected: Drawing, given: Drawing, rules: DrawingRules) -> PictureDifference | None:
    if same(expected, given, rules):
        return None
    if expected.shapes and not given.shapes:
        return differs("picture.nothing_drawn")
    expected, actual = _as_compared(expected, given, rules)
    if _is_too_much(expected, actual, rules):
        return differs("picture.too_large")
    if expected.background != actual.background:
        return differs("picture.background", expected=_name(expected.background))
    if _same_paint(expected, actual, rules):
        found = _text_difference(expected, actual, rules)
    else:
        found = _paint_difference(expected, actual, rules)
    # The marks go on the drawing as the student made it.
    dx, dy = _shift(actual, given) if "position" in rules.ignore else (0, 0)
    boxes = tuple((a + dx, b + dy, c + dx, d + dy) for a, b, c, d in found.actual.boxes)
    return replace(found, actual=Marks(boxes))


# What is compared


def _as_compared(
    expected: Drawing, actual: Drawing, rules: DrawingRules
) -> tuple[Drawing, Drawing]:
    if "width" in rules.ignore:
        expected, actual = _with_thin_lines(expected), _with_thin_lines(actual)
    if "colour" in rules.ignore:
        expected, actual = _in_black(expected), _in_black(actual)
    if "position" in rules.ignore:
        dx, dy = _shift(actual, expected)
        actual = _moved(actual, lambda x, y: (x + dx, y + dy))
    return expected, _in_palette_of(expected, actual)


def _with_thin_lines(drawing: Drawing) -> Drawing:
    shapes = (replace(s, size=1.0) if s.kind == "line" else s for s in drawing.shapes)
    return replace(drawing, shapes=tuple(shapes))


def _in_black(drawing: Drawing) -> Drawing:
    """What has the colour of the background stays invisible."""
    shapes = []
    for shape in drawing.shapes:
        colour = WHITE if shape.colour == drawing.background else _BLACK
        shapes.append(replace(shape, colour=colour))
    return Drawing(tuple(shapes))


def _in_palette_of(expected: Drawing, actual: Drawing) -> Drawing:
    """All colours that the reference does not have are equally wrong, and become one."""
    palette = {expected.background, *(shape.colour for shape in expected.shapes)}
    colours = list(dict.fromkeys([actual.background, *(shape.colour for shape in actual.shapes)]))
    nearest = {colour: colour for colour in palette}
    for colour in colours[: 2 * MAX_COLOURS]:
        distance, found = min((_distance(colour, known), known) for known in palette)
        if distance <= _SHADES:
            nearest[colour] = found
    shapes = (replace(s, colour=nearest.get(s.colour, _OTHER_COLOUR)) for s in actual.shapes)
    return Drawing(tuple(shapes), nearest.get(actual.background, _OTHER_COLOUR))


def _distance(one: int, other: int) -> int:
    return max(abs(a - b) for a, b in zip(one.to_bytes(3), other.to_bytes(3), strict=True))


def _moved(drawing: Drawing, move: Callable[[float, float], Pair]) -> Drawing:
    shapes = []
    for shape in drawing.shapes:
        points = tuple(value for x, y in shape.pairs for value in move(x, y))
        shapes.append(replace(shape, points=points))
    return replace(drawing, shapes=tuple(shapes))


def _bounds(*drawings: Drawing) -> Box | None:
    """Of the paint that can be seen."""
    return bounds(
        shape
        for drawing in drawings
        for shape in drawing.shapes
        if shape.kind != "text" and shape.colour != drawing.background
    )


def _shift(start: Drawing, end: Drawing) -> Pair:
    """From the middle of one to that of the other."""
    a = _bounds(start) or bounds(start.shapes) or _ORIGIN
    b = _bounds(end) or bounds(end.shapes) or _ORIGIN
    return (b[0] + b[2] - a[0] - a[2]) / 2, (b[1] + b[3] - a[1] - a[3]) / 2


# Paint


def _grid(rules: DrawingRules, *drawings: Drawing) -> Grid:
    return Grid(_bounds(*drawings) or _ORIGIN, rules.margin)


def _is_too_much(expected: Drawing, actual: Drawing, rules: DrawingRules) -> bool:
    grid = _grid(rules, expected)
    allowed = max(_MAX_WORK, _SPARE_WORK * grid.work(expected))
    return len(_texts(actual)) > _MAX_TEXTS or grid.work(actual) > allowed


def _same_paint(expected: Drawing, actual: Drawing, rules: DrawingRules) -> bool:
    """The reference alone sets the grid: a huge drawing would make it coarse."""
    grid = _grid(rules, expected)
    if box := _bounds(actual):
        left, bottom, right, top = grid.box
        if box[0] < left or box[1] < bottom or box[2] > right or box[3] > top:
            return False
    wanted, got = grid.paint(expected), grid.paint(actual)
    return not (_lacking(grid, wanted, got) or _lacking(grid, got, wanted))


def _lacking(grid: Grid, paint: Paint, other: Paint) -> Mask:
    """Where `paint` shows a colour that `other` does not have nearby."""
    masks = (grid.far_from(mask, other.drawn[colour]) for colour, mask in paint.shown.items())
    return reduce(or_, masks, 0)


def _paint_difference(expected: Drawing, actual: Drawing, rules: DrawingRules) -> PictureDifference:
    grid = _grid(rules, expected, actual)
    wanted, got = grid.paint(expected), grid.paint(actual)
    missing, extra = _lacking(grid, wanted, got), _lacking(grid, got, wanted)
    marks = Marks(grid.boxes(missing)), Marks(grid.boxes(extra))
    for key, fields, one, other in _near_misses(expected, actual):
        if not _is_too_much(one, other, rules) and _same_paint(one, other, rules):
            return differs(key, *marks, **fields)
    if extra and not missing:
        return differs("picture.extra", *marks, place=_place(marks[1]))
    if missing and not extra:
        return differs("picture.missing", *marks, place=_place(marks[0]))
    if missing:
        return differs("picture.elsewhere", *marks, place=_place(marks[0]))
    return differs("picture.other_drawing")  # too small to see on a grid that holds both


def _near_misses(
    expected: Drawing, actual: Drawing
) -> Iterator[tuple[str, dict[str, object], Drawing, Drawing]]:
    """A message, and the two drawings that must be the same for it to be true."""
    wanted, got = _bounds(expected), _bounds(actual)
    if wanted is None or got is None:
        return
    if _has_fill(expected) and not _has_fill(actual):
        yield "picture.not_filled", {}, _without_fills(expected), actual
    yield "picture.width", {}, _with_thin_lines(expected), _with_thin_lines(actual)
    if _palette(expected) != _palette(actual):
        yield "picture.colour", {}, _in_black(expected), _in_black(actual)
    yield "picture.upside_down", {}, expected, _moved(actual, lambda x, y: (x, -y))
    yield "picture.mirrored", {}, expected, _moved(actual, lambda x, y: (-x, y))
    dx, dy = _shift(actual, expected)
    shifted = _moved(actual, lambda x, y: (x + dx, y + dy))
    yield "picture.shifted", {"x": round(-dx), "y": round(-dy)}, expected, shifted
    factor = _length(wanted) / _length(got)
    scaled = _moved(actual, lambda x, y: (x * factor, y * factor))
    yield "picture.smaller" if factor > 1 else "picture.larger", {}, expected, scaled


def _palette(drawing: Drawing) -> set[int]:
    return {shape.colour for shape in drawing.shapes}


def _has_fill(drawing: Drawing) -> bool:
    return any(shape.kind == "fill" for shape in drawing.shapes)


def _without_fills(drawing: Drawing) -> Drawing:
    return replace(drawing, shapes=tuple(s for s in drawing.shapes if s.kind != "fill"))


def _length(box: Box) -> float:
    return max(box[2] - box[0] - 1, box[3] - box[1] - 1, 1)  # less a thin pen


def _place(marks: Marks) -> str:
    """A point in the marks, for who cannot see them."""
    if not marks.boxes:
        return "(0, 0)"
    left, bottom, right, top = marks.boxes[len(marks.boxes) // 2]
    return f"({round((left + right) / 2)}, {round((bottom + top) / 2)})"


def _name(colour: int) -> str:
    return f"#{colour:06x}"


# Texts


def _texts(drawing: Drawing) -> list[Shape]:
    texts = (s for s in drawing.shapes if s.kind == "text" and s.colour != drawing.background)
    return list(dict.fromkeys(texts))


def _text_box(text: Shape) -> Box:
    x, y = text.points[:2]
    width = _LETTER_WIDTH * text.size * len(text.text)
    left = x - {"left": 0, "center": width / 2, "right": width}[text.align]
    return left, y, left + width, y + 1.6 * text.size


def _is_near(one: Shape, other: Shape, rules: DrawingRules) -> bool:
    """Where the turtle stood, or else where the text came to stand. The font does not count."""
    margin = rules.margin + _TEXT_MARGIN
    if math.dist(one.points[:2], other.points[:2]) <= margin:
        return True
    return math.dist(_text_box(one)[:2], _text_box(other)[:2]) <= margin


def _unmatched_texts(drawing: Drawing, other: Drawing, rules: DrawingRules) -> list[Shape]:
    alike = defaultdict(list)
    for text in _texts(other):
        alike[text.text, text.colour].append(text)
    return [
        text
        for text in _texts(drawing)
        if not any(_is_near(text, each, rules) for each in alike[text.text, text.colour])
    ]


def _text_difference(expected: Drawing, actual: Drawing, rules: DrawingRules) -> PictureDifference:
    missing = _unmatched_texts(expected, actual, rules)
    extra = _unmatched_texts(actual, expected, rules)
    marks = Marks(tuple(map(_text_box, missing))), Marks(tuple(map(_text_box, extra)))
    if not missing:
        return differs("picture.text_extra", *marks, actual=extra[0].text)
    wanted = missing[0]
    for text in extra:
        if text.text == wanted.text and _is_near(wanted, text, rules):
            return differs("picture.text_colour", *marks, expected=wanted.text)
        if text.text == wanted.text:
            place = f"({round(wanted.points[0])}, {round(wanted.points[1])})"
            return differs("picture.text_place", *marks, expected=wanted.text, place=place)
    for text in extra:
        if _is_near(wanted, text, rules):
            return differs("picture.text_other", *marks, expected=wanted.text, actual=text.text)
    return differs("picture.text_missing", *marks, expected=wanted.text)
