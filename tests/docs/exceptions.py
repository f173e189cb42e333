"""The examples that test_examples.py does not simply run. Each is given by its page and by how it starts."""

SYNOPSIS = "It is a synopsis, with placeholders."
ACCOUNT = "It needs an account with a host."
DOWNLOAD = "It downloads the 1611 text. tests/ingest reads a copy of that archive."
STUDY_DOWNLOAD = "It downloads study data. tests/study/whole.py runs it on a copy of that data."
SYSTEM = "It changes or starts the machine's own web server. tests/hosts runs the same config on a free port."

WALK_THROUGHS = ("tutorial.md", "notes.md")
"""test_pages.py follows these pages, which start their own servers."""

NOT_RUN = {
    "README.md": {
        "make": "It installs from the network, or runs these tests. The tutorial's test runs `make`.",
        "harness ingest kjv-1611": DOWNLOAD,
        "import gzip": "It needs the whole Bible. test_install.py runs it.",
    },
    "api.md": {"harness get": SYNOPSIS},
    "building.md": {"harness build [": SYNOPSIS},
    "editions.md": {"harness init my-bible [": SYNOPSIS},
    "hosts-s3.md": {"sam deploy": ACCOUNT, "harness deploy s3://my-bible": ACCOUNT, "harness deploy s3://B": SYNOPSIS},
    "hosts-vercel.md": {"npx vercel": ACCOUNT},
    "hosts.md": {
        "gh repo": ACCOUNT,
        "npx wrangler": ACCOUNT,
        "harness host nginx": SYSTEM,
        "harness host caddy": SYSTEM,
        "harness serve [": SYNOPSIS,
    },
    "ingest.md": {"harness ingest ID": SYNOPSIS, "harness ingest kjv-1611": DOWNLOAD},
    "linker.md": {
        "harness host caddy": SYSTEM,
        "const client = await WebConductor": "It needs the linker's own browser extension.",
    },
    "linker-store.md": {"sqlite3": "It needs SQLite's shell, which is no part of harness."},
    "records.md": {"harness verify DIR": SYNOPSIS, 'harness get "John 3:16" --from DIR': SYNOPSIS},
    "search.md": {"harness search": SYNOPSIS},
    "study.md": {
        "harness layer add crossrefs  ": STUDY_DOWNLOAD,
        "harness ingest wlc-oshb": STUDY_DOWNLOAD,
        "harness ingest sblgnt-morphgnt": STUDY_DOWNLOAD,
        "harness layer add lexicon ": STUDY_DOWNLOAD,
    },
    "verifying.md": {"harness verify [": SYNOPSIS},
}
"""With the reason. Their `harness` commands and flags must still exist, and their code must parse."""

_USFM = r"""
printf '%%s\n' '\id JHN' '\c 11' '\p' '\v 35 Jesus \add %s\add*.' > john.usfm && python -m zipfile -c %s john.usfm"""

PREPARED = {
    "books.md": {"harness ingest web": _USFM % ("wept", "engweb_usfm.zip")},
    "editions.md": {
        "harness diff": "sed -i 's/Jesus wept/Jesus cried/' corpus/kjv-1769-r2/43-jn.tsv",
        "harness ingest web-2025": _USFM % ("wept", "old.zip")
        + " && harness ingest web-2020 old.zip"
        + _USFM % ("cried", "web-2025.zip"),
        "harness upgrade": "harness init my-bible --empty",
    },
    "hosts.md": {
        "harness check https://bible.example.org\n": "cd ..",
        "harness build --base-url https://NAME.github.io": (
            """printf '[site]\\nhost = "github-pages"\\n' >> corpus/sources.toml"""
        ),
    },
    "layers.md": {
        "harness layer add": _USFM % ("wept", "engwebp_usfm.zip") + " && harness ingest web engwebp_usfm.zip"
    },
}
"""What the page's prose takes the reader to have done before a command."""
