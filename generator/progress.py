"""What a long command says on stderr while it works."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import click

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    verbose: bool = False

    def say(self, message: str) -> None:
        click.echo(message, err=True)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        if self.verbose:
            self.say(f"{name:<10}{time.perf_counter() - start:6.2f} s")

    def count(self, items: Iterable[T], total: int | None, label: str) -> Iterator[T]:
        """Pass the items through, with a bar when stderr is a terminal."""
        with click.progressbar(items, total, label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            yield from bar
