import copy
import dataclasses
import enum
import importlib
import inspect
import io
import logging
import random
import runpy
import subprocess
import sys
import unittest
from collections import Counter
from contextlib import redirect_stdout
from datetime import date
from decimal import Decimal
from pathlib import Path
from unittest import mock

import pytest
import shop
from shop import *
from shop import Cart, Colour, Money, SoldOut, total


@pytest.mark.parametrize(("numbers", "due"), [([], 0), ([1, 2], 6), ((0.1, 0.2), 0.6)])
def test_values(numbers, due):
    assert total(numbers) == pytest.approx(due)


@pytest.mark.parametrize("colour", list(Colour))
def test_an_enum(colour):
    assert Colour[colour.name] is Colour(colour.value) is colour
    assert isinstance(colour, Colour) and issubclass(Colour, enum.Enum)


def test_library_values():
    counts, groups, keys, day, price = shop.summary(["a", "a", "bb"])
    assert counts == Counter(a=2, bb=1) and counts.most_common(1) == [("a", 2)]
    assert keys == {1, 2} and groups[9] == []
    assert (day, str(price)) == (date(2025, 1, 2), "1.10") and type(price) is Decimal


def test_exceptions():
    with pytest.raises(SoldOut, match="rum is sold out") as caught:
        Cart().add("rum")
    assert caught.value.item == "rum" and isinstance(caught.value, LookupError)
    with pytest.raises(SoldOut) as caught:
        parse("x")
    assert type(caught.value.__cause__) is ValueError
    with pytest.raises(FileNotFoundError, match="nowhere"):
        shop.first_line("nowhere")
    with pytest.raises(SystemExit) as caught:
        shop.leave()
    assert caught.value.code == 3
    with pytest.raises(dataclasses.FrozenInstanceError):
        Money(1).cents = 2


def test_objects(cart):
    assert cart.add("tea") is cart and len(cart) == 2 and cart.price == 12
    with cart as same:
        assert same is cart
    assert vars(cart) == {"items": []} and type(cart) is Cart and not cart
    assert copy.deepcopy(cart) is not cart


def test_operators():
    assert Money(1) + Money(2) == Money(3) != Money(4)
    assert sorted([Money(2), Money(1)]) == [Money(1), Money(2)]
    assert shop.same({Money(1): "a"})[Money(1)] == "a"
    assert eval(repr(Money(5))) == Money(5)
    assert dataclasses.is_dataclass(Money)


def test_subclasses_of_built_ins():
    point, stack = shop.Point(1, 2), shop.Stack([1])
    stack.append(2)
    assert point == (1, 2) and point.y == 2 and isinstance(point, tuple)
    assert stack == [1, 2] and stack.top() == 2


def test_a_subclass_in_the_test():
    class Square(shop.Shape):
        def __init__(self, side):
            super().__init__("square")
            self.side = side

        def area(self):
            return self.side**2

    assert Square(3).describe() == "square: 9" and isinstance(Square(1), shop.Shape)
    with pytest.raises(TypeError):
        shop.Shape("any")


def test_changed_arguments():
    items = [[2], [1]]
    inner = items[0]
    assert shop.sort_in_place(items) is items
    assert items == [[1], [2]] and items[1] is inner


def test_a_list_stays_shared(cart):
    cart.items.append("rum")
    assert len(cart) == 2
    items = []
    other = Cart(items)
    other.add("tea")
    items.append("rum")
    assert items == ["tea", "rum"] and len(other) == 2


def test_state_is_kept_first(shared_cart):
    shared_cart.add("tea")


def test_state_is_kept_second(shared_cart):
    assert len(shared_cart) == 1 and Cart.made > 1


def test_a_generator():
    numbers = shop.evens()
    assert inspect.isgenerator(numbers) and inspect.isgeneratorfunction(shop.evens)
    assert [next(numbers), next(numbers), numbers.send(10)] == [0, 2, 12]
    assert total(n for n in range(3)) == 6


def test_callbacks():
    seen = []
    assert shop.apply(lambda n: seen.append(n) or total([n]), 1, 2) == [2, 4] and seen == [1, 2]
    assert shop.twice(abs)(-1) == 1 and shop.apply(str.upper, "a") == ["A"]
    with pytest.raises(ZeroDivisionError):
        shop.apply(lambda n: 1 / n, 0)


