"""Gives each quotation the reference that belongs to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import regex

from generator.features.quote.manuscript import marks, mentions
from generator.features.quote.manuscript.mentions import Mention
from generator.features.quote.manuscript.prose import Prose

REACH = 160
"""How many characters from a quotation its reference may be."""
MAX_CONTEXT = 6

_SAYS = (
    r"(?:says|said|reads|states|declares|writes|wrote|tells us|told us|teaches|promises|reminds us|puts it|asks|warns"
    r"|adds|continues|sagt|heißt es|steht|dit|dice|diz)"
)
_SAYS_IN_CHINESE = r"(?:所?[說说]|寫道|写道|告訴我們|告诉我们)"
_SPEAKER = r"(?:Jesus|Christ|God|the Lord|the Bible|Scripture|Paul|Peter|John|James|David|Moses|it)"
_ANY_SPEAKER = r"\p{Lu}\p{L}+\.?(?: \p{L}+){0,3}"
_DASH = r"(?:[—–―~]+|--?)"
_PAUSE = r"(?: that| this)?\s?[,:—–]?\s*"
_NOT_A_COMMENT = r"(?<!\b(?:[Cc]omment\w*|[Rr]emarks?|[Nn]otes?|[Ss]ermons?|writes|wrote)\s(?:on|about)\s)"

# Each is what stands between a quotation and its reference, with what must be on the reference's other side.
_BRACKET_AFTER = (r"[\s.,;!?]*[(\[]", r"[.,]?[)\]]|(?<=[)\]])|[,;] ?\p{L}")
_DASH_AFTER = (rf"[\s.,]*{_DASH}\s*(?:{_ANY_SPEAKER}(?:, | \())?", r"[.,;)]| *[\n(]")
_BRACKET_AFTER_A_SPEAKER = (rf",?\s(?:{_SAYS}\s{_SPEAKER}|(?:{_SPEAKER}|he) {_SAYS})[.,]?\s[(\[]", _BRACKET_AFTER[1])
_SAYS_AFTER = (rf",?\s(?:{_SAYS}|{_SPEAKER} {_SAYS} in)\s", r"[.,;)]| *\n")
_BARE_AFTER = (r"\.?\s*", r"\.? *\n")
_CLEARLY_AFTER = (_BRACKET_AFTER, _BRACKET_AFTER_A_SPEAKER, _DASH_AFTER, _SAYS_AFTER)
_BEFORE = (
    (rf"\)?\s(?:\p{{L}}+ly\s|also\s)?{_SAYS}{_PAUSE}", ""),
    (rf",?\s(?:{_SPEAKER}\s{_SAYS}|we\sread){_PAUSE}", r"\b[Ii]n\s"),
    (rf",?\s(?:\p{{L}}+\s){{1,4}}(?:{_SAYS}|read|told|written|words)(?:\s\p{{L}}+){{0,3}}[:,]\s*", r"\b[Ii]n\s"),
    (_PAUSE, rf"(?:(?:{_SPEAKER} {_SAYS}|we read|is written) in|[Aa]ccording to|words of)\s"),
    (rf"{_SAYS_IN_CHINESE}{_PAUSE}", ""),
    (r"\s?[:—–-]?\s*", r"(?:\A|\n)"),
    (r"\)?\s?:\s*", _NOT_A_COMMENT),
)
_BEFORE_A_BLOCK = (r"(?:[^.!?\n]|\n(?!\n)){0,80}[.:]?\n\n", _NOT_A_COMMENT)
"""A block quote belongs to a verse that the sentence before it names, unless it ends with an author's name."""
_AUTHOR = regex.compile(rf"(?m)^\s*{_DASH} ?\p{{Lu}}")
_ENDS_IN_BRACKET = regex.compile(r"[)\]]\.?(?=\n\P{Ll})")
_HEADS_A_BLOCK = regex.compile(r':?\s*\n\s*|: |(?<=[:.]\d.{0,20}) (?=[\p{Lu}"“])')
_BEFORE_A_TAIL = (
    regex.compile(rf"\n\s*{_DASH} ?{_ANY_SPEAKER} \(\Z"),
    regex.compile(rf"(?r)\s*(?:[(\[\n]|{_DASH})\s*(?:(?<={_DASH} ?){_ANY_SPEAKER}, )?\Z"),
    regex.compile(r"(?<=[.!?]) \Z"),
)
"""What parts a quotation's words from the reference that ends it. The first that is found counts."""
_REMARK = r"[^()\[\]]{1,60}"
_AFTER_A_TAIL = regex.compile(rf"(?:[,;]\s{_REMARK})?[)\].\s]*(?:[(\[]{_REMARK}[)\]][.\s]*)?")
"""As in `(John 3:16, emphasis added)`."""
_INTERRUPTION = regex.compile(r"(?:(?<=,.)|,)(?!\s(?:and|but|or|while|yet)\s)(?:\s\p{L}+){2,4},\s")
"""As in `"I am the way," Jesus said, "the truth"`."""
_LINE_BREAKS = regex.compile(r"\n*")
_NAMING = regex.compile(
    r"(?<=\b(?:the|an?|called|titled|entitled|(?:word|phrase|term)(?: here)?(?: is)?)\s)", regex.IGNORECASE
)
_SMALL_WORD = r"(?:an?|the|of|and|or|in|on|at|to|by|for|as)"
_TITLE_CASE = regex.compile(rf"\W*\p{{Lu}}\p{{Ll}}+(?:\W+(?:\p{{Lu}}\p{{Ll}}+|{_SMALL_WORD}))*\W+\p{{Lu}}\p{{Ll}}+\W*")
_LABELLED = regex.compile(r"(?:Tip|Note|Hint|Warning|Caution|Important|Question|Homework|Exercise|Prayer): ")
"""As in `> Tip: read the whole chapter (John 3)`."""
_PARAPHRASE = regex.compile(r"(?i)[,;]\s(?:[\p{L}'’]+\s){0,2}(?:paraphras|adapted|own words)")
_PLAIN_PUNCTUATION = str.maketrans("（）【】《》：，；。！？－～،؛", "()[]  :,;.!?--,;")


