"""The names that people give the books."""

from generator.scripture.canon import Book


def of(book: Book) -> list[str]:
    return sorted({book.name.lower(), book.osis.lower()})
