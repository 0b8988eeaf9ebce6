"""Adding a line to `exercise.yaml`, and leaving the teacher's comments and layout as they are."""

import json
import re
from pathlib import Path

import yaml

from judge.errors import ExerciseError
from judge.files.storage import replacing
from judge.files.text import decode_text, detect_encoding
from judge.formats.files import read_bytes
from judge.messages import phrase


def add_input(file: Path, rule: str) -> None:
    data = read_bytes(file)
    text = decode_text(data)
    entry = _entry(text, "inputs")
    given = yaml.load(text, yaml.BaseLoader) or {}
    rules = [*(given.get("inputs") or []), rule]
    if entry and isinstance(entry[1], yaml.SequenceNode) and not entry[1].flow_style:
        last = entry[1].value[-1]
        end_of_line = _end_of_line(text, last.end_mark.index - 1)
        dash = " " * entry[1].start_mark.column + "- "
        edited = f"{text[:end_of_line]}\n{dash}{_scalar(rule)}{text[end_of_line:]}"
    else:
        block = "".join(f"\n  - {_scalar(each)}" for each in rules)
        edited = _with_entry(text, "inputs", block)
    _save(
        file, data, edited, given | {"inputs": rules}, phrase("file.rule_under_inputs", rule=rule)
    )


def set_infer(file: Path, mode: str) -> None:
    data = read_bytes(file)
    text = decode_text(data)
    wanted = (yaml.load(text, yaml.BaseLoader) or {}) | {"infer": mode}
    _save(file, data, _with_entry(text, "infer", f" {mode}"), wanted, f"`infer: {mode}`")


def _entry(text: str, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    root = yaml.compose(text, yaml.BaseLoader)
    if isinstance(root, yaml.MappingNode):
        for name, value in root.value:
            if name.value == key:
                return name, value
    return None


def _with_entry(text: str, key: str, value: str) -> str:
    if entry := _entry(text, key):
        start, end = entry[0].start_mark.index, entry[1].end_mark.index
        return f"{text[:start]}{key}:{value}{text[end:]}"
    if text and not text.endswith("\n"):
        text += "\n"
    return f"{text}{key}:{value}\n"


def _end_of_line(text: str, index: int) -> int:
    end = text.find("\n", index)
    return len(text) if end < 0 else end


def _scalar(rule: str) -> str:
    """In quotes only where YAML needs them."""
    if re.match(r"\w", rule) and ": " not in rule and " #" not in rule:
        return rule
    return json.dumps(rule, ensure_ascii=False)


def _save(file: Path, old: bytes, edited: str, wanted: object, what: str) -> None:
    """Only if it reads back as meant: YAML has more layouts than an edit can foresee."""
    if b"\r" in old:
        edited = edited.replace("\n", "\r\n")
    try:
        if yaml.load(edited, yaml.BaseLoader) == wanted:
            data = edited.encode(detect_encoding(old))
            with replacing(file.resolve()) as partial:
                partial.write_bytes(data)
                partial.chmod(file.stat().st_mode)
            return
    except (yaml.YAMLError, UnicodeError, OSError):
        pass
    raise ExerciseError.at(file, 0, phrase("file.cannot_edit", what=what))
