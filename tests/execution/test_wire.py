"""The guest's encoding of values, and the host's reading of replies."""

import json
from collections import Counter, OrderedDict, namedtuple
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.compare.values import same_value
from judge.execution import replies
from judge.model.observations import Counted, Frame, Observation, Raised
from judge.model.values import CUT_MARK, MAX_DEPTH, show, value_of
from judge.sandbox.guest import values

scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.complex_numbers(allow_nan=False)
    | st.text()
    | st.binary()
)
hashables = scalars | st.tuples(scalars, scalars) | st.frozensets(scalars, max_size=3)


@st.composite
def things(draw, depth=3):
    kind = draw(st.sampled_from([None, list, tuple, set, dict])) if depth else None
    if kind is None:
        return draw(hashables)
    if kind is dict:
        return draw(st.dictionaries(hashables, things(depth - 1), max_size=3))
    return kind(draw(st.lists(hashables if kind is set else things(depth - 1), max_size=3)))


def over_the_wire(thing):
    return replies.observation(f"[{values.encode(thing)}]".encode()).value


@given(things())
def test_any_value_makes_the_round_trip(thing):
    value = over_the_wire(thing)
    assert same_value(value_of(thing), value)
    back = values.decode(msgspec.to_builtins(value))
    assert back == thing and type(back) is type(thing)


@given(st.text(st.characters(categories=["Cs", "Ll"]), min_size=1))
def test_half_a_surrogate_pair_is_never_taken_for_its_spelling(text):
    spelt = text.encode("utf-8", "backslashreplace").decode()
    assert same_value(value_of(spelt), over_the_wire(text)) == (spelt == text)


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def cyclic():
    value = {}
    value["self"] = [value]
    return value


def doubling():
    value = [0]
    for _ in range(60):
        value = [value, value]
    return value


class Raising:
    def __repr__(self):
        raise SystemExit


class Looping:
    def __repr__(self):
        while True:
            pass


@pytest.mark.parametrize(
    "make",
    [
        lambda: nested(5000),
        cyclic,
        doubling,
        lambda: "x" * 5_000_000,
        lambda: dict.fromkeys(range(300_000)),
        lambda: 1 << 9_000_000,
        Raising,
        lambda: [Looping()] * 1000,
    ],
)
def test_what_cannot_be_sent_is_cut_with_a_mark(make):
    shown = show(over_the_wire(make()))
    assert CUT_MARK in shown and len(shown) < 2_000_000


def test_a_subclass_counts_as_its_base_whatever_it_overrides():
    class Liar(list):
        def __iter__(self):
            return iter([1, 2])

        def __eq__(self, other):
            return True

    assert show(over_the_wire(Liar([3]))) == "[3]"
    assert show(over_the_wire(namedtuple("P", "x y")(1, 2))) == "(1, 2)"
    assert show(over_the_wire(OrderedDict(a=1))) == "{'a': 1}"


def read(data):
    try:
        return [replies.observation(line) for line in replies.ReplyReader(10_000).feed(data)]
    except replies.GarbledError:
        return []


REPLIES = [b"[]", b'[["int","1"],"tekst"]', b'[["list","",[["str","een paar woorden"]]],"a","b"]']


def test_damaged_replies_give_observations_or_a_clean_error():
    """Bytes drawn from nothing are no JSON, and would all be refused at the first step."""
    outcomes = Counter()

    @given(st.sampled_from(REPLIES), st.integers(0, 50), st.binary(max_size=2) | st.just(b"1"))
    def holds(reply, place, damage):
        observations = read(reply[:place] + damage + reply[place + len(damage) :] + b"\n")
        assert all(isinstance(seen, Observation) for seen in observations)
        outcomes[bool(observations)] += 1

    holds()
    assert min(outcomes[True], outcomes[False]) > outcomes.total() / 10


kinds = st.sampled_from(["none", "int", "float", "complex", "dict", "set", "list", "object", "cut"])
forged = st.recursive(
    st.tuples(kinds, st.text(max_size=4)),
    lambda inner: st.tuples(kinds, st.just(""), st.lists(inner, max_size=3)),
    max_leaves=6,
)


@given(forged, things())
def test_a_forged_value_can_be_shown_and_compared(wire, thing):
    (seen,) = read(json.dumps([wire]).encode() + b"\n")
    assert isinstance(show(seen.value), str)
    assert not same_value(value_of([thing, "what it cannot know"]), seen.value)


@given(st.lists(st.integers(0, 30)))
def test_replies_do_not_depend_on_how_they_are_split(cuts):
    data = b'[]\n[["int","1"],"tekst"]\n[null]\n'
    reader, edges = replies.ReplyReader(100), [0, *sorted(cuts), len(data)]
    lines = [line for a, b in pairwise(edges) for line in reader.feed(data[a:b])]
    assert lines == data.split()


@pytest.mark.parametrize("depth", [MAX_DEPTH + 5, 100_000])
def test_a_forged_deep_value_is_refused(depth):
    with pytest.raises(replies.GarbledError):
        replies.observation(b"[" + b'["list","",[' * depth + b"]]" * depth + b"]")


@pytest.mark.parametrize("number", [-20, 2**64, 10**400], ids=["negative", "65 bits", "no float"])
def test_a_forged_count_or_line_out_of_range_is_refused(number):
    def replies_with(number):
        yield Observation(work=Counted(number, 1, "", ""))
        yield Observation(work=Counted(1, number, "", ""))
        yield Observation(raised=Raised("NameError", "", (), (Frame(number, "f"),)))
        yield Observation(lines_counted=number)

    for honest, forged in zip(replies_with(3), replies_with(number), strict=True):
        assert read(msgspec.json.encode(honest) + b"\n") == [honest]
        assert read(msgspec.json.encode(forged) + b"\n") == []


def test_a_forged_wide_value_is_refused():
    with pytest.raises(replies.GarbledError, match="too many"):
        replies.observation(b'[["list","",[' + b'["int"],' * 1_000_000 + b'["int"]]]]')


def test_a_reply_without_an_end_is_refused():
    with pytest.raises(replies.GarbledError):
        replies.ReplyReader(100).feed(b"[" * 101)


@given(things())
def test_the_shortcut_for_small_values_gives_what_the_encoder_gives(thing):
    assert values.small(thing) in ("", values.encode(thing))


def test_the_shortcut_takes_the_commonest_values_and_no_subclass():
    assert all(map(values.small, [None, True, 7, "woord", (1, 2), [(0, 1), (2, 3)]]))
    assert not values.small(namedtuple("Punt", "x y")(1, 2))
