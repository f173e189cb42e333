"""harness quote"""

import json
import os
import re
from collections import Counter
from itertools import starmap

import click

from generator import options
from generator.features.quote.answers import Quote
from generator.features.quote.client import Client
from generator.features.quote.manuscript import checking
from generator.features.quote.manuscript.checking import Finding

_DIFFERENCES = {
    "changed": '"{quoted}" should be "{actual}"',
    "added": '"{quoted}" is not in the verse',
    "dropped": '"{actual}" is left out',
}
_REFERENCE_NUMBERS = re.compile(r"\d[:.]\d| \d+$")
"""Arguments are joined, so a reference among them would be sought as part of the quotation."""


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--ref", metavar="REF", help='Where the text is said to be, such as "John 11:35".')
@click.option(
    "--file", "files", multiple=True, metavar="DOCUMENT...", help="Text or Markdown files to check, or - for stdin."
)
@click.option(
    "--encoding", default="utf-8", metavar="NAME", help="The file's encoding. [default: UTF-8, or as its BOM says]"
)
@options.site
@options.source
@options.root
@options.publisher
@click.option("--json", "as_json", is_flag=True, help="Print what /api/v1/quote gives, or a list for a file.")
def quote(
    words: tuple[str, ...],
    ref: str | None,
    files: tuple[str, ...],
    encoding: str,
    site: str,
    source: str | None,
    root: str | None,
    publisher: str | None,
    as_json: bool,
) -> None:
    """Check a quotation, or each one that has a reference in a file. Exits 1 unless all are exact."""
    if files and all(map(os.path.isfile, words)):
        # The shell has expanded --file *.md.
        files, words = (*files, *words), ()
    if bool(words) == bool(files) or (files and ref):
        raise click.UsageError("Give either a quotation, with --ref if it has a reference, or --file DOCUMENT.")
    if len(words) > 1 and _REFERENCE_NUMBERS.search(words[-1]):
        raise click.UsageError('Give the reference with --ref, as in: harness quote "Jesus wept" --ref "John 11:35"')
    if len(words) == 1 and os.path.isfile(words[0]) and "." in words[0]:
        raise click.UsageError(f"To check the quotations in that file, give --file {words[0]}")
    with Client(site, root, publisher, source) as client:
        if files:
            by_file = {_name(file): _check_file(client, file, encoding) for file in files}
            click.echo(_as_json(by_file) if as_json else "\n".join(starmap(_report, by_file.items())))
            verdicts = [each.verdict for findings in by_file.values() for each in findings]
        else:
            result = client.quote(" ".join(words), ref)
            verdicts = [result.verdict]
            lines = [f"{_label(result.verdict)}: {result.message}", *_details(result)]
            click.echo(json.dumps(result.json(), ensure_ascii=False) if as_json else "\n".join(lines))
    if any(verdict != "exact" for verdict in verdicts):
        raise SystemExit(1)


def _name(file: str) -> str:
    return "<stdin>" if file == "-" else file


def _check_file(client: Client, file: str, encoding: str) -> list[Finding]:
    with click.open_file(file, "rb") as stream:
        return list(checking.check(client, checking.read(_name(file), stream, encoding)))


def _label(verdict: str) -> str:
    return verdict.replace("_", " ")


def _details(result: Quote) -> list[str]:
    changes = [
        f"  {each.ref}: {_DIFFERENCES[each.kind].format(quoted=each.quoted, actual=each.actual)}"
        for each in result.differences
    ]
    dropped = {each.actual for each in result.differences}
    omitted = [f'  left out: "{words}"' for words in result.omitted if words not in dropped]
    return changes + omitted + [f"  {verse.ref}\t{verse.text}" for verse in result.verses]


def _report(name: str, findings: list[Finding]) -> str:
    if not findings:
        return f"{name}: no quotation with a reference was found."
    lines = []
    for finding in findings:
        if finding.verdict != "exact":
            quotation = finding.quotation
            lines.append(
                f"{name}:{quotation.line}: {_label(finding.verdict)} ({quotation.cited.ref}): {finding.message}"
            )
            lines += _details(finding.result) if finding.result else []
    counts = ", ".join(f"{n} {_label(verdict)}" for verdict, n in Counter(each.verdict for each in findings).items())
    return "\n".join([*lines, f"{name}: {len(findings)} quotation{'s' * (len(findings) != 1)}: {counts}."])


def _as_json(by_file: dict[str, list[Finding]]) -> str:
    listed = [
        {"file": name, "line": each.quotation.line, "text": each.quotation.text, "reference": each.quotation.cited.ref}
        | (each.result.json() if each.result else {"verdict": each.verdict, "message": each.message})
        for name, findings in by_file.items()
        for each in findings
    ]
    return json.dumps(listed, ensure_ascii=False)
