"""Whole and decimal numbers: their range, sign, digits and precision."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from judge.generation.inference.chooser import Chooser
from judge.generation.inference.domains.base import Choice, Domain, values_of
from judge.generation.inference.landmarks import Landmarks
from judge.messages import say
from judge.model.inference import InputRule

FEW = 4
"""Fewer different examples than this say little about a range, so it is stretched."""
_SMALL = 25
"""So far a range is stretched. A right solution that takes 2**n steps still ends in time."""
_BEYOND = 5
_NATURAL_ENDS = (6, 7, 8, 9, 10, 12, 23, 24, 26, 31)
"""Of dice, digits, months, hours and letters."""
_MAX_DECIMALS = 6
_CEILINGS = {
    **dict.fromkeys(("maand", "month"), 12),
    **dict.fromkeys(("u", "uur", "uren", "hour", "hours"), 23),
    **dict.fromkeys(("cijfer", "digit"), 9),
    **dict.fromkeys(("worp", "ogen", "dobbelsteen", "die", "dice", "weekdag", "weekday"), 6),
}


class Integers(Domain, frozen=True):
    low: int
    high: int
    step: int = 1
    """All of them lie a multiple of this above `low`: 2 where every example is odd."""
    notable: tuple[int, ...] = ()
    """The examples, and the reference's constants."""
    boundaries: tuple[int, ...] = ()
    nonzero: bool = False

    def draw(self, chooser: Chooser) -> int:
        value = self._echo(chooser)
        if value is None or not self.contains(value):
            value = self._nearest(self._aim(chooser))
        chooser.earlier.append(value)
        return value

    def draw_boundary(self, chooser: Chooser) -> int:
        if not self.boundaries:
            return self.draw(chooser)
        return self._nearest(chooser.pick(self.boundaries))

    def _echo(self, chooser: Chooser) -> int | None:
        earlier: int | None = chooser.echo(self.contains)
        if earlier is None:
            return None
        return earlier + self.step * chooser.pick((0, 0, 0, 0, -1, 1))

    def _aim(self, chooser: Chooser) -> int:
        simplest = self._nearest(0)
        way = chooser.below(10)
        if way < 3:  # small ones, which a student can follow by hand
            return self._near(chooser, simplest, 10 * self.step)
        if way < 6:  # every number of digits as often as any other
            digits = chooser.between(2, max(2, len(str(self.high - self.low))))
            return self._near(chooser, simplest, 10**digits)
        if way < 8:
            return chooser.pick((*self.boundaries, self.low, self.high))
        notable = chooser.pick(self.notable or (simplest,))
        if way == 9 and notable > 1:  # where a remainder is zero
            return self._near(chooser, simplest, 100 * notable) // notable * notable
        return notable + self.step * chooser.pick((0, -1, 1))

    def _near(self, chooser: Chooser, centre: int, reach: int) -> int:
        above, below = min(reach, self.high - centre), min(reach, centre - self.low)
        distance = chooser.below(above + below + 1)
        if distance <= above:
            return centre + distance
        return centre + above - distance

    def _nearest(self, value: int) -> int:
        value = max(self.low, min(self.high, value))
        value -= (value - self.low) % self.step
        if value == 0 and self.nonzero:
            return self.step if self.step <= self.high else self.low
        return value

    def contains(self, value: Any) -> bool:
        if type(value) is not int or (value == 0 and self.nonzero):
            return False
        return self.low <= value <= self.high and (value - self.low) % self.step == 0

    def describe(self, language: str) -> str:
        text = say("inference.integer", language, low=self.low, high=self.high)
        if self.step > 1:
            text += say("inference.step", language, step=self.step)
        if self.nonzero and self.low < 0 < self.high:
            text += say("inference.nonzero", language)
        return text

    def strategy(self) -> str:
        text = f"st.integers({self.low}, {self.high})"
        if self.step > 1:
            text = f"st.sampled_from(range({self.low}, {self.high + 1}, {self.step}))"
        if self.nonzero and self.low <= 0 <= self.high:
            text += ".filter(bool)"
        return text

    def edges(self, target: str) -> Iterator[InputRule]:
        if not self.contains(0) and self.low <= _SMALL:
            yield InputRule(target, "be zero")
        if self.low == 2:
            yield InputRule(target, "be one")
        if 0 <= self.low <= _SMALL:
            yield InputRule(target, "be negative")
        if self.step > 1:
            yield InputRule(target, "be any number")
        if 0 < self.high < 1000:
            yield InputRule(
                target, "from", values=repr([self.low, 10 ** (len(str(self.high)) + 1)])
            )

    def widened(self, rule: InputRule) -> "Integers | None":
        match rule.edge, rule.allowed:
            case "from", _:
                low, high = values_of(rule)
                if not isinstance(low + high, int):
                    return None
                return replace(self, low=low, high=high, step=1, nonzero=False)
            case "be zero", True:
                low, high = min(self.low, 0), max(self.high, 0)
                return replace(self, low=low, high=high, step=self._step_to(0), nonzero=False)
            case "be one", True:
                low, high = min(self.low, 1), max(self.high, 1)
                return replace(self, low=low, high=high, step=self._step_to(1))
            case "be negative", True:
                reach = max(abs(self.high), 1)
                steps = (self.low + reach) // self.step + 1
                return replace(self, low=min(self.low, self.low - steps * self.step))
            case "be any number", True:
                return replace(self, step=1)
            case "be zero", False if self.low or self.high:
                return replace(self, nonzero=True)
            case "be negative", False if self.high > 0:
                return replace(self, low=max(self.low, self.low % self.step))
            case (("be one" | "be any number"), False):
                return self
        return None

    def _step_to(self, value: int) -> int:
        return math.gcd(self.step, self.low - value)


