"""A made-up solution with one of everything that a test may use."""

import enum
import logging
import os
import random
import sys
import warnings
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

RATE = 2
STOCK = {"tea": 3}
Point = namedtuple("Point", "x y")


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class SoldOut(LookupError):
    def __init__(self, item):
        super().__init__(f"{item} is sold out")
        self.item = item


@dataclass(frozen=True, order=True)
class Money:
    cents: int

    def __add__(self, other):
        return Money(self.cents + other.cents)


class Stack(list):
    def top(self):
        return self[-1]


class Shape(ABC):
    def __init__(self, name):
        self.name = name

    @abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.name}: {self.area()}"


class Cart:
    made = 0

    def __init__(self, items=None):
        self.items = [] if items is None else items
        Cart.made += 1

    def add(self, item):
        if not STOCK.get(item):
            raise SoldOut(item)
        self.items.append(item)
        return self

    @property
    def price(self):
        return total(len(item) for item in self.items)

    def __len__(self):
        return len(self.items)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.items.clear()


def total(numbers, extra=0):
    """Returns the sum, times the rate."""
    return sum(numbers) * RATE + extra


def same(value):
    return value


def sort_in_place(items):
    items.sort()
    return items


def evens():
    number = 0
    while True:
        number += (yield number) or 2


def apply(function, *values):
    return [function(each) for each in values]


def twice(function):
    return lambda value: function(function(value))


def greet():
    print("Hello,", input("Name? "))
    print("done", file=sys.stderr)


def roll():
    return random.randint(1, 6)


def first_line(path):
    with open(path) as file:
        return file.readline().strip()


def save(path, text):
    with open(path, "w") as file:
        file.write(text)


def setting():
    return os.environ.get("SHOP"), sys.argv[1:]


def old():
    warnings.warn("old", DeprecationWarning, stacklevel=2)
    logging.getLogger("shop").info("called %s", "old")


def parse(text):
    try:
        return int(text)
    except ValueError as error:
        raise SoldOut(text) from error


def summary(words):
    groups = defaultdict(list)
    for word in words:
        groups[len(word)].append(word)
    return Counter(words), groups, groups.keys(), date(2025, 1, 2), Decimal("1.10")


def leave():
    sys.exit(3)


def scale(table):
    table *= 2
    return table.sum()


def with_total(frame):
    frame["total"] = frame["count"] * 2
    return frame.groupby("item")["total"].sum()


if __name__ == "__main__":
    print("as a script", sys.stdin.read())