@dataclass(frozen=True)
class Quotation:
    line: int
    text: str
    cited: Mention
    is_attributed: bool
    """The writer gives these as that passage's words. Otherwise they only stand near its reference."""
    context: tuple[Mention, ...] = ()
    """If `cited` names no book, the earlier references that it may go on from, the likeliest first."""


def find(prose: Prose, is_reference: Callable[[str], bool]) -> Iterator[Quotation]:
    """In the order of the file. A quotation within an attributed one is part of that."""
    by_paragraph = {paragraph: marks.quoted_spans(prose.text, paragraph) for paragraph in prose.paragraphs}
    marked = [span for spans in by_paragraph.values() for span in spans]
    finder = _Finder(prose, marked, is_reference)
    continued = marks.earlier_paragraphs(prose.text, by_paragraph)
    blocks = [span for paragraphs in prose.block_quotes for span in finder.block_spans(paragraphs)]
    done = 0
    for span in sorted(blocks + marked, key=lambda span: span.start):
        if span.start >= done and (quotation := finder.quotation(span)):
            done = span.stop if quotation.is_attributed else done
            if quotation.line in prose.ignored_lines:
                continue
            # The writer may only have forgotten a closing mark, so these words must show that they are scripture.
            if earlier := continued.get(span.start):
                words = " ".join(prose.text[earlier.start : earlier.stop].split())
                yield replace(quotation, line=prose.line(earlier.start), text=words, is_attributed=False)
            yield quotation


