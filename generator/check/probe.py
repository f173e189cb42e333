"""What the rules share: the host, a verse that it has, and ways to say what went wrong."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import httpx

from generator.fetch.mounts import DISCOVERY
from generator.fetch.remote import Remote

YEAR, SHORT = "public, max-age=31536000, immutable", "public, max-age=300"


class Failed(Exception):
    pass


class Skipped(Exception):
    """The site has nothing that the rule is about."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)


def header(response: httpx.Response, name: str, wanted: str) -> None:
    found = response.headers.get(name, "")
    same = found.replace(" ", "") == wanted.replace(" ", "") or (
        name == "Content-Type" and found.split(";")[0] == wanted
    )
    need(same, f"{response.url.path} has {name}: {found or '(none)'}, not {wanted}")


class Rules(NamedTuple):
    """A rule is a function whose docstring states it. It raises Failed or Skipped."""

    static: Sequence[Callable[["Probe"], None]] = ()
    with_resolver: Sequence[Callable[["Probe"], None]] = ()


class Probe:
    def __init__(self, remote: Remote, *, static: bool, plain: bool = False) -> None:
        self.remote, self.static, self.plain = remote, static or plain, plain
        self._answers: dict[str, httpx.Response] = {}

    def get(self, path: str, status: int = 200) -> httpx.Response:
        response = self._answers[path] = self._answers.get(path) or self.remote.request(path)
        need(response.status_code == status, f"/{path[:80]} answered {response.status_code}, not {status}")
        return response

    def json(self, path: str) -> Any:
        try:
            return self.get(path).json()
        except ValueError:
            raise Failed(f"/{path} is not JSON") from None

    def short_lived_json(self, path: str) -> httpx.Response:
        """The response, which must be JSON that lasts 300 seconds."""
        response = self.get(path)
        header(response, "Content-Type", "application/json")
        header(response, "Cache-Control", SHORT)
        return response

    def same(self, path: str, canonical: str) -> None:
        need(self.get(path).content == self.get(canonical).content, f"/{path} is not the same as /{canonical}")

    def problem(self, path: str, status: int, title: str, method: str = "GET", **keys: object) -> None:
        response = self.remote.request(path, method)
        need(response.status_code == status, f"/{path[:80]} answered {response.status_code}, not {status}")
        header(response, "Content-Type", "application/problem+json")
        header(response, "Access-Control-Allow-Origin", "*")
        need("immutable" not in response.headers.get("Cache-Control", ""), f"the error at /{path[:80]} is immutable")
        document = response.json()
        for key, value in {"title": title, "status": status, **keys}.items():
            need(document.get(key) == value, f"/{path[:80]} has {key} {document.get(key)!r}, not {value!r}")
        need(document["type"].endswith(f"/agents/protocol#{title}") and document["detail"], "type or detail is wrong")

    @cached_property
    def corpus(self) -> Any:
        return self.json(DISCOVERY)["corpus"]

    @cached_property
    def sources(self) -> Any:
        return self.json("api/v1/sources")["sources"]

    @cached_property
    def editions(self) -> list[Any]:
        """The sources that have text."""
        return [source for source in self.sources if "merkleRoot" in source]

    @cached_property
    def books(self) -> dict[str, Any]:
        return {book["id"]: book for book in self.json("api/v1/books.json")["books"]}

    @cached_property
    def chapter(self) -> Any:
        book = self.json(f"api/v1/books/{'jn' if 'jn' in self.books else next(iter(self.books))}")
        return self.json(f"api/v1/chapters/{book['chapters'][:3][-1]['ref']}")

    @cached_property
    def verse(self) -> Any:
        return self.chapter["verses"][:16][-1]

    @property
    def has_verses(self) -> bool:
        """A compact site has them only through its resolver."""
        return not self.static or self.corpus.get("layout") != "compact"

    def need_verses(self) -> None:
        if not self.has_verses:
            raise Skipped("a compact site needs a resolver for this")

    @property
    def pinned(self) -> bool:
        return bool(self.corpus.get("status") != "draft")

    @property
    def site_layers(self) -> Any:
        return self.json("tables/site.json")["siteLayers"]