class Floats(Domain, frozen=True):
    """Numbers with so many decimals, kept as whole numbers of the smallest unit."""

    units: Integers
    decimals: int

    def draw(self, chooser: Chooser) -> float:
        value: float | None = chooser.echo(self.contains)
        if value is None:
            units = self.units.draw(chooser)
            chooser.earlier.pop()
            rounder = round(units, -chooser.below(self.decimals + 1))
            if self.units.contains(rounder):
                units = rounder
            value = units / 10**self.decimals
        chooser.earlier.append(value)
        return value

    def draw_boundary(self, chooser: Chooser) -> float:
        if not self.units.boundaries:
            return self.draw(chooser)
        return float(self.units.draw_boundary(chooser) / 10**self.decimals)

    def contains(self, value: Any) -> bool:
        if type(value) is not float or not math.isfinite(value):
            return False
        return self.units.contains(_units(value, self.decimals))

    def describe(self, language: str) -> str:
        low, high = (end / 10**self.decimals for end in (self.units.low, self.units.high))
        return say("inference.float", language, low=low, high=high, count=self.decimals)

    def strategy(self) -> str:
        return f"{self.units.strategy()}.map(lambda units: units / {10**self.decimals})"

    def edges(self, target: str) -> Iterator[InputRule]:
        if not self.units.contains(0):
            yield InputRule(target, "be zero")
        if self.units.low >= 0:
            yield InputRule(target, "be negative")

    def widened(self, rule: InputRule) -> Domain | None:
        if rule.edge == "from":
            ends = [_units(end, self.decimals) for end in values_of(rule)]
            rule = replace(rule, values=repr(ends))
        units = self.units.widened(rule)
        return units and replace(self, units=units)


