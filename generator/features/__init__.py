"""Each folder is one feature, and exports its record as FEATURE. protocol/feature.py describes the record.

After a change to this list, or to a feature's types or calls, run `make generated`.
"""

NAMES = (
    "search",
    "quote",
    "parallel",
    "markup",
    "words",
    "crossrefs",
    "lexicon",
    "topics",
    "signing",
    "notes",
    "random",
    "content",
    "audio",
    "plans",
    "downloads",
    "translations",
    "helloao",
)
