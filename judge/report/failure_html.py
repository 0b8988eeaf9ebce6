"""One failure as HTML: its transcript, and expected against actual."""

from collections.abc import Iterator

from markupsafe import Markup

from judge.model.result import Failure, Shown, TranscriptStep
from judge.model.values import CUT_MARK, shorten
from judge.report.diff import Piece, compare, with_signs
from judge.report.highlight import highlighted
from judge.report.markup import Budget, Child, escaped, joined, prose, tag
from judge.report.snippet import command
from judge.report.story import absence
from judge.report.wording import Voice

_MAX_TRANSCRIPT = 60_000
_MAX_LINES = 60
_MAX_PIECES = 600


def failure_html(failure: Failure, say: Voice, file: str = "") -> Markup:
    """`file` is the submission's name, for the command that runs a program."""
    return joined(_transcript(failure, say, file), _sides(failure, say))


def _transcript(failure: Failure, say: Voice, file: str) -> Markup:
    """The prompts and answers cannot be selected, so what a student copies is plain Python."""
    budget, blocks = Budget(_MAX_TRANSCRIPT), list[tuple[Markup, Markup]]()
    for step in reversed(failure.transcript):
        is_last = not blocks
        given, typed = joined(_given(step, say)), _typed(step, file, answered=not is_last)
        if not budget.allows(given + typed) and not is_last:
            left_out = say("report.more_steps", count=len(failure.transcript) - len(blocks))
            blocks.append((Markup(), tag("span.out", left_out, "\n")))
            break
        blocks.append((given, typed))
    givens, lines = zip(*reversed(blocks), strict=True)
    return joined(tag("pre.transcript", lines), givens)


def _typed(step: TranscriptStep, file: str, *, answered: bool) -> Markup:
    if not step.code:
        lines = [tag("span.prompt", "$ "), shorten(command(step, file), 4000), "\n"]
    else:
        code = step.code + "\n" * step.code.rpartition("\n")[2].startswith((" ", "\t"))
        short = len(code) < 3000
        lines = []
        for index, html in enumerate(
            highlighted(code) if short else escaped(code).split("\n")[:200]
        ):
            lines += [tag("span.prompt", "... " if index else ">>> "), Markup(html), "\n"]
    answer = tag("span.out", step.output) if answered and step.output else None
    return joined(lines, answer)


def _given(step: TranscriptStep, say: Voice) -> Iterator[Child]:
    texts = [(say("report.file", name=name), text) for name, text in step.files.items()][:5]
    for label, text in texts + [(say("report.input"), step.stdin)] * bool(step.stdin):
        yield tag("p.label", label), tag("pre", "\n", shorten(text or "", 4000))


def _sides(failure: Failure, say: Voice) -> Markup:
    comparison = compare(failure)
    labels = ("report.actual", "report.expected")
    if failure.channel == "argument":
        labels = ("report.argument_after", "report.argument_before")
    sides = (
        ("actual", labels[0], failure.actual, comparison.actual),
        ("expected", labels[1], failure.expected, comparison.expected),
    )
    columns, has_signs = [], False
    for name, label, shown, pieces in sides:
        signed = [(with_signs(text, differs, shown), differs) for text, differs in pieces]
        has_signs |= signed != pieces
        note = _note(failure, shown, say)
        heading = tag("p.label", say(label), note and tag("span", " · ", note))
        content = _content(failure, shown, signed, say)
        # A browser drops a first newline of `pre`; and only a grid scrolls, by keyboard too.
        if comparison.is_grid:
            body = tag("pre.grid", "\n", content, tabindex="0")
        else:
            body = tag("pre", "\n", content)
        columns.append(tag(f"div.{name}", heading, body))
    others = [tag("pre", "\n", shorten(text, 1000)) for text in failure.alternatives]
    return joined(
        tag("div.sides", columns),
        tag("p.legend", say("report.legend")) if has_signs else None,
        [tag("p.label", say("report.also_right")), others] if others else None,
    )


def _note(failure: Failure, shown: Shown, say: Voice) -> str:
    if failure.channel == "exit_code":
        return say("report.exit_code")
    if failure.channel in ("file", "stderr"):
        return failure.file or "stderr"
    other_type = len({failure.expected.type, failure.actual.type} - {""}) == 2
    return shown.type if other_type and shown.type != "None" else ""


def _content(failure: Failure, shown: Shown, pieces: list[Piece], say: Voice) -> Child:
    if shown.kind == "description":
        return tag("i", prose(shorten(say.authored(shown.text), 2000)))
    if not shown.text:
        return tag("i", say(absence(failure, shown)))
    return [tag("mark", text) if differs else text for text, differs in _in_view(pieces)]


def _in_view(pieces: list[Piece]) -> list[Piece]:
    """A screenful of lines, from shortly before the first difference."""
    if len(pieces) > 1 and not pieces[0][1] and pieces[0][0].count("\n") > _MAX_LINES // 2:
        pieces = [("\n".join([CUT_MARK, *pieces[0][0].split("\n")[-6:]]), False), *pieces[1:]]
    kept: list[Piece] = []
    room = _MAX_LINES
    for text, differs in pieces[:_MAX_PIECES]:
        lines = text.split("\n")
        if len(lines) > room:
            return [*kept, ("\n".join(lines[:room]) + "\n", differs), (CUT_MARK, False)]
        kept.append((text, differs))
        room -= len(lines) - 1
    return kept + [(CUT_MARK, False)] * (len(pieces) > _MAX_PIECES)
