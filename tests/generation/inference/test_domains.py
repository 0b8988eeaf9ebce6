import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.formats.native.inputs import parse_rule, rule_text
from judge.generation import engine
from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.domains import infer_domain, infer_signature
from judge.generation.inference.landmarks import Landmarks
from judge.messages import languages


def drawn(domain, count=60):
    values = []

    def collect(draw, _):
        try:
            values.append(domain.draw(Chooser(draw)))
        except NoFitError:
            return False
        if len(values) == count:
            raise engine.Enough
        return False

    engine.generate(collect, "test", 2 * count)
    return values


def ascends(items):
    return list(items) == sorted(set(items))


@pytest.mark.parametrize(
    ("examples", "shared"),
    [
        ([7], lambda n: 2 <= n <= 25),
        ([1999, 2024], lambda n: 1000 <= n <= 9999),
        ([3, 5, 11, 21], lambda n: n % 2 == 1 and 3 <= n <= 21),
        ([1.25, 3.5], lambda x: x > 0 and round(x, 2) == x),
        ([[1, 5, 10], [-5, 3, 7, 9]], lambda xs: xs and ascends(xs)),
        ([[2, 0, 1], [0, 3, 1, 2]], lambda xs: sorted(xs) == list(range(len(xs)))),
        (
            [[("M", 35), ("F", 18), ("M", 23), ("F", 9)]],
            lambda xs: len({x[1] for x in xs}) == len(xs),
        ),
        ([[(1, 4), (2, 9)], [(3, 5)]], lambda xs: all(a < b for a, b in xs)),
        ([[[0, 1, 1], [1, 0, 0]], [[1, 1], [1, 1], [0, 1]]], lambda g: len(set(map(len, g))) == 1),
        ([["S..", ".#.", "..#"], ["#.", ".S"]], lambda g: "".join(g).count("S") == 1),
        ([{"an": 3, "bo": 12}], lambda d: d and all(key.islower() for key in d)),
        ([{1, 2, 9}], lambda s: type(s) is set and min(s) > 0),
        (["Lepel", "Kat"], lambda word: word.istitle() and word.isalpha()),
        (["10110", "0011101"], lambda bits: set(bits) <= {"0", "1"}),
        (["31-01-2020", "05-12-1999"], lambda d: int(d[:2]) <= 28 and int(d[3:5]) <= 12),
        (["(a+b)*c", "((a))+(b*(c))"], lambda text: text.count("(") == text.count(")")),
    ],
)
def test_what_all_examples_share_is_kept(examples, shared):
    values = drawn(infer_domain(examples))
    assert [value for value in values if not shared(value)] == []
    assert any(value not in examples for value in values)


@pytest.mark.parametrize(
    ("examples", "shared"),
    [
        ([([1, 2], [5, 3]), ([4, 9, 2], [1, 1, 7])], lambda a, b: len(a) == len(b)),
        ([([4, 9, 2], 2), ([7, 5], 0)], lambda a, b: 0 <= b < len(a)),
        ([([40, 90, 20], 90), ([70, 50], 70)], lambda a, b: b in a),
        ([("de kat krabt", "kat"), ("een hond blaft", "een")], lambda a, b: b in a.split()),
        ([(3, 9), (10, 12)], lambda a, b: a < b),
        ([(2, 3, [1] * 5 + [0]), (2, 2, [0, 1, 1, 0])], lambda a, b, c: a * b == len(c)),
    ],
)
def test_relations_between_arguments_are_kept(examples, shared):
    rows = [dict(zip("abc", example, strict=False)) for example in examples]
    values = drawn(infer_signature("f", rows, dict.fromkeys(rows[0], Landmarks())), 30)
    assert [each for each in values if not shared(**each)] == []
    assert any(each not in rows for each in values)


@pytest.mark.parametrize(
    ("line", "shows"),
    [
        ("xs may be empty", lambda xs: xs == []),
        ("f.xs may repeat", lambda xs: len(set(xs)) < len(xs)),
        ("xs may be unsorted", lambda xs: xs != sorted(xs)),
        ("xs[] may be negative", lambda xs: min(xs) < 0),
        ("xs[] from 100 to 200", lambda xs: min(xs) >= 100),
        ("xs length from 9 to 10", lambda xs: len(xs) >= 9),
        ("xs[] one of [50, 60, 70]", lambda xs: 60 in xs),
    ],
)
def test_an_answer_opens_its_edge(line, shows):
    signature = infer_signature("f", [{"xs": [1, 5, 10, 20]}], {"xs": Landmarks()})
    rule = parse_rule(line)
    assert rule_text(rule) == line
    assert not any(shows(each["xs"]) for each in drawn(signature))
    assert any(shows(each["xs"]) for each in drawn(signature.answered(rule)))


def test_a_decimal_comma_in_a_range_is_pointed_out():
    with pytest.raises(ValueError, match="without a comma"):
        parse_rule("prijs from 0,5 to 12,5")


scalars = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text("aZ1 :é\n²", max_size=6)
)
anything = st.recursive(
    scalars,
    lambda inner: st.one_of(
        st.lists(inner, max_size=4),
        st.lists(inner, max_size=3).map(tuple),
        st.sets(scalars, max_size=3),
        st.dictionaries(scalars, inner, max_size=3),
    ),
    max_leaves=8,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(anything, anything), min_size=1, max_size=4), st.data())
def test_any_examples_give_a_domain_that_can_do_everything(pairs, data):
    rows = [{"a": a, "b": b} for a, b in pairs]
    signature = infer_signature("f", rows, dict.fromkeys("ab", Landmarks()))
    assert all(signature.describe(language) for language in languages())
    for domain in signature.inputs.values():
        assert isinstance(eval(domain.strategy(), {"st": st}), st.SearchStrategy)
    for rule in signature.edges():
        assert parse_rule(rule_text(rule)) == rule
        assert signature.answered(rule)
    try:
        values = signature.draw(Chooser(data.draw))
    except NoFitError:
        return
    assert "nan" in repr(values) or signature.contains(values)


def test_a_number_too_large_for_a_float_may_stand_beside_one():
    huge = 10**400
    assert infer_domain([[0.5, huge]]).contains([0.5, huge])
    sides = {"a": 0.5, "b": huge, "c": 2}
    assert infer_signature("f", [sides] * 4, dict.fromkeys(sides, Landmarks())).contains(sides)
