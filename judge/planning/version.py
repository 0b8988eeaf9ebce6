"""The version of a plan: a digest of what decides a verdict or a score, and of nothing else.

A result is outdated when its version is not the plan's, so every needless change asks a teacher for
a regrade. Fields are therefore digested by name, and left out where they have their default: adding
a field or moving one changes no version. Renaming a field does. Changing a default does not, though
it may change verdicts, so give the new behaviour a new field.
"""

import hashlib
from functools import cache

import msgspec
from msgspec.structs import fields

from judge.model.plan import Plan
from judge.model.record import Record

DECIDES_NOTHING = {
    "Plan": {
        *("reference", "version", "first_release_version", "package_paths", "optional_paths"),
        *("advice", "dialect_advice", "inferred", "guest_jobs"),
    },
    "Settings": {
        *("name", "title", "language", "translations", "starter", "repair"),
        # These shape the scenarios, which are digested themselves.
        *("seed", "examples", "tolerance", "text_rules", "unchanged", "between_calls", "drawing"),
        *("infer", "inputs"),
    },
    "Dialect": {"name", "replacements"},
    "Group": {"name", "hidden", "is_example", "line"},
    "Case": {"name", "hint", "property_name", "attempts", "file", "line", "not_lowered"},
    "Scenario": {"job", "choices"},
    "Step": {"shown", "line", "example"},
    "Work": {"key"},
    "Check": {"description"},
}
"""By record. Naming the fields to skip makes a new one count, rather than go unseen."""


def version_of(plan: Plan) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(_deciding(plan))).hexdigest()[:16]


def _deciding(part: object) -> object:
    """The part as plain data, without what decides nothing."""
    if isinstance(part, Record):
        return {
            name: _deciding(value)
            for name, default in deciding_fields(type(part)).items()
            if (value := getattr(part, name)) != default
        }
    if isinstance(part, tuple):
        return [_deciding(item) for item in part]
    if isinstance(part, dict):
        return [_deciding(pair) for pair in part.items()]
    if isinstance(part, float) and part.is_integer() and abs(part) < 2**53:
        return int(part)  # `points: 1` is `points: 1.0`
    return part


@cache
def deciding_fields(record: type[Record]) -> dict[str, object]:
    """Their defaults, in the order of their names."""
    skipped = DECIDES_NOTHING.get(record.__name__, ())
    defaults = {}
    for field in sorted(fields(record), key=lambda field: field.name):
        if field.name in skipped:
            continue
        if field.default_factory is msgspec.NODEFAULT:
            defaults[field.name] = field.default
        else:
            defaults[field.name] = field.default_factory()
    return defaults
