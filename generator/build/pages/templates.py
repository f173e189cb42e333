"""Finds templates and renders them. A file in the owner's folder replaces the bundled one of the same name."""

import json
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from generator import bundled
from generator.build.pages import catalogues, compiling
from generator.build.pages.catalogues import Catalogue
from generator.errors import InputError
from generator.protocol import addresses, json_schema
from generator.store import homes

TOP_TEMPLATES = {page: page.rpartition("/")[2] or "home" for page in addresses.TOP_PAGES}
"""The template of each page, by its address."""
_LITERAL_CALL = ["name", "lparen", "string", "rparen"]


def render(overrides: Path | None, name: str, languages: tuple[str, ...] = (), /, **values: Any) -> bytes:
    return render_text(overrides, name, languages, values).encode()


def render_text(overrides: Path | None, name: str, languages: tuple[str, ...], values: dict[str, Any]) -> str:
    """The template's messages are in the first of `languages` that has a catalogue."""
    environment = _environment(overrides, catalogue(overrides, languages).language)
    try:
        return environment.get_template(name).render(values)
    except Exception as error:
        # Jinja puts template lines into the traceback. An owner's template can raise anything.
        folder = str(overrides)
        frames = [f for f in traceback.extract_tb(error.__traceback__) if overrides and f.filename.startswith(folder)]
        if not frames and not isinstance(error, jinja2.TemplateError | UnicodeDecodeError):
            raise
        place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else f"templates/{name}"
        raise InputError(f"{place}: the template cannot be rendered: {type(error).__name__}: {error}") from None


def compile_all(overrides: Path | None, languages: tuple[str, ...]) -> None:
    """Those that every site uses, in the order in which a build needs them."""
    forget()
    for_books = ("book", "base", "parts", "reading-parts", "chapter", "books")
    for name in (*for_books, *TOP_TEMPLATES.values(), "translations", "404"):
        _environment(overrides, catalogue(overrides, languages).language).get_template(f"pages/{name}.html")
    for path in bundled.TEMPLATES.glob("*.txt"):
        _environment(overrides, catalogue(overrides, ()).language).get_template(path.name)


def forget() -> None:
    """Read templates afresh: they may have changed since this process last built."""
    _environment.cache_clear()
    catalogue.cache_clear()
    catalogues.read.cache_clear()


@lru_cache(maxsize=64)
def catalogue(overrides: Path | None, languages: tuple[str, ...]) -> Catalogue:
    return catalogues.find(overrides, *languages)


class _TranslateLiterals(Extension):
    """Turns `_("Some words")` into its translation as a template is compiled. A page has dozens, and a site has
    thousands of pages."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        words: Any = self.environment.globals["ui"]
        tokens, at = list(stream), 0
        while at < len(tokens):
            token = tokens[at]
            if token.value == "_" and [each.type for each in tokens[at : at + 4]] == _LITERAL_CALL:
                yield Token(token.lineno, "string", words.gettext(tokens[at + 2].value).replace("%%", "%"))
                at += 4
            else:
                yield token
                at += 1


class _Sandbox(SandboxedEnvironment):
    """`verify` renders a publisher's templates, and a mirror builds with them, so they reach no file and no program."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        leads_out = isinstance(obj, PurePath) or isinstance(value, ModuleType | PurePath)
        return not leads_out and super().is_safe_attribute(obj, attr, value)


class _Bytecode(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        """It is in the user's cache, which may be full, or be deleted at any time."""
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _compiled(language: str) -> jinja2.BytecodeCache | None:
    """A template's messages are translated as it is compiled, so each language has its own bytecode."""
    if not (prefix := compiling.compiled_prefix):
        return None
    return _Bytecode(str(prefix.parent), f"{prefix.name}.{jinja2.__version__}.{language.encode().hex()}.%s")


@lru_cache(maxsize=16)
def _environment(overrides: Path | None, language: str) -> jinja2.Environment:
    own = jinja2.FileSystemLoader(bundled.TEMPLATES)
    loaders = [own, jinja2.PrefixLoader({"default": own})]
    if overrides:
        loaders.insert(0, jinja2.FileSystemLoader(overrides, encoding="utf-8-sig"))
    # The sandbox is slower, and a site that has only its own assets does not need it.
    environment = (_Sandbox if homes.has_own_templates(overrides) else jinja2.Environment)(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=jinja2.select_autoescape(["html", "xml"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # It takes longer than it saves.
        bytecode_cache=_compiled(language),
        extensions=["jinja2.ext.i18n", _TranslateLiterals],
    )
    words = catalogue(overrides, (language,))
    environment.globals |= {"urls": addresses, "ui": words}
    environment.filters |= {
        "thousands": "{:,}".format,
        "json": partial(json.dumps, ensure_ascii=False),
        "shape": json_schema.shape,
        "digits": words.digits,
        "number": words.number,
    }

    # Jinja trusts a translation as HTML. Ours are plain text, and only a placeholder's value may be markup.
    def gettext(message: str) -> Markup:
        return escape(words.gettext(message))

    def ngettext(singular: str, plural: str, count: int) -> Markup:
        return escape(words.ngettext(singular, plural, count).replace("%(num)s", words.number(count)))

    environment.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
    return environment