class _Finder:
    def __init__(self, prose: Prose, marked: list[range], is_reference: Callable[[str], bool]) -> None:
        self._prose, self._is_reference = prose, is_reference
        self._marked = {span.start: span for span in marked}
        self._block_starts = {paragraphs[0].start for paragraphs in prose.block_quotes if paragraphs}
        self._text = prose.text.translate(_PLAIN_PUNCTUATION)
        self._taken: set[int] = set()
        """Where each reference starts that an earlier quotation has."""
        self._known: dict[range, list[Mention]] = {}
        """The references of each paragraph that has been searched."""

    def block_spans(self, paragraphs: list[range]) -> Iterator[range]:
        """A block quote's passages. Each ends at a reference that closes a line, and none includes one."""
        if not paragraphs:
            return
        start = paragraphs[0].start
        for first in self._mentions(start, start + REACH)[:1]:
            if first.start == start and (gap := _HEADS_A_BLOCK.match(self._text, first.end)):
                start = gap.end()
        ends = [end for paragraph in paragraphs for end in self._possible_ends(paragraph)]
        for end in ends:
            body, cited = self._split_tail(range(start, end))
            if body and (cited or end == ends[-1]):
                # A remark such as `Note that "Jesus wept" (John 11:35)` is left to the marks within it.
                inner = marks.quoted_spans(self._text, body)
                ends_in_marks = any(self._text[span.stop : body.stop] in ("", ".") for span in inner)
                if not (cited and ends_in_marks and "\n" not in self._text[body.stop : cited.start]):
                    yield body
                start = _LINE_BREAKS.match(self._text, end).end()

    def _possible_ends(self, paragraph: range) -> list[int]:
        lines = _ENDS_IN_BRACKET.finditer(self._text, paragraph.start, paragraph.stop)
        return [*(line.end() for line in lines), paragraph.stop]

    def quotation(self, span: range) -> Quotation | None:
        text, (body, within) = self._text, self._split_tail(range(span.start, span.stop - 1), (_BRACKET_AFTER,))
        line = self._prose.line(span.start + len(regex.match(r"\s*", text, pos=span.start)[0]))
        words = " ".join(self._prose.text[span.start : body.stop if within else span.stop].split())
        if not regex.search(r"\p{L}", words):
            return None
        end, row = self._end_of_speech(span), self._row_with_a_reference(span)
        before, after = self._beside(range(span.start, end), row or range(len(text)))
        fills_a_cell = row and text[span.start - 1] == text[span.stop] == "\n"
        introducing = [each for each in before if self._introduces(each, span.start)]
        # A reference on a line of its own may head the next quotation, so one that heads this quotation wins.
        attributed = [
            *([within] if within else []),
            *(introducing if end > span.stop else ()),
            *(each for each in after if self._follows(end, each, _CLEARLY_AFTER)),
            *introducing,
            *(each for each in after if self._follows(end, each, (_BARE_AFTER,))),
            *(each for each in (*before, *after) if fills_a_cell),
            *(each for each in before if self._leads_to_a_block(each, span)),
        ]
        if attributed and attributed[0].lacks_book:
            bare, *named = attributed
            if not (attributed := [each for each in named if each.has_verse]):
                context = tuple(named) or self._context(span.start)
                return Quotation(line, words, bare, bool(named), context) if context else None
        near = [each for each in (*before, *after) if each.is_known]
        near.sort(key=lambda each: max(span.start - each.end, each.start - span.stop))
        if not (cited := next(iter(attributed + near), None)):
            return None
        if attributed:
            self._taken.add(cited.start)
        if not cited.translation:
            cited = replace(cited, translation=mentions.translation_at(text, span.stop)[0])
        return Quotation(line, words, cited, bool(attributed) and not self._may_be_the_writers(span, words, cited))

    def _row_with_a_reference(self, span: range) -> range | None:
        row = self._prose.table_row_at(span.start)
        return row if row and self._mentions(row.start, row.stop) else None

    def _beside(self, span: range, within: range) -> tuple[list[Mention], list[Mention]]:
        """The nearest reference on each side and, if that names no book, the nearest that does."""
        earlier = self._mentions(max(span.start - REACH, within.start), span.start)
        later = self._mentions(span.stop, min(span.stop + REACH, within.stop))
        before = [each for each in earlier if not each.lacks_book][-1:] + earlier[-1:]
        after = later[:1] + [each for each in later if not each.lacks_book][:1]
        return [each for each in dict.fromkeys(before) if each.start not in self._taken], list(dict.fromkeys(after))

    def _may_be_the_writers(self, span: range, words: str, cited: Mention) -> bool:
        """Whether the words may be a name or a remark, although a reference is attached to them."""
        if self._marked.get(span.start) == span:
            return bool(_NAMING.match(self._text, span.start) or _TITLE_CASE.fullmatch(words[:REACH]))
        # A block quote is also used for asides, which may start or end with a chapter.
        gap = self._text[span.stop : cited.start] or self._text[cited.end : span.start]
        is_aside = (gap == " " and not cited.has_verse) or _LABELLED.match(words)
        return bool(is_aside or _PARAPHRASE.match(self._text, cited.end))

    def _leads_to_a_block(self, cited: Mention, span: range) -> bool:
        is_anonymous = span.start in self._block_starts and not _AUTHOR.search(self._text, span.start, span.stop)
        return is_anonymous and cited.has_verse and self._introduces(cited, span.start, (_BEFORE_A_BLOCK,))

    def _end_of_speech(self, span: range) -> int:
        """Where a quotation ends or, if it is the first half of one, where the second does."""
        # A word or two, as in `"Listen," he said`, is more often the speaker's own.
        interruption = self._text.count(" ", span.start, span.stop) > 1 and _INTERRUPTION.match(self._text, span.stop)
        return self._marked.get(interruption.end(), span).stop if interruption else span.stop

    def _context(self, offset: int) -> tuple[Mention, ...]:
        """The nearest earlier references, and the file's first, which is often a sermon's own text."""
        before = self._prose.paragraphs[: self._prose.paragraph_at(offset) + 1]
        backwards = (each for paragraph in reversed(before) for each in reversed(self._references(paragraph)))
        nearest = list(islice((each for each in backwards if each.start < offset), MAX_CONTEXT))
        first = islice((each for paragraph in before for each in self._references(paragraph)), 1)
        return (*nearest, *first) if nearest else ()

    def _references(self, paragraph: range) -> list[Mention]:
        if paragraph not in self._known:
            self._known[paragraph] = [each for each in self._mentions(paragraph.start, paragraph.stop) if each.is_known]
        return self._known[paragraph]

    def _split_tail(
        self, span: range, forms: tuple[tuple[str, str], ...] = (_BRACKET_AFTER, _DASH_AFTER, _BARE_AFTER)
    ) -> tuple[range, Mention | None]:
        """The words before the reference that ends a span, and that reference."""
        for cited in self._mentions(max(span.stop - REACH, span.start), span.stop)[-2:]:
            lead = self._text[span.start : cited.start]
            gap = next(filter(None, (pattern.search(lead) for pattern in _BEFORE_A_TAIL)), None)
            stop = span.start + len(lead[: gap.start()].rstrip()) if gap else span.start
            if _AFTER_A_TAIL.fullmatch(self._text, cited.end, span.stop) and self._follows(stop, cited, forms):
                return range(span.start, stop), cited
        return span, None

    def _follows(self, end: int, cited: Mention, forms: tuple[tuple[str, str], ...]) -> bool:
        gap = self._text[end : cited.start]
        return any(
            regex.fullmatch(between, gap) and regex.match(beyond, self._text, pos=cited.end)
            for between, beyond in forms
        )

    def _introduces(self, cited: Mention, start: int, forms: tuple[tuple[str, str], ...] = _BEFORE) -> bool:
        gap = self._text[cited.end : start]
        # As in `The NIV renders Psalm 23:1, "…"`.
        if cited.translation and regex.fullmatch(_PAUSE, gap) and gap.strip():
            return True
        return any(
            regex.fullmatch(between, gap) and regex.match(f"(?<={beyond})", self._text, pos=cited.start)
            for between, beyond in forms
        )

    def _mentions(self, start: int, stop: int) -> list[Mention]:
        return mentions.find(self._text, range(max(start, 0), stop), self._is_reference)