def test_a_mock_as_an_argument():
    function = mock.Mock(return_value=7)
    assert shop.apply(function, Money(1)) == [7]
    function.assert_called_once_with(Money(1))


def test_output_and_input(capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    shop.greet()
    assert capsys.readouterr() == ("Hello, Ada\n", "done\n")


def test_streams(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("Ben\n"))
    with redirect_stdout(io.StringIO()) as screen:
        shop.greet()
    assert screen.getvalue() == "Name? Hello, Ben\n"


@mock.patch("builtins.print")
@mock.patch("shop.input", side_effect=["Cy"])
def test_patched_built_ins(asked, printed):
    shop.greet()
    asked.assert_called_once_with("Name? ")
    assert printed.call_args_list[0] == mock.call("Hello,", "Cy")


@pytest.mark.parametrize("target", ["random.randint", "shop.random.randint"])
def test_a_patched_library(target):
    with mock.patch(target, return_value=9):
        assert shop.roll() == 9
    assert shop.roll() < 7


def test_a_seed():
    random.seed(4)
    assert [shop.roll() for _ in range(9)] == [random.Random(4).randint(1, 6), *_rolls()[1:]]


def _rolls():
    dice = random.Random(4)
    return [dice.randint(1, 6) for _ in range(9)]


def test_patched_names(monkeypatch, cart):
    monkeypatch.setattr(shop, "RATE", 10)
    monkeypatch.setitem(shop.STOCK, "rum", 1)
    assert cart.add("rum").price == 60
    with mock.patch.object(Cart, "add", return_value=1), mock.patch("shop.total", return_value=5):
        assert (cart.add("x"), cart.price) == (1, 5)


def test_patches_are_undone(cart):
    assert shop.STOCK == {"tea": 3} and cart.add("tea").price == 12


def test_settings(monkeypatch):
    monkeypatch.setenv("SHOP", "open")
    monkeypatch.setattr(sys, "argv", ["shop.py", "-v"])
    assert shop.setting() == ("open", ["-v"])


def test_files(tmp_path, monkeypatch):
    (tmp_path / "in.txt").write_text("mine\n")
    assert shop.first_line(tmp_path / "in.txt") == "mine"
    assert shop.first_line(Path(__file__).with_name("data.txt")) == "from the tests"
    assert shop.first_line("data.txt") == Path("data.txt").read_text().strip()
    assert shop.first_line("note.txt") == "provided"
    monkeypatch.chdir(tmp_path)
    shop.save("out.txt", "theirs")
    assert (tmp_path / "out.txt").read_text() == "theirs"


def test_a_patched_file():
    with mock.patch("builtins.open", mock.mock_open(read_data="a\nb")):
        assert shop.first_line("any") == "a"


def test_warnings_and_records(caplog):
    caplog.set_level(logging.INFO)
    with pytest.warns(DeprecationWarning, match="old"):
        shop.old()
    assert caplog.messages == ["called old"]


def test_looking_at_the_code():
    assert list(inspect.signature(total).parameters) == ["numbers", "extra"]
    assert total.__doc__.startswith("Returns") and total.__name__ == "total"
    assert "sum(" in inspect.getsource(total) and inspect.isclass(Cart)
    assert isinstance(Cart.price, property) and Cart.__str__ is object.__str__
    assert not hasattr(shop, "absent")


def test_as_a_script(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("here"))
    runpy.run_module("shop", run_name="__main__")
    assert capsys.readouterr().out == "as a script here\n"
    done = subprocess.run([sys.executable, shop.__file__], input="there", capture_output=True, text=True)
    assert done.stdout == "as a script there\n"


@pytest.mark.skip
def test_skipped():
    assert total([]) == 1


class Classic(unittest.TestCase):
    def setUp(self):
        self.cart = Cart()

    def test_equal(self):
        self.assertEqual(self.cart.items, [])
        self.assertIsInstance(self.cart, Cart)
        with self.assertRaisesRegex(SoldOut, "sold out"):
            self.cart.add("rum")

    def test_subtests(self):
        for number in range(3):
            with self.subTest(number=number):
                self.assertAlmostEqual(total([number]), 2 * number)


def test_reloading():
    shop.RATE = 5
    assert importlib.reload(shop).RATE == 2
