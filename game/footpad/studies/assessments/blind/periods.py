"""Means over a common period that is too long to walk through."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import gcd, lcm, prod
from typing import TypeVar

from footpad.studies.assessments.blind.traces import NotSeparable

H = TypeVar("H", bound=Hashable)

_LONGEST = 400_000


def shortest_repeat(table: Sequence[H]) -> Sequence[H]:
    for prime in _primes(len(table)):
        while len(table) % prime == 0 and table[: -(part := len(table) // prime)] == table[part:]:
            table = table[:part]
    return table


def mean_of_product(tables: Sequence[Sequence[Fraction]]) -> Fraction:
    """The mean over all moments of the product of tables that repeat.

    By the Chinese remainder theorem, a moment's remainders by powers of different primes are independent.
    So each prime is averaged out in turn, among just the tables whose length it divides.
    """
    scales = [lcm(*(value.denominator for value in table)) for table in tables]
    counts = [[int(value * scale) for value in table] for table, scale in zip(tables, scales, strict=True)]
    whole = prod(scales)
    for prime in sorted({prime for table in tables for prime in _primes(len(table))}, reverse=True):
        bucket = [table for table in counts if len(table) % prime == 0]
        counts = [table for table in counts if len(table) % prime]
        if (length := lcm(*map(len, bucket))) > _LONGEST:
            raise NotSeparable
        product = [prod(row) for row in zip(*(each * (length // len(each)) for each in bucket), strict=True)]
        power = gcd(length, prime ** length.bit_length())
        counts.append([sum(product[start :: length // power]) for start in range(length // power)])
        whole *= power
    return Fraction(prod(table[0] for table in counts), whole)


def _primes(number: int) -> list[int]:
    primes, divisor = [], 2
    while number > 1:
        if number % divisor == 0:
            primes.append(divisor)
        while number % divisor == 0:
            number //= divisor
        divisor += 1
    return primes
