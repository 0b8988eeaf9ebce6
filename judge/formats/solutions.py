"""Reading the reference, which is one file or a folder of them."""

from judge.errors import ExerciseError
from judge.formats.files import read_text
from judge.formats.location import Location
from judge.messages import phrase, say, terminal_language
from judge.model.plan import Exercise
from judge.model.program import Program


def read_reference(location: Location, exercise: Exercise) -> Program:
    solution, expected = location.solution, exercise.settings.files
    if not solution.is_dir() and len(expected) <= 1:
        text = read_text(solution)
        return Program({expected[0]: text}, expected[0]) if expected else Program.of(text)
    if not solution.is_dir():
        message = phrase("reference.folder_missing", names=", ".join(expected))
        raise ExerciseError.at(solution.with_suffix(""), 0, message)
    from judge.source.intake import NoProgramError
    from judge.source.project import assemble, wishes_of

    steps = [s for g in exercise.groups for case in g.cases for s in case.scenarios[0].steps]
    wishes = wishes_of(exercise.settings, "\n".join(step.code for step in steps))
    files = {
        path.relative_to(solution).as_posix(): read_text(path) for path in location.solution_files()
    }
    if not files:
        raise ExerciseError.at(solution, 0, phrase("reference.folder_empty"))
    try:
        return assemble(files, wishes)
    except NoProgramError as error:
        why = say(error.message.key, terminal_language(), **error.message.fields)
        raise ExerciseError.at(solution, 0, phrase("reference.refused", why=why)) from None
