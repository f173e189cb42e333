"""The little RTF that e-Sword's .bblx modules have in a verse. Any other control word stays, and is in doubt."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?P<bytes>(?:\\'[0-9a-fA-F]{2})+)|(?P<units>(?:\\u-?\d{1,5} ?(?:\?|\\'[0-9a-fA-F]{2}))+)"
    r"|\\(?P<word>[a-z]++)(?P<number>-?\d{1,6})? ?|\\(?P<sign>[\\{}~])|(?P<opening>\{(?=\\[a-z]))|[^\\{}]+|.",
    re.DOTALL,
)
_SIGNS = {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "tab": " "}
_BREAKS = {"par": "<p>", "line": "<br>"}
_OF_NO_MEANING = {"f", "fs", "lang", "ul", "ulnone", "uc", "pard", "ltrpar", "rtlpar", "ltrch", "rtlch", "cb"}
_RED = 6
"""In e-Sword's table of colours."""
_NUMBERS = re.compile(r"\s*+(?>(?:[GH]\d{1,5}\s*+)+)")


class _Font(NamedTuple):
    italic: bool = False
    bold: bool = False
    raised: bool = False
    red: bool = False


def is_rtf(text: str) -> bool:
    return bool(re.search(r"\\['a-z]", text))


def as_elements(text: str, decode: Callable[[bytes], str]) -> str:
    """With the tags of a .bbli module. `decode` reads the bytes that are written as `\\'f3`."""
    fonts, runs = [_Font()], list[tuple[_Font, list[str]]]()
    for token in _TOKEN.finditer(text):
        if token["opening"]:
            fonts.append(fonts[-1])
        elif token[0] == "}" and len(fonts) > 1:
            fonts.pop()
        elif token["word"] and (font := _changed(fonts[-1], token["word"], token["number"])):
            fonts[-1] = font
        else:
            if not runs or runs[-1][0] != fonts[-1]:
                runs.append((fonts[-1], []))
            runs[-1][1].append(_BREAKS.get(token["word"]) or html.escape(_characters(token, decode), quote=False))
    return "".join(_tagged(font, "".join(pieces)) for font, pieces in runs)


def _changed(font: _Font, word: str, number: str | None) -> _Font | None:
    """None for a control word that is not about the font."""
    is_on = number != "0"
    changes = {
        "i": {"italic": is_on},
        "b": {"bold": is_on},
        "super": {"raised": is_on},
        "nosupersub": {"raised": False},
        "cf": {"red": number == str(_RED)},
        "plain": _Font()._asdict(),
    }
    return font._replace(**changes[word]) if word in changes else font if word in _OF_NO_MEANING else None


def _characters(token: re.Match[str], decode: Callable[[bytes], str]) -> str:
    if token["units"]:
        units = b"".join((int(n) % 2**16).to_bytes(2) for n in re.findall(r"u(-?\d+)", token[0]))
        return units.decode("utf-16-be", "replace")
    if token["bytes"]:
        return decode(bytes.fromhex(token[0].replace("\\'", "")))
    return token["sign"].replace("~", " ") if token["sign"] else _SIGNS.get(token["word"], token[0])


def _tagged(font: _Font, text: str) -> str:
    if font.raised and _NUMBERS.fullmatch(text):
        return f"{' ' * text[0].isspace()}<num>{text}</num>{' ' * text[-1].isspace()}"
    for name, is_on in (("sup", font.raised), ("i", font.italic or font.bold), ("red", font.red)):
        text = f"<{name}>{text}</{name}>" if is_on else text
    return text
