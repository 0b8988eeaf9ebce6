"""When an exercise opens and when it is due, in the course's time zone."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from judge.errors import ExerciseError
from judge.formats.location import EXERCISE, Location
from judge.formats.native.reader import read_specs
from judge.formats.yaml.records import line_in
from judge.messages import phrase
from judge.messages.suggestions import either, near_match

_MOMENT = re.compile(
    r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)"
    r"(?:(?:T|,?\s+)(?P<hour>\d\d?)(?:[:.uh](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)?|[uh])"
    r"\s*(?P<offset>Z|[+-]\d\d(?::?\d\d)?)?)?",
    re.IGNORECASE,
)


class Schedule(Struct, frozen=True):
    """Both moments are in UTC, so that comparing them ignores the change of the clocks."""

    opens: datetime | None = None
    deadline: datetime | None = None
    """The first moment that is too late."""

    def is_open(self, moment: datetime) -> bool:
        return self.opens is None or moment >= self.opens


def read_schedule(location: Location) -> Schedule:
    """Raises ExerciseError for a wrong time or zone. Only native exercises have a schedule."""
    if location.format != "native":
        return Schedule()
    course, spec = read_specs(location)
    file = location.folder / EXERCISE
    if not (spec.opens or spec.deadline or line_in(course.timezone)):
        return Schedule()  # needs no time zone data, which some machines lack
    zone = read_zone(course.timezone, location.configs[0] if location.configs else file)

    def moment(key: str, text: str | None) -> datetime | None:
        try:
            return None if text is None else parse_moment(text, zone, is_end=key == "deadline")
        except ValueError as error:
            raise ExerciseError.at(file, line_in(text), f"{key}: {error}") from None

    opens, deadline = moment("opens", spec.opens), moment("deadline", spec.deadline)
    if opens and deadline and deadline <= opens:
        message = phrase("dates.deadline_before_line", line=line_in(spec.opens))
        raise ExerciseError.at(file, line_in(spec.deadline), message)
    return Schedule(opens, deadline)


def read_zone(name: str, file: Path) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (LookupError, ValueError, OSError):
        known = available_timezones()
        match = near_match(name, known) or near_match(f"Europe/{name}", known)
        if not known:
            advice = phrase("dates.no_zones")
        elif match:
            advice = phrase("suggestion.did_you_mean", match=match)
        else:
            advice = phrase("dates.zone_example")
        message = phrase("dates.unknown_zone", name=name[:60], advice=advice)
        raise ExerciseError.at(file, line_in(name), message) from None


def parse_moment(text: str, zone: tzinfo, *, is_end: bool = False) -> datetime:
    """In UTC. As an end, a date alone and 23:59 both take in the whole of that day.

    In Brussels, "2027-01-15 17:00" is 16:00 UTC, and "2027-01-15" as an end is 23:00 UTC.
    """
    found = _MOMENT.fullmatch(text.strip())
    if not found:
        raise ValueError(phrase("dates.ambiguous", text=text[:60]))
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    whole_day = found["hour"] is None or (hour, minute, found["second"]) == (23, 59, None)
    is_midnight = (is_end and whole_day) or (hour, minute, second) == (24, 0, 0)
    if not 1971 <= year <= 2999:
        raise ValueError(phrase("dates.year", year=year))
    try:
        clock = datetime(year, month, day)
        if is_midnight:
            clock += timedelta(days=1)
        else:
            clock = clock.replace(hour=hour, minute=minute, second=second)
        if offset := found["offset"]:
            return datetime.fromisoformat(clock.isoformat() + offset.upper()).astimezone(UTC)
    except ValueError:
        raise ValueError(phrase("dates.does_not_exist", text=text)) from None
    # The two folds differ only in the hour that the clocks skip or repeat.
    first, again = clock.replace(tzinfo=zone), clock.replace(tzinfo=zone, fold=1)
    if first.utcoffset() == again.utcoffset() or is_midnight or found["hour"] is None:
        return first.astimezone(UTC)
    if first.timestamp() > again.timestamp():
        raise ValueError(phrase("dates.skipped", text=text, zone=zone))
    choices = either(moment.isoformat(" ", "minutes") for moment in (first, again))
    raise ValueError(phrase("dates.twice", text=text, zone=zone, choices=choices))
