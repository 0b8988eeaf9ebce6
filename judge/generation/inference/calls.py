"""Functions and classes: the calls that the examples make, with other arguments and order."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.domains import Signature, infer_signature
from judge.generation.inference.domains.containers import COLLECTIONS, walk
from judge.generation.inference.moves import Definitions, Move, Thread, threads_of
from judge.generation.inference.subject import Material, Subject, drawing_source
from judge.model.scenarios import Scenario

EARLIER = "earlier"
"""In a relation: the numbers and texts that the calls before this one were given."""
_MAX_MOVES = 10
_MAX_EXAMPLES = 200


class Calls(Subject, frozen=True):
    threads: tuple[Thread, ...]
    keys: tuple[tuple[str, ...], ...]
    """For each signature, the `Move.key` that draws from it."""
    is_class: bool
    needs: dict[tuple[str, ...], frozenset[tuple[str, ...]]]
    """By callees: the changes that every example makes before it calls those."""

    def draft(self, chooser: Chooser) -> Scenario:
        thread = chooser.pick(self.threads)
        steps, history = list(thread.prelude), _History()
        moves: Iterator[Move] = iter(thread.moves[: 2 * _MAX_MOVES])
        if self.is_class and len(thread.moves) > 1 and not chooser.one_in(4):
            moves = self._in_any_order(thread, history, chooser)
        for move in moves:
            values = {}
            if move.holes:
                try:
                    values = self._signature(move).draw(chooser, history.given)
                except NoFitError:
                    if not history.moves:
                        raise
                    break
            steps += move.filled(values)
            history.add(move, values)
        return Scenario(tuple(steps), setup=thread.example.scenario.setup)

    def _signature(self, move: Move) -> Signature:
        return self.signatures[self.keys.index(move.key)]

    def _in_any_order(self, own: Thread, history: "_History", chooser: Chooser) -> Iterator[Move]:
        """The move that makes the object, and then any that its variables allow."""
        first = own.moves[0]
        yield first
        alike = [
            thread
            for thread in self.threads
            if (thread.moves[0].assigns, thread.prelude) == (first.assigns, own.prelude)
        ]
        variables = {name for thread in alike for move in thread.moves for name in move.assigns}
        options = list({m.templates: m for thread in alike for m in thread.moves[1:]}.values())
        for _ in range(_MAX_MOVES):
            assigned = {name for move in history.moves for name in move.assigns}
            done = {move.callees for move in history.moves}
            ready = [
                move
                for move in options
                if move.uses & variables <= assigned and self.needs[move.callees] <= done
            ]
            if not ready:
                return
            yield (move := chooser.pick(ready))
            if not move.only_acts and chooser.below(5) == 0:
                return

    def property_body(self) -> list[str]:
        """The first example's calls."""
        thread = self.threads[0]
        lines = [f"scenario.do(scenario[{step.code!r}])" for step in thread.prelude]
        for move in thread.moves:
            if move.holes:
                lines += drawing_source(self._signature(move))
            marked = move.code({name: f"\0{name}\1" for name in move.holes})
            for code in marked:
                text = repr(code).replace("{", "{{").replace("}", "}}")
                text = text.replace(r"\x00", "{").replace(r"\x01", "!r}")
                is_expression = isinstance(ast.parse(_unmarked(code)).body[-1], ast.Expr)
                lines.append(f"scenario.{'expect' if is_expression else 'do'}(scenario[f{text}])")
        return lines


def _unmarked(code: str) -> str:
    return code.replace("\0", "").replace("\1", "")


class _History:
    """What a call's arguments may depend on: those of the first call, and any earlier value."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.given: dict[str, Any] = {}

    def add(self, move: Move, values: dict[str, Any]) -> None:
        if not self.moves and move.callees:
            self.given = {f"{move.callees[0]}.{name}": value for name, value in values.items()}
        self.moves.append(move)
        self.given[EARLIER] = [*self.given.get(EARLIER, ()), *_scalars(list(values.values()))]


def _scalars(value: Any) -> list[Any]:
    return [part for part in walk(value) if not isinstance(part, COLLECTIONS)]


def call_subjects(material: Material) -> list[Subject]:
    """One for each function or class with which a thread starts."""
    definitions = Definitions(material.reference)
    files = {name for name, _ in material.settings.workdir}
    by_name: dict[str, list[Thread]] = {}
    for example in material.examples:
        for thread in threads_of(example, definitions):
            values = [hole.value for move in thread.moves for hole in move.holes.values()]
            if files.isdisjoint(_scalars(values)):  # else the other arguments are about that file
                name = next(move.callees[0] for move in thread.moves if move.callees)
                by_name.setdefault(name, []).append(thread)
    subjects: list[Subject] = []
    for name, threads in by_name.items():
        with suppress(RecursionError):
            subjects.append(_subject(name, threads[:_MAX_EXAMPLES], material, definitions))
    return subjects


def _subject(name: str, threads: list[Thread], material: Material, known: Definitions) -> Calls:
    moves: dict[tuple[str, ...], Move] = {}
    examples: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    needs: dict[tuple[str, ...], frozenset[tuple[str, ...]]] = {}
    for thread in threads:
        history = _History()
        for move in thread.moves:
            values = {key: hole.value for key, hole in move.holes.items()}
            if values:
                moves.setdefault(move.key, move)
                examples.setdefault(move.key, []).append(history.given | values)
            before = frozenset(each.callees for each in history.moves if each.only_acts)
            needs[move.callees] = needs.get(move.callees, before) & before
            history.add(move, values)
    signatures = tuple(_signature(move, examples[key], material) for key, move in moves.items())
    # One of each shape is enough, and keeps a rare shape from being drawn rarely.
    shapes = {tuple(move.templates for move in thread.moves): thread for thread in threads}
    written = tuple(thread.example for thread in threads)
    is_class = name in known.classes
    return Calls(name, written, signatures, tuple(shapes.values()), tuple(moves), is_class, needs)


def _signature(move: Move, examples: list[dict[str, Any]], material: Material) -> Signature:
    landmarks = {}
    for name, hole in move.holes.items():
        hint = ast.unparse(hole.parameter.annotation) if hole.parameter.annotation else ""
        landmarks[name] = material.landmarks.about(hole.parameter.arg, hole.function, hint)
    return infer_signature(move.callees[-1], examples, landmarks)
