"""Reads the scripture out of a page: the text of each element that has a data-ref."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html: bytes) -> None:
        super().__init__()
        self.rows: list[tuple[str, str]] = []
        self.anchors: set[str] = set()
        self._open: tuple[str, str] | None = None
        self._depth = 0
        self._text: list[str] = []
        self.feed(html.decode(errors="replace"))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        if anchor := values.get("id"):
            self.anchors.add(anchor)
        if self._open:
            self._depth += tag == self._open[0]
        elif label := values.get("data-ref"):
            self._open, self._depth, self._text = (tag, label), 1, []

    def handle_data(self, data: str) -> None:
        if self._open:
            self._text.append(data)

    def handle_endtag(self, tag: str) -> None:
        if self._open and tag == self._open[0]:
            self._depth -= 1
            if not self._depth:
                self.rows.append((self._open[1], "".join(self._text)))
                self._open = None
