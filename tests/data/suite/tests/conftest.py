import pytest
from shop import Cart


@pytest.fixture
def cart():
    return Cart(["tea"])


@pytest.fixture(scope="module")
def shared_cart():
    return Cart()
