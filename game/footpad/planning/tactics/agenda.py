"""A queue with two orders, taken by turns, so that a false trail in one does not starve the other."""

from heapq import heappop, heappush
from itertools import count, cycle
from typing import Generic, TypeVar

T = TypeVar("T")


class Agenda(Generic[T]):
    def __init__(self) -> None:
        self._greedy, self._cautious = list[tuple[float, int]](), list[tuple[float, int]]()
        self._turns = cycle((self._greedy, self._greedy, self._cautious))
        self._numbers, self._items = count(), dict[int, T]()

    def __bool__(self) -> bool:
        return bool(self._items)

    def push(self, item: T, *, greedy: float, cautious: float) -> None:
        """The lesser comes sooner, in each order."""
        self._items[number := next(self._numbers)] = item
        heappush(self._greedy, (greedy, number))
        heappush(self._cautious, (cautious, number))

    def pop(self) -> T:
        queue = next(self._turns)
        while (number := heappop(queue)[1]) not in self._items:
            pass
        return self._items.pop(number)
