"""A chapter's text as HTML. This is not a template, so that a site's own design cannot misquote or drop a verse.

The text of each element with a data-ref is exactly what is hashed, which `harness verify` and the browser rely on.
"""

from markupsafe import Markup

from generator.scripture.edition import Chapter

PILCROW = "¶"


def chapter_html(chapter: Chapter) -> Markup:
    ref, bridges = chapter.ref, chapter.bridges
    # No text holds a line feed, so a whole chapter can be escaped at once.
    texts = _escape("\n".join(chapter.verses.values())).split("\n")
    headings: dict[int, str] = {}
    for n, text in chapter.headings:
        headings[n] = headings.get(n, "") + f'<h2 data-ref="{ref}.{n}.heading">{_escape(text)}</h2>\n'
    parts = [f'<p class="title" data-ref="{ref}.title">{_escape(chapter.title)}</p>\n'] if chapter.title else []
    closing = ""
    # With no mark to say where paragraphs start, each verse is set on its own line.
    opening = "<p>" if any(text[0] == PILCROW for text in texts) else '<p class="lines">'
    for n, text in zip(chapter.verses, texts, strict=True):
        if text[0] == PILCROW or n in headings or not closing:
            parts.append(f"{closing}{headings.get(n, '')}{opening}")
            closing = "</p>\n"
            words = text.lstrip(f"{PILCROW} ")
            if words != text:
                text = f'<span class="pilcrow">{text[: len(text) - len(words)]}</span>{words}'
        label, spans = str(n), ""
        if n in bridges:
            label = f"{n}–{bridges[n]}"
            spans = "".join(f'<span id="v{other}"></span>' for other in range(n + 1, bridges[n] + 1))
        parts.append(
            f'<span class="verse" id="v{n}">{spans}<a href="#v{n}">{label}</a>'
            f'<span data-ref="{ref}.{n}">{text}</span>\n</span>'
        )
    return Markup("".join(parts) + closing)


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
