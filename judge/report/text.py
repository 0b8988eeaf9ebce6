"""The result for a terminal."""

from judge.model.plan import Language
from judge.model.result import Failure, Result, Shown
from judge.model.transcript import with_prompts
from judge.report.wording import Voice


def render(result: Result, language: Language, *, terminal: bool = False) -> str:
    say = Voice(result, language)
    status = say(f"status.{result.status}")
    lines = [
        f"{say.authored(result.title)}: {status} ({say.score(result.score, result.max_score)})"
    ]
    if not result.sandboxed:
        lines.append(say("report.unconfined"))
    if problem := result.problem:
        lines.append(say.message(problem.message))
        if problem.error:
            where = say("report.line", line=problem.line)
            lines.append(f"{where}: {problem.error.type}: {problem.error.message}")
    for group in result.groups:
        mark = "✓" if group.status == "correct" else "✗"
        lines.append(f"{mark} {say.group(group)} {say.score(group.score, group.max_score)}")
        for case in group.cases:
            if case.failure:
                lines += [f"    {line}" for line in _failure(case.failure, say).split("\n")]
    lines += [say.message(remark.message) for remark in result.remarks]
    text = "\n".join(lines)
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text) + "\n"


def _failure(failure: Failure, say: Voice) -> str:
    def side(label: str, shown: Shown) -> str:
        return f"{say(label)}: {say('report.nothing') if shown.kind == 'nothing' else shown.text}"

    lines = [with_prompts(step.code) for step in failure.transcript]
    lines += [side("report.expected", failure.expected), side("report.actual", failure.actual)]
    return "\n".join([*lines, *map(say.message, failure.hints)])
