"""The Bridge Federation of India, and the rules that its two plans have in common."""

from pathlib import Path

from msgspec.structs import replace

from rulesets.book import Book, Reading
from rulesets.datafiles import load
from rulesets.federation import Federation

FEDERATION = load(Path(__file__).with_name("federation.yaml"), Federation)
_SHARED_READINGS = load(Path(__file__).with_name("readings.yaml"), dict[str, Reading])


def load_book(path: Path) -> Book:
    book = load(path, Book)
    return replace(book, readings=book.readings | _SHARED_READINGS)
