import pytest

from recipes import Book, load_book


@pytest.fixture(scope="session")
def book() -> Book:
    return load_book("1.21.4")
