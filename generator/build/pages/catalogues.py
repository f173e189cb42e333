"""The words of the pages in each language: templates/locale/TAG.po, with an owner's own over the bundled ones."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from gettext import c2py
from pathlib import Path

import orjson

from generator import bundled
from generator.errors import InputError
from generator.output.files import Files
from generator.protocol import addresses
from generator.store.files import read_text

FOLDER = "locale"
ENGLISH = "en"
STUDY = "study"
"""The context (msgctxt) of the messages that only the study layers' scripts use."""

_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_PLURAL_RULE = re.compile(r"\bplural *=([^;]*)")
_CHAPTER_COLON = re.compile(r"(?<=\d):(?=\d)")
_TRADITIONAL = {"hant", "tw", "hk", "mo"}
_SAME_LANGUAGE = {"arb": "ar", "cmn": "zh"}
"""Bibles are often tagged as Standard Arabic or Mandarin."""


def N_(message: str) -> str:
    """Marks a message for extraction where it is not yet translated."""
    return message


# A translator replaces these with the language's own.
_DIRECTION, _DIGITS, _THOUSAND = N_("ltr"), N_("0123456789"), N_("1,000")


@dataclass(frozen=True)
class Catalogue:
    """A message is plain text, with placeholders such as %(name)s. One that is not translated stays in English."""

    language: str = ENGLISH
    messages: Mapping[str, list[str]] = field(default_factory=dict)
    """Each message's forms, by its English singular."""
    plural_forms: tuple[int, ...] = tuple(int(n != 1) for n in range(200))
    """Which form each count takes. A count past 199 takes the form of 100 more than its last two digits."""
    study_messages: Mapping[str, list[str]] = field(default_factory=dict)

    def gettext(self, message: str) -> str:
        return self.messages.get(message, [message])[0]

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if not (forms := self.messages.get(singular)):
            return singular if count == 1 else plural
        return forms[min(self.plural_forms[count if count < 200 else 100 + count % 100], len(forms) - 1)]

    @property
    def direction(self) -> str:
        return "rtl" if self.gettext(_DIRECTION) == "rtl" else "ltr"

    def digits(self, text: object) -> str:
        """With each digit as the language writes it."""
        own = self.gettext(_DIGITS)
        written = str(text).translate(str.maketrans(_DIGITS, own)) if own != _DIGITS else str(text)
        # Without a right-to-left mark, 2:3 is laid out as one number, and so is read verse first.
        return _CHAPTER_COLON.sub(":\u200f", written) if ":" in written and self.direction == "rtl" else written

    def number(self, count: int) -> str:
        return self.digits(f"{count:,}".replace(",", self.gettext(_THOUSAND)[1:-3]))

    def files(self) -> Files:
        """What the pages' scripts read."""
        document = {"messages": self.messages, "pluralForms": self.plural_forms}
        yield (addresses.messages_table(self.language),), orjson.dumps(document)
        yield (addresses.study_messages_table(self.language),), orjson.dumps(self.study_messages)


def own_files(overrides: Path | None) -> list[Path]:
    return sorted((overrides / FOLDER).glob("*.[pP][oO]")) if overrides else []


def find(overrides: Path | None, *languages: str) -> Catalogue:
    """The catalogue of the first of these languages that has one. English always has."""
    paths = [*own_files(bundled.TEMPLATES), *own_files(overrides)]
    for language in (*languages, ENGLISH):
        tags = _tags(language)
        # The more exact tag comes later, as does the owner's file, so that each corrects what is before it.
        chosen = sorted((path for path in paths if _tag_of(path) in tags), key=lambda path: tags.index(_tag_of(path)))
        if chosen:
            return read(tuple(chosen))
        if tags[0] == ENGLISH:
            break
    return Catalogue()


def _tags(language: str) -> list[str]:
    """The tags whose catalogues serve a language, the most general first."""
    parts = language.lower().replace("_", "-").split("-")
    parts[0] = _SAME_LANGUAGE.get(parts[0], parts[0])
    if parts[0] == "zh":
        is_traditional = "hans" not in parts and not _TRADITIONAL.isdisjoint(parts)
        return ["zh", "zh-hant" if is_traditional else "zh-hans", language.lower()]
    return [*("-".join(parts[: n + 1]) for n in range(len(parts))), language.lower()]


def _tag_of(path: Path) -> str:
    return path.stem.lower().replace("_", "-")


@lru_cache(maxsize=64)
def read(paths: tuple[Path, ...]) -> Catalogue:
    """Each file corrects those before it."""
    # An English site never imports this.
    import polib

    messages: dict[str, list[str]] = {}
    study_messages: dict[str, list[str]] = {}
    plural_forms = Catalogue.plural_forms
    for path in paths:
        try:
            # With no line end, the library would take the text for a file's name.
            catalogue = polib.pofile(f"{read_text(path)}\n", encoding="utf-8")
            if rule := _PLURAL_RULE.search(catalogue.metadata.get("Plural-Forms", "")):
                plural_forms = tuple(map(c2py(rule[1]), range(200)))
        except (OSError, ValueError, LookupError, ArithmeticError) as error:
            raise InputError(f"{path}: this is not a gettext catalogue: {error}.") from None
        for entry in catalogue:
            ids = [entry.msgid, entry.msgid_plural]
            forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
            if entry.msgid and all(forms) and not (entry.fuzzy or entry.obsolete):
                _check(f"{path}:{entry.linenum or 1}", ids, forms)
                (study_messages if entry.msgctxt == STUDY else messages)[entry.msgid] = forms
    return Catalogue(paths[-1].stem.replace("_", "-"), messages, plural_forms, study_messages)


def _check(place: str, ids: list[str], forms: list[str]) -> None:
    known = set(_PLACEHOLDER.findall(" ".join(ids)))
    for form in forms:
        if unknown := set(_PLACEHOLDER.findall(form)) - known:
            raise InputError(f"{place}: %({min(unknown)})s is not a placeholder of {ids[0][:60]!r}. Remove it.")
        if "%" in _PLACEHOLDER.sub("", form).replace("%%", ""):
            raise InputError(f"{place}: a % starts a placeholder, as in %(name)s. Write %% for a per cent sign.")
    if ids[0] == _DIGITS and len(forms[0]) != len(_DIGITS):
        raise InputError(f"{place}: give the ten digits, from zero to nine.")
