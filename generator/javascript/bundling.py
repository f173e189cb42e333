"""Joins JavaScript modules into one that imports nothing.

It reads only the plain forms that our own modules use, and refuses any other.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from generator import bundled
from generator.errors import InputError

_COMMENT = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/ ?)|/\*\* @(?:type|param) .*?\*/ ?", re.MULTILINE)
_IMPORT = re.compile(r'import (?:\* as (?P<whole>\w+)|\{(?P<names>[\w\s,]+)\}) from "(?P<path>\.[\w./-]+\.js)";\n')
_EXPORTED_LIST = re.compile(r"export \{([\w, ]*)\};\n")
_EXPORTED = re.compile(r"export ((?:const|class|(?:async )?function\*?) (?:(\w+)|\[([\w, ]+)\]).*\n)")
_STATEMENT = re.compile(r"^(?:import|export)\b(?: \{[^}]*\})?.*\n", re.MULTILINE)
_LOADS_CODE = re.compile(r"import\s*\(")


@dataclass(frozen=True)
class _Module:
    variable: str
    """Holds its exports."""
    code: str
    exports: list[str]


def script(entry: Path) -> str:
    """Each module becomes a function that runs once, after those that it imports, and returns its exports."""
    modules: dict[Path, _Module] = {}
    last = _load(entry, modules, ())
    parts = (
        f"const {each.variable} = (() => {{\n{each.code}return {{ {', '.join(each.exports)} }};\n}})();\n"
        for each in modules.values()
    )
    return f"{''.join(parts)}export const {{ {', '.join(last.exports)} }} = {last.variable};\n"


def _load(path: Path, modules: dict[Path, _Module], importers: tuple[Path, ...]) -> _Module:
    if path in modules:
        return modules[path]
    if path in importers:
        raise InputError(f"{path}: it imports itself by way of {importers[-1].name}. Move what they share elsewhere.")
    exports: list[str] = []

    def rewrite(statement: re.Match[str]) -> str:
        if found := _IMPORT.fullmatch(statement[0]):
            other = _load(bundled.imported(path, found["path"]), modules, (*importers, path))
            pairs = [name.split(" as ") for name in _names(found["names"] or "")]
            if lacking := [pair[0] for pair in pairs if pair[0] not in other.exports]:
                raise InputError(f"{path}: {found['path']} does not export {lacking[0]}.")
            target = found["whole"] or f"{{ {', '.join(map(': '.join, pairs))} }}"
            return f"const {target} = {other.variable};\n"
        if (found := _EXPORTED_LIST.fullmatch(statement[0])) and " as " not in found[1]:
            exports.extend(_names(found[1]))
            return ""
        if found := _EXPORTED.fullmatch(statement[0]):
            exports.extend(_names(found[2] or found[3]))
            return found[1]
        raise InputError(f"{path}: {statement[0].strip()!r} cannot be bundled. Use a plain named import or export.")

    code = without_comments(str(path), path.read_text("utf-8"))
    if _LOADS_CODE.search(code):
        raise InputError(f"{path}: a call of import() cannot be bundled. Use a plain named import.")
    code = _STATEMENT.sub(rewrite, code)
    modules[path] = _Module(f"module{len(modules)}", code, exports)
    return modules[path]


def without_comments(name: str, code: str) -> str:
    """And without indents. In a template of several lines they would be text, so such a template is refused."""
    lines = [bare for line in _COMMENT.sub("", code).split("\n") if (bare := line.strip())]
    if opened := next((line for line in lines if line.count("`") % 2), None):
        raise InputError(f"{name}: {opened!r} opens a template of several lines. Keep each on one line.")
    return "".join(f"{line}\n" for line in lines)


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]
