"""The JSON Schema of each kind of document. Keys are additive, so no schema forbids others."""

from generator.protocol.json_schema import COUNT, TEXT, Schema, array, named, record

NUMBER: Schema = {"type": "integer", "minimum": 1, "maximum": 255}
HASH: Schema = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
URL: Schema = {"type": "string", "format": "uri"}
REF: Schema = {"type": "string", "pattern": r"^[1-4]?[a-z]{2,3}\.[0-9]+(\.[0-9]+(-[0-9]+)?)?$"}
_SPAN = r"[1-4]?[a-z]{2,3}\.[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?"
REFS: Schema = {"type": "string", "pattern": f"^{_SPAN}(,{_SPAN})*$"}
QUARTET: Schema = {"type": "string", "pattern": r"^127(\.[0-9]{1,3}){3}$"}
TESTAMENT: Schema = {"enum": ["OT", "NT", "DC"]}


_BOOK_HEAD = {"id": TEXT, "name": TEXT, "ordinal": NUMBER, "testament": TESTAMENT}
_BOOK_SUMMARY = {"id": TEXT, "n": NUMBER, "name": TEXT, "testament": TESTAMENT, "verses": COUNT, "sha256": HASH}
_TEXT_OR_NULL = {"type": ["string", "null"]}
_SPAN_END = record(chapter=NUMBER, verse=NUMBER, address=QUARTET)
_TAGS = {"s": TEXT, "also": array(TEXT), "l": TEXT, "m": TEXT, "pos": TEXT}
_CROSSREFS_HEAD = {"ref": REF, "display": TEXT, "source": TEXT, "attribution": TEXT}
_NEIGHBOUR = {"anyOf": [REF, {"type": "null"}]}

