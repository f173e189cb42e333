"""HelloAO's documents: the lists, and each source's books, chapters, timings and complete files."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import orjson

from generator.build.files.scripture import Scripture
from generator.build.model import Site, Source
from generator.features.helloao import LISTS, content
from generator.model import audio
from generator.model.canon import BY_ID, Book
from generator.model.edition import Chapter
from generator.output.files import File, Files
from generator.protocol import addresses
from generator.protocol.documents import Json

_FORMS = ("", ".simple")
"""What the name of each file has before .json: nothing for verses in pieces, and this for flat ones."""
_ONLY_OF_A_LIST = ("translationId", "firstChapter", "lastChapter")


def lists(site: Site) -> Files:
    """A site has no commentaries or datasets in this form. Their lists are there for an app that asks at its start."""
    for kind, path in LISTS.items():
        listed = [translation(site, source) for source in site.sources] if kind == "translations" else []
        yield (path,), orjson.dumps({kind: listed})


def translation(site: Site, source: Source) -> Json:
    metadata, language, home = source.metadata, site.language_of(source), f"{site.path}api/{source.id}/"
    further = [book for book in source.chapters if BY_ID[book].testament == "DC"]
    books, chapters, verses = _sizes(source, [book for book in source.chapters if book not in further])
    keys = ("numberOfApocryphalBooks", "totalNumberOfApocryphalChapters", "totalNumberOfApocryphalVerses")
    return {
        "id": source.id,
        "name": metadata.name,
        "englishName": metadata.name,
        "shortName": source.id.upper(),
        "website": site.url(source, addresses.HOME),
        "licenseUrl": f"{site.url(source, addresses.STORAGE)}#provenance",
        "licenseNotes": None if metadata.license == "unspecified" else metadata.license,
        "language": language.three_letters,
        "languageName": language.own or language.english,
        "languageEnglishName": language.english,
        "textDirection": metadata.direction,
        "availableFormats": ["json"],
        "listOfBooksApiLink": f"{home}books.json",
        "completeTranslationApiLink": f"{home}complete.json",
        "simpleCompleteTranslationApiLink": f"{home}complete.simple.json",
        "numberOfBooks": books,
        "totalNumberOfChapters": chapters,
        "totalNumberOfVerses": verses,
        **(dict(zip(keys, _sizes(source, further), strict=True)) if further else {}),
    }


def _sizes(source: Source, books: list[str]) -> tuple[int, int, int]:
    """Of books, chapters and verses."""
    numberings = [source.numbering[book] for book in books]
    verses = sum(sum(each["lastVerses"]) - len(each["gaps"]) for each in numberings)
    return len(books), sum(len(source.chapters[book]) for book in books), verses


def of_a_source(scripture: Scripture) -> Files:
    return _Translation(scripture).files()


class _Translation:
    def __init__(self, scripture: Scripture) -> None:
        self._scripture, self._edition, self._id = scripture, scripture.edition, scripture.source.id
        self._head = orjson.Fragment(orjson.dumps(translation(scripture.site, scripture.source)))

    def files(self) -> Files:
        complete: dict[str, list[Json]] = {form: [] for form in _FORMS}
        for book, listed in self._books.items():
            short = {key: value for key, value in listed.items() if not key.startswith(_ONLY_OF_A_LIST)}
            for books in complete.values():
                books.append(short | {"chapters": []})
            for chapter in self._edition.books[book]:
                yield from self._timing_files(chapter)
                for form, text in zip(_FORMS, content.of_chapter(self._edition, chapter), strict=True):
                    own = {"numberOfVerses": len(chapter.verses), "chapter": orjson.Fragment(orjson.dumps(text))}
                    yield self._file(self._name(chapter, form), self._chapter(chapter, form) | own)
                    heard = {
                        "thisChapterAudioLinks": self._audio(chapter),
                        "thisChapterAudioTimings": self._timings(chapter),
                    }
                    complete[form][-1]["chapters"].append(heard | own)
        yield self._file("books.json", {"translation": self._head, "books": list(self._books.values())})
        for form, books in complete.items():
            yield self._file(f"complete{form}.json", {"translation": self._head, "books": books})

    @cached_property
    def _books(self) -> dict[Book, Json]:
        return {book: self._book(book, order) for order, book in enumerate(self._edition.reading_order, 1)}

    def _book(self, book: Book, order: int) -> Json:
        chapters, name = self._edition.books[book], self._scripture.name(book)
        listed: Json = {"id": book.usfm, "translationId": self._id, "name": name, "commonName": name, "title": None}
        listed |= {"order": order, "numberOfChapters": len(chapters)}
        for end, chapter in (("first", chapters[0]), ("last", chapters[-1])):
            listed[f"{end}ChapterNumber"] = chapter.n
            listed[f"{end}ChapterApiLink"] = self._link(self._name(chapter))
            listed[f"{end}ChapterReference"] = self._reference(chapter)
        listed["totalNumberOfVerses"] = sum(len(chapter.verses) for chapter in chapters)
        return listed | ({"isApocryphal": True} if book.testament == "DC" else {})

    def _chapter(self, chapter: Chapter, form: str) -> Json:
        document: Json = {"translation": self._head, "book": self._books[chapter.book]}
        for which, each in self._around(chapter).items():
            document[f"{which}Chapter{'' if which == 'this' else 'Api'}Link"] = each and self._link(
                self._name(each, form)
            )
            document[f"{which}ChapterReference"] = each and self._reference(each)
            document[f"{which}ChapterAudioLinks"] = each and self._audio(each)
            document[f"{which}ChapterAudioTimings"] = each and self._timing_links(each)
        key, other = ("fullChapterApiLink", _FORMS[0]) if form else ("simpleChapterApiLink", _FORMS[1])
        return document | {key: self._link(self._name(chapter, other))}

    def _timing_files(self, chapter: Chapter) -> Iterator[File]:
        for reader, seconds in self._timings(chapter).items():
            document: Json = {"translationId": self._id, "bookId": chapter.book.usfm, "chapterNumber": chapter.n}
            document |= {"reader": reader, "audioLink": self._audio(chapter)[reader]}
            for which, each in self._around(chapter).items():
                document[f"{which}ChapterLink"] = each and self._link(self._name(each))
                document[f"{which}ChapterAudioTimingsLink"] = each and self._timing_links(each).get(reader)
            yield self._file(self._timing_name(chapter, reader), document | {"verses": seconds})

    def _around(self, chapter: Chapter) -> dict[str, Chapter | None]:
        before, after = self._scripture.neighbours(chapter)
        return {"this": chapter, "next": after, "previous": before}

    def _recordings(self, chapter: Chapter) -> dict[str, Json]:
        listed = audio.recordings(self._edition, chapter.ref, f"{self._scripture.site.base}/")
        return {each.get("reader", "default"): each for each in listed}

    def _audio(self, chapter: Chapter) -> dict[str, str]:
        return {reader: each["url"] for reader, each in self._recordings(chapter).items()}

    def _timings(self, chapter: Chapter) -> dict[str, list[float]]:
        """A verse that has no time of its own has that of the one before."""
        timed = {reader: each["timings"] for reader, each in self._recordings(chapter).items() if "timings" in each}
        numbers = list(map(str, range(1, chapter.last + 1))) if timed else []
        return {reader: list(accumulate((own.get(n, 0) for n in numbers), max)) for reader, own in timed.items()}

    def _timing_links(self, chapter: Chapter) -> dict[str, str]:
        return {reader: self._link(self._timing_name(chapter, reader)) for reader in self._timings(chapter)}

    def _timing_name(self, chapter: Chapter, reader: str) -> str:
        """A reader whose name is no plain word goes by their place in the list."""
        name = reader if re.fullmatch("[a-z]{1,40}", reader) else [*self._recordings(chapter)].index(reader) + 1
        return self._name(chapter, f".{name}.audioTimings")

    def _reference(self, chapter: Chapter) -> Json:
        return {"translationId": self._id, "book": chapter.book.usfm, "chapter": chapter.n}

    def _name(self, chapter: Chapter, form: str = "") -> str:
        return f"{chapter.book.usfm}/{chapter.n}{form}.json"

    def _link(self, name: str) -> str:
        return f"{self._scripture.site.path}api/{self._id}/{name}"

    def _file(self, name: str, document: Json) -> File:
        return (f"api/{self._id}/{name}",), orjson.dumps(document)
