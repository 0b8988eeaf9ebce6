"""The fields that TESTed's YAML and JSON suites spell alike."""

from judge.formats.dodona.documents import Part
from judge.formats.dodona.tested import terms
from judge.messages import phrase
from judge.model.compat import TextCompat
from judge.model.expectations import Raises, TextRules


def text_rules(options: Part) -> TextRules:
    as_number = options.get("tryFloatingPoint", bool, False)
    decimals = None
    if as_number and options.get("applyRounding", bool, False):
        decimals = max(-400, min(options.get("roundTo", int, 3), 400))
    return TextRules(
        whitespace="end" if options.get("ignoreWhitespace", bool, False) else "exact",
        ignore_case=options.get("caseInsensitive", bool, False),
        compat=TextCompat(as_number=as_number, decimals=decimals),
    )


def exception(at: Part) -> Raises:
    types = at.part("types")
    if types.data and "python" not in types:
        raise at.error(phrase("tested.exception_types"))
    if "message" not in at and not types.data:
        raise at.error(phrase("tested.empty_exception"))
    kind = types.get("python", str, "") or None
    return Raises(kind, at.get("message", str, None), exact_type=True)


def for_python(literals: Part) -> str:
    if "python" not in literals:
        raise literals.error(phrase("tested.other_languages"))
    return literals.need("python", str)


def arguments_of(at: Part) -> tuple[str, ...]:
    arguments = at.get("arguments", list, [])
    if not all(type(each) in (str, int, float) for each in arguments):
        raise at.error(phrase("tested.arguments"))
    return tuple(as_text(each, at) for each in arguments)


def as_text(written: object, at: Part) -> str:
    """A number or boolean where text is meant stands for its spelling in Python."""
    if isinstance(written, str):
        return written
    return terms.python(terms.scalar(written, at.error))


def description_of(at: Part) -> str:
    if isinstance(at.data.get("description"), dict):
        at = at.part("description")
    return at.get("description", str, "")
