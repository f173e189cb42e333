"""The rule for a random verse."""

from generator.check.probe import Probe, Rules, header, need
from generator.features.random import ADDRESS


def random(probe: Probe) -> None:
    """A random verse is of the book that was asked for, has the bytes of its own address, and is never cached"""
    book = probe.verse["book"]["id"]
    path = f"{ADDRESS}?book={book}"
    header(probe.get(path), "Cache-Control", "no-store")
    ref = probe.json(path)["ref"]
    need(ref.startswith(f"{book}."), f"{ref} is not in {book}")
    probe.same(path, f"api/v1/verses/{ref}")


def rules() -> Rules:
    return Rules(with_resolver=[random])
