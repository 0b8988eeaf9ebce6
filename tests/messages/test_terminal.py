"""All that the terminal says comes from its catalogue, which is complete in both languages."""

import ast
import re
import tomllib

from judge.authoring.scaffold.kinds import KINDS
from judge.cli import COMMANDS
from judge.messages import terminal_texts, texts
from judge.messages.catalogue import fields_of
from tests.helpers import ROOT

TEXTS = {
    f"{area}.{name}": text
    for area, table in terminal_texts("en").items()
    for name, text in table.items()
}
SENTENCE = re.compile(
    r"(?i)(?:^|\s)(?:the|this|an?|no|has|must|cannot|needs|are|it|with)\s+[a-z`]+[ .,:]"
)
ERRORS = {
    *("JudgeError", "UsageError", "SandboxError", "GuestKilledError", "StoreError", "Fault"),
    *("OutOfTimeError", "at", "Disagreement", "Diagnosis", "RefusedError", "print"),
}
FILE_TYPES = (".py", ".yaml", ".html", ".csv")
IN_ENGLISH = {
    "authoring/check/pytest_plugin.py",  # its options stand among pytest's own, in `pytest --help`
    "cli/help.py",  # argparse's own sentences, to recognise them by
    "messages/catalogue.py",  # what is wrong with a catalogue cannot come from it
}


def strings(node):
    """Without docstrings."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str()):
            yield node
    for child in ast.iter_child_nodes(node):
        yield from strings(child)


def is_logged(call):
    return isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") == "_log"


def test_both_languages_have_the_same_keys_and_fields():
    dutch, english = (
        tomllib.loads((ROOT / f"judge/messages/terminal/{language}.toml").read_text("utf-8"))
        for language in ("nl", "en")
    )
    assert list(dutch) == list(english)
    assert not english.keys() & texts("en").keys()
    for area in english:
        assert list(dutch[area]) == list(english[area]), area
        for name, text in english[area].items():
            assert fields_of(dutch[area][name]) == fields_of(text), f"{area}.{name}"
            assert not SENTENCE.search(re.sub("`.*?`", "", dutch[area][name])), f"{area}.{name}"


def test_no_sentence_of_a_command_or_a_format_is_written_in_the_code(modules):
    found = [
        f"{file}:{node.lineno}: {node.value}"
        for file, tree in modules.items()
        if file.startswith(("cli/", "authoring/", "formats/", "errors")) and file not in IN_ENGLISH
        for node in strings(tree)
        if SENTENCE.search(f"{node.value} ") and "\n" not in node.value.strip()  # that is code
    ]
    assert found == []


def test_no_error_anywhere_is_written_in_the_code(calls):
    found = [
        f"{file}:{node.lineno}: {node.value}"
        for file, name, call in calls
        if (name in ERRORS or is_logged(call)) and file not in IN_ENGLISH
        for node in strings(call)
        if re.search(r"[a-z]{2,} [a-z]{2,}", node.value)
        and file != "cli/init.py"  # commands to type
    ]
    assert found == []


def test_every_phrase_exists_and_is_given_its_fields(calls):
    checked = 0
    for file, name, call in calls:
        if name not in ("phrase", "Reason", "NotLowerable") or not call.args:
            continue
        if not isinstance(call.args[0], ast.Constant):
            continue
        key, place = call.args[0].value, f"{file}:{call.lineno}"
        given = {keyword.arg for keyword in call.keywords} | {"name" for _ in call.args[1:]}
        assert key in TEXTS, place
        assert fields_of(TEXTS[key]) | fields_of(TEXTS.get(f"{key}_one", "")) <= given, place
        checked += 1
    assert checked > 400


def test_every_text_is_used_and_every_key_has_a_text(modules):
    written = {node.value for tree in modules.values() for node in strings(tree)}
    written |= {f"command.{name}" for name in COMMANDS} | {f"kind.{kind}" for kind in KINDS}
    areas = "|".join(terminal_texts("en"))
    keys = {each for each in written if re.fullmatch(rf"(?:{areas})\.[\w-]*[a-z]", each)}
    assert {key for key in keys if not key.endswith(FILE_TYPES)} <= {*TEXTS}

    starts = tuple(each for each in written if re.fullmatch(rf"(?:{areas})\.(?:\w+_)?", each))
    looked_up = ("os.", "placeholder.", "yaml_key.", *starts)
    unused = [key for key in TEXTS if key.removesuffix("_one") not in written]
    assert [key for key in unused if not key.startswith(looked_up)] == []
