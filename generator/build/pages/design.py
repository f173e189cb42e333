"""The owner's templates/, as far as a build reads it. A signed site publishes this, so that anyone can rebuild it."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import orjson

from generator import bundled
from generator.build.model import Site
from generator.build.pages import assets, catalogues
from generator.output.files import Files
from generator.protocol import addresses
from generator.store.files import read_text

_CATALOGUE_REMARK = re.compile(r'^(#(?![,~]).*|"(Last-Translator|Language-Team|Report-Msgid-Bugs-To):.*\\n")\n', re.M)


@dataclass(frozen=True)
class Design:
    templates: dict[str, bytes] = field(default_factory=dict)
    """Templates and catalogues by their paths in templates/, without the owner's remarks."""
    assets: dict[str, bytes] = field(default_factory=dict)
    """By their paths in templates/assets/."""


def read(folder: Path | None) -> Design:
    if folder is None:
        return Design()
    templates = _templates_in_use(folder) | {
        f"{catalogues.FOLDER}/{path.name}": _CATALOGUE_REMARK.sub("", read_text(path))
        for path in catalogues.own_files(folder)
    }
    own_assets = assets.contents(folder).items() - assets.contents(None).items()
    return Design({name: templates[name].encode() for name in sorted(templates)}, dict(sorted(own_assets)))


def hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(content).hexdigest() for name, content in files.items()}


def files(site: Site) -> Files:
    """An image or a font is left out, as it is served just as it is hashed."""
    if site.signed and (own := read(site.templates)) != Design():
        linked = {f"assets/{name}": content for name, content in own.assets.items() if assets.is_linked(name)}
        table = {name: b64encode(content).decode() for name, content in (own.templates | linked).items()}
        yield (addresses.DESIGN_TABLE,), orjson.dumps(table)


def _templates_in_use(folder: Path) -> dict[str, str]:
    """Those that replace bundled ones, and all that they extend, import or include. Any other file stays private."""
    import jinja2.meta  # Slow to import, and most sites have no templates of their own.

    parser = jinja2.Environment(keep_trailing_newline=True, extensions=["jinja2.ext.i18n"])
    present = jinja2.FileSystemLoader(folder, followlinks=True).list_templates()
    replaceable = [*bundled.TEMPLATES.glob("*.txt"), *bundled.TEMPLATES.glob("pages/*")]
    waiting, found = [path.relative_to(bundled.TEMPLATES).as_posix() for path in replaceable], {}
    while waiting:
        name = waiting.pop()
        if name in found or name not in present or name.startswith("assets/"):
            continue
        found[name] = source = read_text(folder / name)
        try:
            used = list(jinja2.meta.find_referenced_templates(parser.parse(source)))
        except jinja2.TemplateSyntaxError:
            continue  # Rendering it reports this, with its line.
        found[name] = "".join(" " if kind == "comment" else text for _, kind, text in parser.lex(source))
        waiting += [posixpath.normpath(each).lstrip("/") for each in used if each]
        if None in used:  # The name is worked out as the page is rendered.
            waiting += [each for each in present if each.endswith(".html") or Path(each).suffix == Path(name).suffix]
    return found
