"""Reading an exercise, whatever its format."""

from judge.course.locate import Location
from judge.course.native import read_native
from judge.model.plan import Exercise

_READERS = {"native": read_native}


def read_exercise(location: Location) -> Exercise:
    return _READERS[location.format](location)
