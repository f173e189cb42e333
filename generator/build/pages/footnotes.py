"""A chapter's notes and cross references as HTML. Each is a popover, which a browser opens with no script."""

import re
from html import escape
from string import ascii_lowercase

from generator.build.pages.catalogues import N_, Catalogue
from generator.model.edition import Edition
from generator.model.markup import Mark
from generator.protocol import addresses

_TARGET = r"(\w+)\.([0-9]+)(?:\.([0-9]+))?(?:-[0-9.]+)?"
_CALLER = N_("Note %(letter)s")


class Footnotes:
    """Gathers the notes of one chapter, in the order in which the text calls them."""

    def __init__(self, edition: Edition, home: str, ui: Catalogue) -> None:
        self._edition, self._home, self._ui = edition, home, ui
        self._notes: list[Mark] = []

    def call(self, note: Mark) -> str:
        """What stands in the verse. It holds no text, so nothing is hashed or copied: the stylesheet letters it."""
        self._notes.append(note)
        n = len(self._notes)
        label = escape(self._ui.gettext(_CALLER) % {"letter": _letter(n)})
        language = escape(self._ui.language)
        button = f'<button type="button" popovertarget="note-{n}" lang="{language}" aria-label="{label}"></button>'
        return f'<span class="caller">{button}</span>'

    def html(self) -> str:
        notes = "".join(self._note(n, note) for n, note in enumerate(self._notes, 1))
        return f'<div class="footnotes">\n{notes}</div>\n' if notes else ""

    def parallel_html(self, note: Mark) -> str:
        """The line under a heading. Its own words are the links, if it has one phrase for each target."""
        phrases, targets = note.text.split("; "), note.targets.split()
        if len(phrases) != len(targets):
            return f'<p class="parallel">{escape(note.text)}{self._links(note)}</p>\n'
        linked = [self._link(target, phrase) or escape(phrase) for target, phrase in zip(targets, phrases, strict=True)]
        return f'<p class="parallel">{"; ".join(linked)}</p>\n'

    def _links(self, note: Mark) -> str:
        return "".join(f" {link}" for link in map(self._link, note.targets.split()) if link)

    def _note(self, n: int, note: Mark) -> str:
        place = f"<b><sup>{_letter(n)}</sup>{note.verse or ''}</b>"
        anchor = f"<i>{escape(note.anchor)}</i> " if note.anchor else ""
        links = self._links(note)
        words = f'{place} {anchor}<span dir="auto">{escape(note.text)}</span>{links}'
        return f'<div class="footnote" id="note-{n}" role="note" popover>{words}</div>\n'

    def _link(self, target: str, words: str = "") -> str:
        """Nothing for a chapter that the edition lacks. The note's own text still names it."""
        found = re.fullmatch(_TARGET, target)
        if not found or not (chapter := self._edition.by_ref.get(f"{found[1]}.{found[2]}")):
            return ""
        page = addresses.chapter_page(chapter.book.id, chapter.n) + (addresses.anchor(found[3]) if found[3] else "")
        numbers = target.partition(".")[2].replace(".", ":").replace("-", "–")
        name = self._edition.metadata.book_name(chapter.book)
        words = words or f"{name} {numbers}"
        return f'<a href="{escape(self._home + page)}" dir="auto">{escape(words)}</a>'


def _letter(n: int) -> str:
    """After z comes a again, as in the stylesheet's counter."""
    return ascii_lowercase[(n - 1) % len(ascii_lowercase)]
