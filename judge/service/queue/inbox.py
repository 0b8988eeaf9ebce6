"""How other threads have the dispatcher's thread do something."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")


class Inbox(SimpleQueue[Callable[[], None]]):
    def when_done(self, future: Future[T], then: Callable[[Future[T]], None]) -> None:
        future.add_done_callback(lambda done: self.put(partial(then, done)))
