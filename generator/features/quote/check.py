"""The rule for the quotation check."""

from urllib.parse import urlencode

from generator.check.probe import Probe, Rules, Skipped, header, need


def quotations(probe: Probe) -> None:
    """A verse's own words are an exact quotation, and with a word added are an altered one, with the short cache"""
    ref, text = probe.verse["ref"], probe.verse["text"]
    if len(text) > 500:
        raise Skipped(f"{ref} is too long to send through every host")
    response = probe.short_lived_json(f"api/v1/quote?{urlencode({'text': text, 'ref': ref})}")
    header(response, "X-Harness-Root", probe.corpus["merkleRoot"])
    answer = response.json()
    need(
        (answer["verdict"], answer["verses"]) == ("exact", [probe.verse]), f"{ref} is not an exact quotation of itself"
    )
    answer = probe.json(f"api/v1/quote?{urlencode({'text': f'{text} q', 'ref': ref})}")
    added = {"kind": "added", "ref": ref, "quoted": "q", "actual": ""}
    need((answer["verdict"], answer["differences"]) == ("altered", [added]), f"a word added to {ref} is not reported")
    probe.problem("api/v1/quote", 400, "query_empty")


def rules() -> Rules:
    return Rules(with_resolver=[quotations])