def infer_integers(examples: Sequence[int], landmarks: Landmarks) -> Domain:
    seen = sorted(set(examples))
    if len(seen) == 1 and len(examples) >= FEW:
        return Choice(tuple(seen))
    boundaries = [math.floor(number) for number in landmarks.boundaries]
    low, high = seen[0], seen[-1]
    is_filler = high < 10 and list(examples) == list(range(1, high + 1))  # as in [1, 2, 3, 4]
    if is_filler or (len(seen) < FEW and len(examples) < 2 * FEW):
        low, high = _stretched(low, high, landmarks)
    elif landmarks.counts and 2 * len(seen) > high - low and high not in _NATURAL_ENDS:
        high += _BEYOND  # the examples only count up, and stop somewhere
    low, high = _reaching(low, high, boundaries)
    step = 1
    if len(seen) >= FEW - 1:
        step = _step(seen)
    constants = [int(number) for number in landmarks.numbers if number == int(number)]
    notable = tuple(dict.fromkeys([*seen[:40], *(n for n in constants if 1 < abs(n) <= high)]))
    low += (seen[0] - low) % step
    nonzero = 0 not in seen and (low > 0 or 0 not in boundaries)
    return Integers(low, high, step, notable, tuple(boundaries), nonzero)


def infer_floats(examples: Sequence[float], landmarks: Landmarks) -> Domain:
    seen = sorted(set(examples))
    if not all(abs(value) < 1e15 for value in seen) or (len(seen) == 1 and len(examples) >= FEW):
        return Choice(tuple(dict.fromkeys(examples)))
    exponents = [int(Decimal(repr(float(value))).as_tuple().exponent) for value in seen]
    decimals = max(1, min(-min(exponents), _MAX_DECIMALS))
    units = [_units(value, decimals) for value in seen]
    low, high = units[0], units[-1]
    if len(seen) < FEW:
        low, high = low - abs(low) // 2, high + abs(high) // 4
        if seen[-1] <= 1:  # a chance or a share
            high = min(high, 10**decimals)
    constants = [_units(number, decimals) for number in landmarks.numbers]
    boundaries = [_units(number, decimals) for number in landmarks.boundaries]
    if seen[-1] > 1:
        low, high = _reaching(low, high, boundaries)
    sides = [units + side for units in boundaries for side in (0, -1, 1)]
    notable = (*units[:40], *(each for each in constants if low <= each <= high))
    whole = Integers(low, high, 1, notable, tuple(sides), nonzero=0 not in units)
    return Floats(whole, decimals)


def _units(value: float, decimals: int) -> int:
    return round(value * 10.0**decimals)


def _stretched(low: int, high: int, landmarks: Landmarks) -> tuple[int, int]:
    """Keeps the sign, and the digits of a large number: it may be a year or a postcode."""
    if low > 100:
        digits = len(str(low))
        return max(10 ** (digits - 1), low - low // 5), _below_a_ceiling(high, landmarks)
    if low > 0:
        return min(low, 2), _below_a_ceiling(high, landmarks)
    if high < 0:
        return low, max(high, -2)
    return low, _below_a_ceiling(high, landmarks)


def _below_a_ceiling(high: int, landmarks: Landmarks) -> int:
    """A constant above the examples, as in `% 24`, may be where valid input ends."""
    wanted = max(_SMALL, high)
    if high > 100:
        wanted = min(high + high // 5, 10 ** len(str(high)) - 1)
    ceilings = [int(number) - 1 for number in landmarks.numbers if number >= max(high, 5)]
    ceilings += [_CEILINGS[word] for word in landmarks.name.lower().split("_") if word in _CEILINGS]
    if any(boundary > 4 for boundary in landmarks.boundaries):
        ceilings.append(high)  # the branches say how far it goes
    return max(high, min([wanted, *ceilings]))


def _reaching(low: int, high: int, boundaries: list[int]) -> tuple[int, int]:
    """Out to each branch of the reference, but never to a sign that no example has."""
    if low > 0:
        boundaries = [number for number in boundaries if number > 0]
    elif low == 0:
        boundaries = [number for number in boundaries if number >= 0]
    return min([low, *boundaries]), max([high, *boundaries])


def _step(seen: list[int]) -> int:
    common = math.gcd(*(value - seen[0] for value in seen))
    round_steps = [step for step in (1000, 100, 10, 5, 3) if math.gcd(*seen) % step == 0]
    if round_steps and (len(seen) >= FEW or round_steps[0] > 3):
        return round_steps[0]
    return 2 if common % 2 == 0 else 1
