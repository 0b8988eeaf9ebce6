"""Drawing the scenarios of an exercise's properties."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.formats.location import Location
from judge.formats.transcripts import checked_code
from judge.generation import engine
from judge.generation.properties.definitions import Property, authors_fault, load_properties
from judge.messages import phrase
from judge.messages.suggestions import suggestion
from judge.model.plan import Exercise, Settings
from judge.model.scenarios import Case, Group, Scenario, Step


def with_properties(location: Location, exercise: Exercise) -> tuple[Group, ...]:
    """The exercise's groups, with a case for each property."""
    file, groups = location.properties, list(exercise.groups)
    for name, definition in load_properties(file).items():
        names = [group.name for group in groups]
        wanted = definition.group or definition.title
        if wanted not in names:
            if definition.group and exercise.reference_settles:
                advice = suggestion(wanted, filter(None, names))
                raise ExerciseError.at(
                    file, definition.line, phrase("property.no_group", wanted=wanted, advice=advice)
                )
            groups.append(Group(wanted, 1.0, ()))
        index = [*names, wanted].index(wanted)
        group = groups[index]
        scenarios, attempts = generate(file, name, definition, exercise.settings)
        case = Case(
            scenarios,
            name=definition.title,
            hidden=group.hidden if definition.hidden is None else definition.hidden,
            hint=definition.hint,
            property_name=name,
            attempts=attempts,
            file=file.name,
            line=definition.line,
        )
        groups[index] = replace(group, cases=(*group.cases, case))
    return tuple(groups)


def generate(
    file: Path, name: str, definition: Property, settings: Settings
) -> tuple[tuple[Scenario, ...], int]:
    """Different scenarios, smallest first, and how many attempts they took."""
    wanted = definition.examples or settings.examples
    found: dict[tuple[Step, ...], Scenario] = {}
    attempts = 0

    def collect(draw: Callable[..., Any], choices: Callable[[], bytes]) -> bool:
        nonlocal attempts
        attempts += 1
        steps = definition.draft(draw, settings).steps
        if steps in found:
            attempts -= 1
        elif steps:
            found[steps] = Scenario(steps, choices=choices())
        if len(found) == wanted:
            raise engine.Enough
        return False

    try:
        engine.generate(collect, f"{settings.seed}:{name}", attempts=5 * wanted)
    except (Exception, SystemExit) as error:
        raise authors_fault(file, error, definition.line) from None
    if not found:
        raise ExerciseError.at(file, definition.line, phrase("property.never_reached", name=name))
    for code in {step.code for steps in found for step in steps}:
        checked_code(code, file, definition.line)
    return tuple(sorted(found.values(), key=lambda scenario: scenario.size)), attempts
