"""`mutants.yaml`: mutants that the author exempts because no fair test can kill them, and why.

The file calls an exemption a mark. So do its two records, whose names are in its JSON Schema.
"""

import textwrap
from pathlib import Path
from typing import Literal

import yaml
from msgspec import field

from judge.errors import ExerciseError
from judge.formats.location import Location
from judge.formats.native.schema import FormatVersion
from judge.formats.yaml.records import Spec, read_yaml
from judge.messages import phrase
from judge.source.mutations.mutants import Mutant


class MarkSpec(Spec, kw_only=True):
    """A mutant, known by its text so that edits elsewhere in the reference leave it valid."""

    function: str | None = None
    before: str
    after: str
    equivalent: str | None = None
    outside: str | None = None

    def fits(self, mutant: Mutant) -> bool:
        return (
            self.function in (None, mutant.function)
            and _plain(self.before) == _plain(mutant.before)
            and _plain(self.after) == _plain(mutant.after)
        )


class MarksSpec(Spec, kw_only=True):
    version: FormatVersion = 1
    marks: list[MarkSpec] = field(default_factory=list)


def exemptions_file(location: Location) -> Path:
    return location.solution.with_name("mutants.yaml")


def read_exemptions(location: Location) -> list[MarkSpec]:
    file = exemptions_file(location)
    if not file.exists():
        return []
    exemptions = read_yaml(file, MarksSpec).marks
    for exemption in exemptions:
        given = (exemption.equivalent, exemption.outside)
        reasons = [reason for reason in given if reason is not None]
        if len(reasons) != 1 or not reasons[0].strip():
            message = phrase("mutants.needs_reason")
            raise ExerciseError.at(file, exemption.line, message)
    return exemptions


def blank_exemption(mutant: Mutant, key: Literal["equivalent", "outside"]) -> str:
    """Ready to paste. It is refused until the reason is filled in."""
    entry = {"function": mutant.function} if mutant.function else {}
    for side, lines in (("before", mutant.before), ("after", mutant.after)):
        entry[side] = " ".join(line.strip() for line in lines.split("\n"))
    text = yaml.safe_dump([entry], sort_keys=False, allow_unicode=True, width=1 << 20)
    return textwrap.indent(f"{text}  {key}: # {phrase('mutants.your_reason')}", "  ")


def _plain(code: str) -> str:
    """A formatter may change the spacing and the quotes."""
    return "".join(code.replace("'", '"').split())
