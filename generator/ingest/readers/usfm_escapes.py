"""Characters that USFM would take for markup, but which are escaped or stand in a web address.

While the markers are read, each is hidden as a lone surrogate, which no decoded file can hold.
"""

import re
import unicodedata

_HIDE = {ord(sign): 0xD800 + ord(sign) for sign in "\\/|~\"='"}
_SHOW = {hidden: sign for sign, hidden in _HIDE.items()}
_HIDDEN = re.compile("[\ud800-\ud87f]")
# \'f3 is RTF's escape, which is left to be doubted.
_ESCAPE = re.compile(r"""\\([\\/|~"=]|'(?![0-9a-fA-F]{2})|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})""")
_ADDRESS = re.compile(r'://(?:(?<=http://)|(?<=https://)|(?<=ftp://))[^\s\\|"]+')


def hide(usfm: str) -> str:
    """A tilde that is not hidden is a space."""
    usfm = _ESCAPE.sub(_character, usfm)
    return _ADDRESS.sub(lambda address: address[0].translate(_HIDE), usfm).replace("~", " ")


def show(text: str) -> str:
    return text.translate(_SHOW) if _HIDDEN.search(text) else text


def _character(escape: re.Match[str]) -> str:
    character = escape[1] if len(escape[1]) == 1 else chr(int(escape[1][1:], 16))
    return escape[0] if unicodedata.category(character) in ("Cc", "Cs") else character.translate(_HIDE)
