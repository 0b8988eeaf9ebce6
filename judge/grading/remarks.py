"""What a run shows that is worth knowing, and costs no points."""

from judge.grading.replay import Replay
from judge.model.plan import Plan
from judge.model.result import Message, Remark
from judge.model.values import shorten


def remarks_on(replay: Replay) -> tuple[Remark, ...]:
    plan, source = replay.plan, replay.program.source
    messages = []
    if replay.out_of_time:
        messages.append(Message("remark.out_of_time"))
    if replay.printed_on_load:
        messages.append(Message("remark.prints_on_load"))
    if replay.stray_print:
        code = _showable(replay.stray_print[0], plan)
        messages.append(Message("remark.stray_print", {"code": shorten(code, 80)}))
    remarks = list(map(Remark, messages))
    guard = source.find("\nif __name__")
    if guard >= 0 and not replay.unloadable and _only_imports(plan):
        remarks.append(Remark(Message("remark.main_block"), source.count("\n", 0, guard) + 2))
    return tuple(remarks)


def _showable(code: str, plan: Plan) -> str:
    """Without the arguments that a property drew, if they might be those of a hidden case."""
    written = [case for case in plan.cases if not case.property_name]
    visible = (step.code for case in written if not case.hidden for step in case.scenarios[0].steps)
    if "(" not in code or code in visible or not any(case.hidden for case in written):
        return code
    return code.partition("(")[0] + "(…)"


def _only_imports(plan: Plan) -> bool:
    firsts = (case.scenarios[0] for case in plan.cases)
    runs_it = any(step.mode == "program" for scenario in firsts for step in scenario.steps)
    return not runs_it and plan.settings.compat.module_name != "__main__"
