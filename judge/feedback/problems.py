"""A file that cannot be read or loaded: one message, instead of one for every case."""

import ast

from judge.feedback.evidence import Evidence
from judge.feedback.failures import error_of
from judge.feedback.hints import diagnose
from judge.feedback.hints.clues import Clues, hint
from judge.feedback.hints.unreadable import syntax_hint
from judge.model.observations import Run
from judge.model.outcomes import Mismatch
from judge.model.program import Program
from judge.model.result import Message, Problem
from judge.model.scenarios import Scenario, Step
from judge.source.trees import Definition, spans


def load_problem(run: Run, program: Program, demanded: tuple[str, ...]) -> Problem:
    load, source = run.load, program.source
    error = error_of(load.raised, source)
    line = error.traceback[-1].line if error and error.traceback else None
    if not run.compiled:
        found = syntax_hint(load.raised, source, line) if load.raised else hint("syntax.too_deep")
        return Problem(message=Message("problem.syntax"), error=error, line=line, hints=(found,))
    clues = Clues(Evidence(Scenario((Step(),)), Mismatch(0, "load", load)), program, demanded)
    hints: tuple[Message, ...] = ()
    if clues.error("EOFError"):
        key = "load_input"
    elif clues.error("SystemExit"):
        key = "load_exit"
    else:
        key = f"load_{load.stopped}" if load.stopped else "load"
        hints = diagnose(clues).hints
    outermost = clues.frames[0].line if clues.frames else 0
    top = clues.tree.body if clues.tree else []
    statement = next((node for node in top if spans(node, outermost)), None)
    # Moving an import or a definition under the guard would only hide it from the tests.
    if statement and not isinstance(statement, Definition | ast.Import | ast.ImportFrom):
        hints = (*hints, hint("hint.runs_on_load", line=statement))
    return Problem(message=Message(f"problem.{key}"), error=error, line=clues.line, hints=hints)
