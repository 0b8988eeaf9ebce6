"""Reading an exercise, whatever its format."""

from judge.course.locate import Location
from judge.model.plan import Exercise


def read_exercise(location: Location) -> Exercise:
    if location.format == "dodona":
        from judge.course.dodona.reader import read_dodona

        return read_dodona(location)
    from judge.course.native import read_native

    return read_native(location)
