"""A queue with several orders, taken by turns, so that a false trail in one does not starve the other."""

from heapq import heappop, heappush
from itertools import count, cycle
from typing import Generic, TypeVar

T = TypeVar("T")


class Agenda(Generic[T]):
    def __init__(self) -> None:
        self._greedy, self._cautious, self._reckless = (list[tuple[float, int]]() for _ in range(3))
        self._turns = cycle((self._greedy, self._greedy, self._cautious))
        self._numbers, self._items = count(), dict[int, T]()

    def __bool__(self) -> bool:
        return bool(self._items)

    def push(self, item: T, *, greedy: float, cautious: float, reckless: float) -> None:
        """The lesser comes sooner, in each order."""
        self._items[number := next(self._numbers)] = item
        heappush(self._greedy, (greedy, number))
        heappush(self._cautious, (cautious, number))
        heappush(self._reckless, (reckless, number))

    def pop(self, *, desperate: bool) -> T:
        """While it is `desperate`, the reckless order takes the cautious one's turns."""
        if (queue := next(self._turns)) is self._cautious and desperate:
            queue = self._reckless
        while (number := heappop(queue)[1]) not in self._items:
            pass
        return self._items.pop(number)
