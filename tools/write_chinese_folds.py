"""Writes the simplified form of each Chinese character that has one. It needs `pip install opencc`.

OpenCC has no wheels for several systems, so harness ships what it would say, and does not depend on it.
"""

from importlib.metadata import version

from opencc import OpenCC

from generator.features.search.language.chinese import FOLDS

_CHARACTERS = (*range(0x3400, 0xA000), *range(0x20000, 0x323B0))
_NOT_IN_OPENCC = str.maketrans("麽衞敎吿淸靑", "么卫教告清青")


def content() -> str:
    characters = list(map(chr, _CHARACTERS))
    # One a line, so that no character is converted as part of a word.
    lines = "\n".join(characters).translate(_NOT_IN_OPENCC)
    for conversion in ("tw2t", "hk2t", "t2s", "t2s"):
        lines = OpenCC(conversion).convert(lines)
    pairs = [each + simple for each, simple in zip(characters, lines.split("\n"), strict=True) if each != simple]
    credit = (
        f"# Each character, and then its simplified form. tools/write_chinese_folds.py made these with OpenCC "
        f"{version('OpenCC')}\n# (github.com/BYVoid/OpenCC), by Carbo Kuo and others, under the Apache License 2.0\n"
        "# (apache.org/licenses/LICENSE-2.0).\n"
    )
    return credit + "".join(" ".join(pairs[start : start + 24]) + "\n" for start in range(0, len(pairs), 24))


if __name__ == "__main__":
    FOLDS.write_text(content(), "utf-8", newline="\n")
