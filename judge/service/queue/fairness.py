"""Keeping one sender from crowding out the others: a rate limit, and a fair queue.

First come, first served would let one student with fifty endless loops hold up the class. So the
queue counts the worker time that each sender has used, and serves whoever has used the least.

Senders form a tree, because a visitor can get a new cookie for free but not a new address: time
is shared between addresses first, and then between the browsers at one address.

A sender who was idle starts level with the one served last. Otherwise a quiet hour would earn an
hour in which nobody else is served.
"""

import time
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct, field

T = TypeVar("T")

Lane = tuple[str, ...]
"""A path, such as an address and then a browser there. Time is shared evenly at each step."""

_ESTIMATED_SECONDS = 1.0
"""Seconds that a job is charged while it runs and its cost is not yet known."""
_MAX_BRANCHES = 5000
_MAX_BUCKETS = 50_000


class RateLimit:
    """A token bucket per sender. For one thread."""

    def __init__(
        self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: dict[object, tuple[float, float]] = {}
        """By sender, the tokens left and when that was. The longest unused comes first."""

    def spend(self, sender: object, cost: float = 1) -> float:
        """Zero when it is allowed; else the seconds until it will be."""
        now = self._clock()
        tokens, then = self._buckets.pop(sender, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        shortage = max(0.0, cost - tokens)
        if not shortage:
            tokens -= cost
        self._buckets[sender] = (tokens, now)
        if len(self._buckets) > _MAX_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        return shortage / self._per_second


class _Node(Struct, Generic[T]):
    spent: float = 0.0
    waiting: int = 0
    running: int = 0
    clock: float = 0.0
    """What the branch that was served last had spent. A newcomer starts there."""
    branches: dict[str, "_Node[T]"] = field(default_factory=dict)
    items: deque[T] = field(default_factory=deque)
    fast: bool = False
    """Whether its last job was fast."""
    from_back: bool = False

    @property
    def is_active(self) -> bool:
        return self.waiting > 0 or self.running > 0


class FairQueue(Generic[T]):
    """The lane that has used the least time goes next. Not for several threads at once."""

    def __init__(self) -> None:
        self._root: _Node[T] = _Node()

    def __len__(self) -> int:
        return self._root.waiting

    def put(self, lane: Lane, item: T) -> None:
        node = self._root
        node.waiting += 1
        for name in lane:
            if name not in node.branches and len(node.branches) >= _MAX_BRANCHES:
                node.branches = {key: old for key, old in node.branches.items() if old.is_active}
            branch = node.branches.setdefault(name, _Node())
            if not branch.waiting:  # time that was not used cannot be saved up
                branch.spent = max(branch.spent, node.clock)
            branch.waiting += 1
            node = branch
        node.items.append(item)

    def take(self, *, last_worker: bool = False) -> T | None:
        """The last free worker is kept from a lane that is busy and not known to be fast."""
        return self._take(self._root, "", last_worker)

    def _take(self, node: _Node[T], name: str, last_worker: bool) -> T | None:
        item: T | None
        if node.items and not (last_worker and node.running and not node.fast):
            # A lane without a name is shared by senders that cannot be told apart. While it is
            # slow, it is served from both ends, so that a newcomer need not wait out a flood.
            node.from_back = not (name or node.fast or node.from_back)
            item = node.items.pop() if node.from_back else node.items.popleft()
        else:
            item = self._take_from_branches(node, last_worker)
        if item is not None:
            node.waiting -= 1
            node.running += 1
        return item

    def _take_from_branches(self, node: _Node[T], last_worker: bool) -> T | None:
        waiting = [pair for pair in node.branches.items() if pair[1].waiting]
        waiting.sort(key=lambda pair: pair[1].spent + pair[1].running * _ESTIMATED_SECONDS)
        for name, branch in waiting:
            item = self._take(branch, name, last_worker)
            if item is not None:
                node.clock = max(node.clock, branch.spent)
                return item
        return None

    def done(self, lane: Lane, seconds: float = 0.0, *, fast: bool | None = None) -> None:
        """Charges the lane. Call it once for every item that was taken."""
        node = self._root
        node.running -= 1
        for name in lane:
            node = node.branches[name]
            node.running -= 1
            node.spent += seconds
        if fast is not None:
            node.fast = fast
