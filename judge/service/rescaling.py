"""Results of an earlier version of an exercise, made to fit beside those of the current one."""

from msgspec.structs import replace

from judge.classroom.results.rows import GroupOutline, Outline, Row
from judge.messages import group_name, number, say
from judge.model.plan import Language
from judge.model.result import Message


def on_current_scale(row: Row, current: Outline, language: Language) -> Row:
    """10 of 10 becomes 20 of 20, so that a mean or a total never mixes two scales."""
    if row.outline.version == current.version:
        return row
    groups = tuple(_as_it_is_now(group, current, language) for group in row.outline.groups)
    outline = replace(row.outline, max_score=current.max_score, groups=groups)
    if row.score is None or row.max_score == current.max_score:
        return replace(row, outline=outline)
    score = None  # out of nothing, there is no share to go by
    if row.max_score:
        score = round(row.score * current.max_score / row.max_score, 6)
    before = {"score": number(row.score, language), "maximum": number(row.max_score, language)}
    note = Message("live.note_rescaled", before)
    return replace(row, outline=outline, score=score, notes=(*row.notes, note))


def _as_it_is_now(group: GroupOutline, current: Outline, language: Language) -> GroupOutline:
    """With the same cases it is the same group, whatever it is worth. Any other is named apart."""
    for now in current.groups:
        if replace(group, max_score=now.max_score) == now:
            return now
    name = group_name(group, language)
    return replace(group, name=say("live.earlier_group", language, name=name), is_example=False)
