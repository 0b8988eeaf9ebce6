"""An edited function that is compiled alone must be what compiling the whole file gives."""

from pathlib import Path
from types import CodeType

import pytest

from judge.feedback.repair.catalogue import Catalogue
from judge.feedback.repair.donors import Donors
from judge.feedback.repair.patches import Code, applied
from judge.sandbox.guest.splicing import Compiled

REFERENCE = Path(__file__).parents[2] / "reference"
SOURCE = '''\
class Stapel(list):
    def __len__(self):
        return 1

    def top(self):
        # the last one
        return self.__items[-1]

    @property
    def leeg(self):
        return False

def dubbel(rij, sleutel=lambda x: x):
    return [2 * sleutel(x) for x in rij]

def uitleg():
    return """een
twee"""
'''


def functions(code):
    """What each function does, and on which lines."""
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    is_function = code.co_flags & 1
    own = (code.co_qualname, code.co_code, code.co_names, list(code.co_lines()), code.co_flags)
    constants = [each for each in code.co_consts if each not in inner]
    return [(own, constants)] * is_function + [found for each in inner for found in functions(each)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return 1", "return 2"),
        ("return 1", "een = 1\n        return een"),
        ("        # the last one\n", ""),
        ("[-1]", "[0]"),
        ("return [2", "yield [3"),
    ],
)
def test_an_edit_in_one_function(old, new):
    edited = SOURCE.replace(old, new)
    assert functions(Compiled(SOURCE).edited(edited)) == functions(Compiled(edited).code)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return 1", "return super().__len__()"),
        ("return 1", "return 1\n    teller = 0"),
        ("return 1", "global teller"),
        ("        return 1\n", ""),
        ("return False", "return True"),
        ("x: x", "x: -x"),
        ('"""een', '"""drie'),
        ("return", "yield"),
    ],
)
def test_an_edit_that_reaches_further_is_left_to_the_compiler(old, new):
    assert Compiled(SOURCE).edited(SOURCE.replace(old, new)) is None


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_the_patches_of_a_real_solution():
    source = (REFERENCE / "buzzbingo" / "solution.py").read_text("utf-8")
    whole, catalogue = Compiled(source), Catalogue(Code(source), Donors([]))
    candidates = [each for scope in catalogue.code.scopes for each in catalogue.candidates(scope)]
    sources = [applied(source, candidate) for candidate in candidates[::5]]
    spliced = {each: code for each in sources if (code := whole.edited(each))}
    assert len(spliced) > 0.8 * len(sources) > 50
    for each, code in spliced.items():
        assert functions(code) == functions(Compiled(each).code)
