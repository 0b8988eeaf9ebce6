"""One failure as HTML."""

from markupsafe import Markup

from judge.model.result import Failure
from judge.model.transcript import with_prompts
from judge.report.wording import Voice


def failure_html(failure: Failure, say: Voice) -> Markup:
    code = "\n".join(with_prompts(step.code) for step in failure.transcript)
    side = Markup('<div><p class="label">{}</p><pre>{}</pre></div>')
    return Markup('<pre class="transcript">{}</pre><div class="sides">{}{}</div>').format(
        code,
        side.format(say("report.actual"), failure.actual.text),
        side.format(say("report.expected"), failure.expected.text),
    )