SCHEMAS: dict[str, Schema] = {
    "Verse": record(
        ref=REF,
        display=TEXT,
        book=record(**_BOOK_HEAD),
        chapter=NUMBER,
        verse=NUMBER,
        text=TEXT | {"description": "It may start with a paragraph mark and a space, as in '¶ For God so loved'."},
        source=TEXT,
        sha256=HASH | {"description": "Over the UTF-8 of ref, a line feed and text exactly as given, with any ¶."},
        quartet=QUARTET,
        url=URL,
    ),
    "Passage": record(
        {"missing": array(NUMBER)},
        ref=REF,
        display=TEXT,
        quartet=QUARTET,
        source=TEXT,
        count=COUNT,
        verses=array(named("Verse")),
    ),
    "Passages": record(
        ref=REFS,
        display=TEXT,
        source=TEXT,
        count=COUNT,
        passages=array(
            record({"missing": array({"anyOf": [NUMBER, REF]})}, ref=REFS, display=TEXT, verses=array(named("Verse")))
        ),
    ),
    "Span": record(
        address=TEXT,
        scope={"const": "span"},
        display=TEXT,
        book=record(**_BOOK_HEAD),
        start=_SPAN_END,
        end=_SPAN_END,
        count=COUNT,
        merkleRoot=HASH,
        source=TEXT,
        verses=array({"allOf": [named("Verse"), record(address=QUARTET)]}),
    ),
    "Chapter": record(
        {
            "title": TEXT,
            "headings": array(record(before=NUMBER, text=TEXT)),
            "bridges": array(record(first=NUMBER, last=NUMBER)),
            "missing": array(NUMBER),
        },
        ref=REF,
        display=TEXT,
        book=record(**_BOOK_HEAD, chapters=NUMBER),
        chapter=NUMBER,
        source=TEXT,
        quartet=QUARTET,
        prev=_NEIGHBOUR,
        next=_NEIGHBOUR,
        verses=array(named("Verse")),
    ),
    "Book": record(
        **_BOOK_SUMMARY,
        ordinal=NUMBER,
        source=TEXT,
        verseCounts=array(COUNT),
        aliases=array(TEXT),
        quartet=QUARTET,
        chapters=array(record(n=NUMBER, ref=REF, verses=COUNT, quartet=QUARTET)),
    ),
    "Books": record(source=TEXT, count=COUNT, books=array(record(**_BOOK_SUMMARY, chapters=NUMBER, quartet=QUARTET))),
    "Index": record(service=TEXT, address=QUARTET, port=COUNT, scheme=TEXT, source=TEXT, merkleRoot=HASH, verses=COUNT),
    "Parallel": record(
        ref=REF,
        source=TEXT,
        editions=array(record({"approximate": {"const": True}}, source=TEXT, ref=_TEXT_OR_NULL, display=_TEXT_OR_NULL)),
    ),
    "Crossref": record(
        ref=REFS,
        votes=COUNT,
        display=TEXT,
        text=TEXT | {"description": "Its first three verses at most, with a space between them."},
        address=QUARTET | {"description": "Of its first verse."},
        sha256=HASH | {"description": "Of its first verse."},
    ),
    "VerseCrossrefs": record(
        **_CROSSREFS_HEAD,
        kind={"enum": ["verse", "range"]},
        total=COUNT,
        count=COUNT,
        references=array(named("Crossref")),
    ),
    "ChapterCrossrefs": record(
        **_CROSSREFS_HEAD, kind={"const": "chapter"}, verses={"type": "object", "additionalProperties": COUNT}
    ),
    "Links": record(
        **_CROSSREFS_HEAD,
        address=QUARTET,
        scope={"const": "links"},
        sha256=HASH,
        total=COUNT,
        count=COUNT,
        links=array(named("Crossref")),
    ),
    "Markup": record(
        ref=REF,
        source=TEXT,
        marks=array(
            record(
                {"end": COUNT, "level": NUMBER, "text": TEXT, "anchor": TEXT, "targets": TEXT},
                verse=COUNT,
                kind=TEXT,
                start=COUNT,
            )
        ),
    ),
    "Annotations": record(
        ref=REF,
        source=TEXT,
        count=COUNT,
        annotations=array(
            record(
                {"anchor": TEXT, "targets": array(TEXT), "author": TEXT, "action": TEXT},
                id=TEXT,
                kind=TEXT,
                ref=REF,
                start=COUNT,
                text=TEXT,
                source=TEXT,
            )
        ),
    ),
    "Word": record(
        {**_TAGS, "cuts": array(COUNT), "q": array(record(_TAGS, w=TEXT))},
        p=COUNT,
        w=TEXT,
    ),
    "Words": record(
        {
            "title": record(ref=REF, text=TEXT, words=array(named("Word"))),
            "missing": array(NUMBER),
            "approximate": {"const": True},
        },
        ref=REF,
        edition=TEXT,
        source=TEXT,
        count=COUNT,
        attribution=TEXT,
        fields={"type": "object", "additionalProperties": TEXT},
        verses=array(
            record(
                ref=REF,
                display=TEXT,
                book=record(**_BOOK_HEAD),
                chapter=NUMBER,
                verse=NUMBER,
                source=TEXT,
                language=TEXT,
                text=TEXT,
                sha256=HASH,
                words=array(named("Word")),
            )
        ),
    ),
    "LexiconEntry": record(
        id=TEXT,
        lemma=TEXT,
        transliteration=TEXT,
        pronunciation=TEXT,
        gloss=TEXT,
        definition=TEXT,
        derivation=TEXT,
        usage=TEXT,
        source=TEXT,
        original=_TEXT_OR_NULL,
        count=COUNT | {"description": "Of words in `original`. One verse may have several."},
        verseCount=COUNT,
        omitted=COUNT,
        books=array(record(id=TEXT, name=TEXT, count=COUNT, verseCount=COUNT)),
        refs=array(REF),
        attribution=TEXT,
    ),
    "Proof": record(ref=REF, source=TEXT, sha256=HASH, index=COUNT, count=COUNT, path=array(HASH), merkleRoot=HASH),
    "Corpus": record(
        source=TEXT,
        books=COUNT,
        chapters=COUNT,
        verses=COUNT,
        merkleRoot=HASH,
        leaf=TEXT,
        status={"enum": ["pinned", "draft"]},
        layout={"enum": ["full", "compact"]},
    ),
    "Sources": record(
        default=TEXT,
        corpus=named("Corpus"),
        sources=array(
            record(
                {"merkleRoot": HASH, "supersedes": TEXT, "supersededBy": array(TEXT)},
                id=TEXT,
                name=TEXT,
                language=TEXT,
                license=TEXT,
                status={"enum": ["pinned", "draft", "registered"]},
            )
        ),
    ),
    "Discovery": record(
        {"records": record(dna=TEXT, publisher=TEXT, root=TEXT), "notes": record(dna=TEXT), "mcp": URL},
        name=TEXT,
        version=TEXT,
        corpus=named("Corpus"),
        exports={"type": "object", "additionalProperties": record(url=URL, bytes=COUNT, sha256=HASH)},
        openapi=URL,
        llms=URL,
        llmsFull=URL,
        docs=URL,
        tools=URL,
        fabric=record(scheme=TEXT, port=COUNT, resolve=URL),
        auth=TEXT,
    ),
    "Hit": {"allOf": [named("Verse"), record(score=COUNT, matched=array(TEXT), marks=array(array(COUNT)))]},
    "Search": record(
        {"ref": REFS, "original": TEXT, "attribution": TEXT, "lacking": TEXT},
        query=TEXT,
        source=TEXT,
        mode={"enum": ["reference", "phrase", "terms", "idea", "strongs"]},
        total=COUNT,
        hits=array(named("Hit")),
        near=array(named("Hit")),
        words=array(TEXT),
        unmatched=array(TEXT),
        limit=COUNT,
        offset=COUNT,
    ),
    "QuoteCheck": record(
        verdict={"enum": ["exact", "altered", "elsewhere", "not_found"]},
        message=TEXT,
        cited=_TEXT_OR_NULL,
        ref=_TEXT_OR_NULL,
        display=_TEXT_OR_NULL,
        source=TEXT,
        verses=array(named("Verse")),
        differences=array(record(kind={"enum": ["changed", "added", "dropped"]}, ref=REF, quoted=TEXT, actual=TEXT)),
    ),
    "Tools": record(
        instructions=TEXT,
        tools=array(record(name=TEXT, description=TEXT, inputSchema=record(), outputSchema=record(), path=TEXT)),
        prompts=array(record(name=TEXT, description=TEXT, text=TEXT)),
    ),
    "Health": record(status={"const": "ok"}, version=TEXT),
    "Problem": record({"max": COUNT, "suggestion": TEXT}, type=URL, title=TEXT, status=COUNT, detail=TEXT),
}
