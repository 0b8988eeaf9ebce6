"""The inputs that `benchmarks.fuzz` starts from, by the name of their target."""

from judge.classroom.tables.xlsx import workbook
from judge.service.lti.claims import LTI
from judge.source.packing import packed

_TRANSCRIPT = """\
>>> x = f(1,
...       [2])
>>> print(x)
a
<BLANKLINE>
>>> g(k=x)  # doctest: +STDOUT
Traceback (most recent call last):
ValueError: nee
"""

SEEDS = {
    "guest_replies": [
        '[["list","",[["float","1.5"],["dict","",[["str","a"],["tuple","",[["int","1"]]]]]]]]',
        '[null,"uit","",["E","m",["B"],[[1,"f"]],2],3,{"a":"b"},[],[1],"time_limit",[[1,"f"]]]',
        '[["set","",[["int","1"],["float","2.5"]]]]\n[["complex","1j"]]',
        'File "submission.py", line 3 in f',
    ],
    "transcripts": [_TRANSCRIPT, f"# Titel\n```pycon\n{_TRANSCRIPT}```\n"],
    "native": [
        """\
limits: {time: 0.5, memory: 100}
groups:
- name: &n a
  points: 2
  cases:
  - |
    >>> f(1)
    2
  - {run: f(), returns: [(1, 2), 3.5], tolerance: 1e-3, hidden: true}
  - steps: [x = 1, {run: g(x), raises: "E: m"}, {run: h(), one_of: [{a: 1}, *n]}]
  - {stdin: 1, arguments: [a], files: {a: b}, stdout: {check: c}, writes: {u: v}, exit_code: 1}
""",
        """\
infer: grade
inputs: [n from 1 to 9, "f.rij[] may not be zero", "unit one of ['m', 1.5]", a length from 0 to 8]
rubric: {Stijl: 2, Commentaar: 0.5}
files: [kassa.py, winkel/mand.py]
deduct: {rule: 2, style: 0.25}
drawing: {margin: 3, ignore: [colour]}
opens: 2027-01-15 17:00
deadline: 2027-03-28T02:30+01:00
groups:
- name: a
  partial: true
  cases:
  - {dialogue: "raadt(terminal, 37)", random: {between: [1, 100], gives: [37]}}
  - {run: f(), now: 2024-02-29 13:45, random: {among: [kop, 1.5], gives: [kop]}}
  - {growth: log n, budget: 2, sizes: [1, 2, 4, 8], steps: ["rij = [0] * n", f(rij)]}
""",
    ],
    "uploads": [
        "# coding: latin-1\nprint('é')\n",
    ],
    "tested_yaml": [
        """\
namespace: submission
config: {stdout: {ignoreWhitespace: true, roundTo: 2}}
tabs:
- tab: T
  contexts:
  - testcases:
    - {stdin: "1", arguments: [a], stdout: {data: "2", config: {caseInsensitive: true}}}
    - statement: "x: int = F(1, k=[2.5, {'a': (1,)}])"
    - {expression: "x.f(set([1]))", return: !expression "(1, {2})"}
    - {expression: g(), exception: {message: m, types: {python: E}}, exit_code: 1}
    - {expression: g(), return: !oracle {oracle: builtin, value: !tuple [1, a]}}
"""
    ],
    "tested_json": [
        """\
{"tabs": [{"name": "T", "contexts": [{"before": {"python": {"data": "x = 1"}}, "testcases": [
{"input": {"stdin": {"type": "text", "data": 1}, "main_call": true},
 "output": {"stdout": {"type": "text", "data": "2"}, "exception": {"exception": {"message": "m"}}}},
{"input": {"type": "function", "name": "f", "arguments": [{"type": "real", "data": 1.5}]},
 "output": {"result": {"value": {"type": "sequence", "data": [{"type": "integer", "data": 1}]}}}}
]}]}]}"""
    ],
    "older_judge": [
        f"{_TRANSCRIPT}>>> h()\n"
        '<FILE name="a" src="b">x</FILE>\n<DEFINITION>\ny = 1\n</DEFINITION>\n{1: 2.5}\n'
        '=====\n---\ntab name: T\n<LANGUAGE code="nl">\n<function from="f" to="ff" />\n'
        '<regex from="a+" to="b" />\n</LANGUAGE>\n',
        "1\n2\n=====\n3\n4\n---\nblock count: multi\ninput block size: 1\noutput block size: 1\n"
        "ignore fp rounding: -6\ntime limit: 2\ncomparison: exact match\n",
    ],
    "archive_names": [
        "12-34 - An Proef - Nov 26, 2025 933 PM/bingo.py\n"
        "12-35 - Bo Test - 05 maart 2026 18:12/a.py",
        "proefan_LATE_12_34_bingo-1.py\nAn Proef_12_assignsubmission_file/bingo.py",
        "Taak_an_attempt_2026-03-05-18-12-00_bingo.py\nbingo/An Proef/12.py\n__MACOSX/._a",
    ],
    "series": [
        """\
version: 1
series:
- name: week-1
  title: Lussen
  text: "*Veel succes*"
  opens: 2027-01-11
  deadline: 2027-01-15 17:00
  exercises: {bingo: 2, toren: 0.5}
  late: {penalty: 10, per: day}
  classes:
    5A: {deadline: 2027-10-31 23:59}
- {name: examen, opens: 2027-06-01 9u, deadline: "2027-06-01T12:00Z", exam: {attempts: 3}}
"""
    ],
    "lti_file": [
        """\
version: 1
platforms:
- issuer: https://lms.example
  client_id: 12
  login_url: https://lms.example:8443/auth?a=1
  token_url: http://127.0.0.1:80/token
  keys_url: https://lms.example/keys
  deployments: [1, b]
  courses: {42: 5A}
  framed_by: [https://www.example]
"""
    ],
    "lti_claims": [
        """\
{"sub": "u1", "nonce": "n", "name": "An Proef", "azp": "12", "@version": "1.3.0",
"@message_type": "LtiResourceLinkRequest", "@deployment_id": "1", "@roles": ["Learner"],
"@context": {"id": "42", "title": "5A"}, "@custom": {"exercise": "bingo", "series": 1},
"@lis": {"person_sourcedid": "r0123"}}""".replace("@", LTI),
        '{"members": [{"user_id": "u1", "roles": ["Instructor"], "name": "Bo", "status": "x"}]}',
    ],
    "suites": [
        """\
import pytest
from pot import Pot, som

GEVALLEN = [(1, 2.5), ("a", [None, {1: (2,)}])]

@pytest.fixture
def pot():
    return Pot(3)

@pytest.mark.parametrize("a, b", GEVALLEN)
def test_som(a, b, pot):
    assert som(a, -1) == pytest.approx(b, abs=0.1), "tip"
    for n in range(3):
        assert not pot.vol(n) and 2 in pot.munten
    with pytest.raises(ValueError, match="leeg"):
        pot.neem(2 ** 3)

@pytest.mark.skipif(False, reason="nee")
def test_print(capsys):
    som(*[1, 2], k=f"{1}")
    assert capsys.readouterr().out == "3" * 2
""",
        """\
import unittest
import pot

class PotTest(unittest.TestCase):
    def setUp(self):
        self.pot = pot.Pot([1, 2])

    def test_leeg(self):
        "Een lege pot."
        self.assertEqual(self.pot.totaal(), 3, msg="tip")
        self.assertAlmostEqual(pot.som(0.1), 0.3, places=2)
        self.assertCountEqual(self.pot.munten, [2, 1])
        self.assertIsNone(self.pot.neem(1))
        for a, b in zip([1, 2], "ab"):
            with self.subTest(a=a), self.assertRaises(ValueError) as fout:
                self.pot.neem(b)
            self.assertEqual(fout.exception.args[0], "leeg")
""",
    ],
    "projects": [
        "=== map/kassa.py\nfrom mand import Mand\nimport winkel.prijs\ndef afrekenen(): pass\n"
        "=== map/mand.py\nclass Mand: pass\n=== map/winkel/__init__.py\nfrom . import *\n"
        "=== map/winkel/prijs.py\nfrom ..mand import (a, b)\n=== map/random.py\nx = 1\n"
        "=== env/bin/activate\n=== test_kassa.py\nimport kassa\n",
        '=== a.ipynb\n{"cells": [{"cell_type": "code", "source": "x = 1"}]}\n',
    ],
    "zips": [packed([("map/kassa.py", b"import mand\n"), ("map/mand.py", b"x = 1\n" * 9)])],
    "notebooks": [
        r"""{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "a"},
{"cell_type": "code", "source": ["%time f()\n", "if x:\n", "  !ls\n", "y = '''\n%a'''"]},
{"cell_type": "code", "source": "%%capture\nfrom __future__ import annotations\ndisplay(1)"}]}""",
        '{"worksheets": [{"cells": [{"cell_type": "code", "input": ["  x = (1\\n", "  %2)"]}]}]}',
    ],
    "class_lists": [
        "Lijst 5A\nStamnr.;Naam;Voornaam;Klas;E-mail\n0012;Proef;An;5A, 5B;an@school.example\n"
        '13;"de ""Test""";Bo;n.v.t.;\nTotaal;;;;\n',
        'Student,ID,SIS Login ID,Section\nPoints Possible,,,\n"Proef, An",12,an,5A\n',
        workbook([("5A", [["Naam", "Nummer"], ["An Proef", 12.0]]), ("5B", [["Naam"], ["Bo"]])]),
    ],
    "pasted_runs": [
        "**Invoer:**\n\n```\n3\n a: 'b'\n```\n\nUitvoer:\n\n    6\n\n- input\n  ~~~\n  #\n  ~~~\n"
    ],
    "example_inputs": [
        "2\nJan 12\nAn 9\n=====\n3\nBo 15\nEva 7\nWim 08\n",
        "1.5\n-2.25\nstop\n=====\n3.0\n4\n7.5\nstop\n",
        "2 3\n1,2,3\n4,5,6\n14:30\n=====\n3 2\n1,2\n3,4\n5,6\n09:05\n",
    ],
    "example_calls": [
        "f([1, 5, 10], 2, 'aap')\nf([-5, 1, 3, 7], 0, 'Noot')\nf([], 1, 'mies en wim.')\n",
        "f({'a': 1.5}, [('An', 19), ('Bo', 7)], '12:05')\nf({'b': 0.25}, [('Cas', 3)], '09:30')\n",
        "f([[0, 1], [1, 0]], {1, 2}, 'ACGT')\nf([[0]], {3}, '0110')\nf(None, (True,), c=1e3)\n",
    ],
}
