"""Writes each language's codes, its English name and its own, from the language_data library."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import product
from string import ascii_lowercase

import langcodes

from generator.model.language_names import TABLE


def rows() -> Iterator[tuple[str, ...]]:
    for tag in ("".join(letters) for length in (2, 3) for letters in product(ascii_lowercase, repeat=length)):
        language = langcodes.Language.get(tag)
        if (english := language.language_name("en").removesuffix(" (individual language)")).startswith("Unknown"):
            continue
        # Standard Arabic, arb, is what a browser means by ar.
        if (usual := language.prefer_macrolanguage().language or tag) != tag:
            yield tag, usual
        else:
            # With no data in a language, the library answers in English.
            own = language.language_name(language, max_distance=5) if language.has_name_data() else ""
            yield (tag, language.to_alpha3(), english, *([own] if own and (own != english or tag == "en") else []))


if __name__ == "__main__":
    credit = (
        f"# tools/write_language_names.py made this with language_data {version('language_data')}, from IANA's\n"
        "# registry of language subtags and the Unicode CLDR (© Unicode, Inc., under unicode.org/license.txt).\n"
    )
    TABLE.write_text(credit + "".join("\t".join(row) + "\n" for row in rows()), "utf-8", newline="\n")
