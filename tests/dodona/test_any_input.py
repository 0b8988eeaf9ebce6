"""Whatever a file holds, a reader gives a suite that compiles, or an ExerciseError."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from judge.course.dodona.pythia import parse_pythia
from judge.course.dodona.resources import Resources
from judge.course.dodona.tested_json import parse_json_suite
from judge.course.dodona.tested_yaml import parse_yaml_suite
from judge.model.errors import ExerciseError
from judge.sandbox.jobs import compiled

FILE = Path("/nowhere/evaluation/0.in")
CODE = [
    "f()",
    "x = f(1)",
    "f(-True, **a)",
    "set(1)",
    "'\\ud800'",
    "A.b",
    "(",
    "1e999",
    "{1: [2]}",
    "",
]
TAGS = [
    "",
    "",
    "!oracle ",
    "!expression ",
    "!set ",
    "!map ",
    "!integer ",
    "!path ",
    "!!int ",
    "!!set ",
]
YAML_KEYS = [
    *("expression", "statement", "return", "stdin", "stdout", "arguments", "exception", "types"),
    *(
        "python",
        "data",
        "config",
        "value",
        "oracle",
        "output_files",
        "path",
        "content",
        "exit_code",
    ),
]
JSON_KEYS = [
    *("input", "output", "type", "name", "data", "arguments", "result", "value", "stdout", "stdin"),
    *("expression", "variable", "namespace", "oracle", "exception", "file", "key", "literals"),
]
JSON_WORDS = ["function", "property", "integer", "real", "map", "set", "text", "file", "none", "f"]
LINES = [
    *(f">>> {code}" for code in CODE),
    *(">>> f() # doctest: +STDOUT +RETURN", ">>> f() # doctest: +NOSHOW +REPR", "... 1", *CODE),
    *("Traceback (most recent call last):", "<DEFINITION>", "</DEFINITION>", "class P(P): pass"),
    *(
        "<OUTPUTPROCESSOR>P()</OUTPUTPROCESSOR>",
        '<FILE name="a" src="b" />',
        '<LANGUAGE code="nl">',
    ),
    *(
        '<regex from="(" to="" />',
        '<fixed from="f" to="(" />',
        "</LANGUAGE>",
        '<LANGUAGE code="!"/>',
    ),
    *("---", "block count: multi", "input block size: 0", "output block size: ends with", "2"),
]


def holds(parse, *arguments):
    with suppress(ExerciseError):
        suite = parse(*arguments, Resources(FILE.parent))
        assert suite.groups
        for group in suite.groups:
            assert group.cases and all(compiled(case.scenarios[0]).job for case in group.cases)


def tagged(texts):
    return st.builds(str.__add__, st.sampled_from(TAGS), texts)


def flow_mappings(values):
    pairs = st.dictionaries(st.sampled_from(YAML_KEYS), values, max_size=3)
    return pairs.map(lambda d: "{" + ", ".join(f"{k}: {v}" for k, v in d.items()) + "}")


yaml_values = st.recursive(
    tagged(st.sampled_from([*map(json.dumps, CODE), "1", "~", "no", "2020-13-01", "custom_check"])),
    lambda inner: tagged(flow_mappings(inner) | inner.map("[{}]".format)),
    max_leaves=5,
)
json_values = st.recursive(
    st.sampled_from([*JSON_WORDS, None, 1, 1.5, True]),
    lambda inner: st.dictionaries(st.sampled_from(JSON_KEYS), inner, max_size=4) | st.lists(inner),
    max_leaves=8,
)
texts = st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)


@settings(max_examples=200)
@given(flow_mappings(yaml_values))
def test_yaml(case):
    holds(parse_yaml_suite, f"- {{tab: T, testcases: [{case}]}}", FILE)


@settings(max_examples=200)
@given(json_values, json_values)
def test_json(given, output):
    contexts = [{"testcases": [{"input": given, "output": output}]}]
    holds(parse_json_suite, json.dumps({"tabs": [{"name": "T", "contexts": contexts}]}), FILE)


@settings(max_examples=300)
@given(st.sampled_from(["doctest", "output"]), texts, texts)
def test_older_judge(mode, given, out):
    holds(parse_pythia, mode, [(FILE, given, out)])
