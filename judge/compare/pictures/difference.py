"""What the comparers of pictures give back."""

from judge.model.pictures import Marks
from judge.model.record import Record
from judge.model.result import Message
from judge.model.values import shorten, without_backticks

_MAX_FIELD = 60
_NO_MARKS = Marks()


class PictureDifference(Record):
    message: Message
    expected: Marks
    actual: Marks


def differs(
    key: str, expected: Marks = _NO_MARKS, actual: Marks = _NO_MARKS, /, **fields: object
) -> PictureDifference:
    texts = {name: without_backticks(shorten(str(v), _MAX_FIELD)) for name, v in fields.items()}
    return PictureDifference(Message(key, texts), expected, actual)
