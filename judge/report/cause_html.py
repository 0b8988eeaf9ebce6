"""A failure or a problem, told in full. A correct submission never imports this."""

from collections.abc import Iterator

from markupsafe import Markup

from judge.model.result import Failure, Message, Problem, Result
from judge.model.values import shorten
from judge.report import story
from judge.report.failure_html import failure_html
from judge.report.listing import Listing, Mark
from judge.report.markup import Child, joined, prose, tag
from judge.report.snippet import script
from judge.report.wording import Voice

_MAX_SCRIPT = 20_000
_MAX_FRAMES = 8
_MAX_HINTS = 12


class Teller:
    """It remembers what it has said, and says nothing twice."""

    def __init__(self, result: Result, say: Voice, listing: Listing) -> None:
        self._file, self._say, self._listing = result.submission.name, say, listing
        self._said: list[Message] = []

    def problem(self, problem: Problem) -> Markup:
        advice = story.advice(problem)
        return joined(self._advice(advice), self._place(problem, advice))

    def failure(self, failure: Failure) -> Markup:
        advice, say = story.advice(failure), self._say
        code = script(failure)
        try_it = None
        if code and len(code) <= _MAX_SCRIPT:
            summary = tag("summary", say("report.try_it"))
            try_it = tag("details.try", summary, tag("p", say("report.paste")), tag("pre", code))
        return joined(
            self._advice(advice), self.evidence(failure), self._place(failure, advice), try_it
        )

    def evidence(self, failure: Failure) -> Markup:
        return failure_html(failure, self._say, self._file)

    def news(self, failure: Failure) -> list[Markup]:
        """Of a failure whose cause has been told: what its author adds."""
        own = [hint for hint in failure.hints if hint.key == "hint.author"]
        return self._paragraphs(own)

    def _advice(self, advice: story.Advice) -> Child:
        return tag("p.lead", self._prose(advice.lead)), self._paragraphs(advice.further)

    def _paragraphs(self, messages: list[Message]) -> list[Markup]:
        fresh = [message for message in messages[:_MAX_HINTS] if message not in self._said]
        self._said += fresh
        return [tag("p.hint", self._prose(message)) for message in fresh]

    def _prose(self, message: Message) -> Markup:
        return prose(shorten(self._say.message(message), 2000))

    def _place(self, part: Failure | Problem, advice: story.Advice) -> Iterator[Child]:
        say, error = self._say, part.error
        rows = joined(self._rows(part))
        if rows:
            yield tag("p.label", say("report.look_at")), tag("pre.listing", rows)
        already_shown = isinstance(part, Failure) and not advice.explanation
        if error and not already_shown:
            original = shorten(f"{error.type}: {error.message}".removesuffix(": "), 500)
            meaning = tag("p", self._prose(advice.explanation)) if advice.explanation else None
            yield tag("div.error", tag("p", tag("samp", original, lang="en")), meaning)

    def _rows(self, part: Failure | Problem) -> Iterator[Child]:
        say, listing, error = self._say, self._listing, part.error
        marks = marks_of(part, say)
        places = story.folded(error.traceback) if error else []
        if len(places) > _MAX_FRAMES:
            places = [*places[:2], None, *places[3 - _MAX_FRAMES :]]
        in_traceback = {place.line for place in places if place}
        for line in sorted(marks.keys() - in_traceback):
            yield listing.line(line, *marks[line])
        if error and error.column and part.line:
            yield listing.line(part.line - 1, indented=True)
            yield listing.line(part.line, "blamed", "", error.column, indented=True)
            return
        for place in places:
            if place is None:
                yield tag("span.row.muted", say("report.repeated"))
            else:
                name = "" if place.function.startswith("<") else f"in {place.function}"
                yield listing.line(place.line, "blamed" if place.line == part.line else "", name)


def marks_of(part: Failure | Problem, say: Voice) -> dict[int, Mark]:
    marks = dict.fromkeys(story.pointed_at(part)[:_MAX_HINTS], ("pointed", ""))
    if part.line:
        if isinstance(part, Failure):
            busy = part.channel == "limit"
        else:
            busy = part.message.key.endswith("_limit")
        marks[part.line] = "blamed", say("report.busy_here" if busy else "report.raised_here")
    return marks
