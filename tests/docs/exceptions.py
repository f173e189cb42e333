"""The examples that test_examples.py does not simply run. Each is given by its page and by how it starts."""

ACCOUNT = "It needs an account with a host."
CONDUCTOR = "It needs a conductor. tests/linker/real_holochain.py makes the same call."
STUDY_DOWNLOAD = "It downloads study data. tests/study/whole.py runs it on a copy of that data."
SYSTEM = "It changes or starts the machine's own web server. tests/hosts runs the same config on a free port."

TUTORIAL = "tutorial.md"
NOTES_WALK_THROUGH = ("guides/linker.md", "Take a note from a reviewer")
"""test_pages.py follows that page and this section, which start their own servers."""

NOT_RUN = {
    "README.md": {"make": "It installs from the network. The tutorial's test runs `make`."},
    "guides/deploy.md": {
        "gh repo": ACCOUNT,
        "npx ": ACCOUNT,
        "sam deploy": ACCOUNT,
        "harness deploy": ACCOUNT,
        "harness host nginx": SYSTEM,
        "harness host caddy": SYSTEM,
    },
    "guides/library.md": {"harness deploy": ACCOUNT},
    "guides/linker.md": {
        "harness host caddy": SYSTEM,
        "H2HC_LINKER_CONDUCTOR_URL": CONDUCTOR,
        'curl "127.0.0.1:1611/api/$DNA': CONDUCTOR,
        "sqlite3": "It needs SQLite's shell, which is no part of harness.",
    },
    "guides/publish.md": {
        "harness layer add crossrefs\n": STUDY_DOWNLOAD,
        "harness ingest wlc-oshb": STUDY_DOWNLOAD,
        "harness ingest sblgnt-morphgnt": STUDY_DOWNLOAD,
        "harness layer add lexicon": STUDY_DOWNLOAD,
    },
}
"""With the reason. Their `harness` commands and flags must still exist, and their code must parse."""

_USFM = r"""
printf '%%s\n' '\id JHN' '\c 11' '\p' '\v 35 Jesus \add %s\add*.' > john.usfm && python -m zipfile -c %s john.usfm"""
_SEVEN_VERSES = r"""
{ printf '%s\n' '\id JHN' '\c 11' '\p'; printf '\\v %s A verse.\n' 1 2 3 4 5 6 7; } > john.usfm
python -m zipfile -c engweb_usfm.zip john.usfm"""

PREPARED = {
    "guides/deploy.md": {
        "harness build --layout compact --base-url https://NAME.ACCOUNT": "cd ..",
        "harness build --base-url https://NAME.github.io": (
            """printf '[site]\\nhost = "github-pages"\\n' >> corpus/sources.toml"""
        ),
    },
    "guides/library.md": {
        "harness init bibles": """mkdir downloads && echo 'John 11:35 Jesus wept.' > downloads/engwebp.txt
echo 'John 11:35 Jesús lloró.' > downloads/sparv1909.txt""",
        "harness init sharded": "cd ..",
    },
    "guides/publish.md": {
        "harness init my-bible": _USFM % ("wept", "engweb_usfm.zip"),
        "harness ingest web-r2": "cd .." + _USFM % ("cried", "corrected.zip") + " && cd my-bible",
        "harness revise": "sed -i 's/Jesus cried/Jesus sobbed/' corpus/web-r2/43-jn.tsv",
        "harness upgrade": "cd ..",
    },
    "guides/your-site.md": {
        "harness init society": _SEVEN_VERSES,
        "cp ": "echo '<svg/>' > ../logo.svg && echo %PDF > ../leaflet.pdf",
        "harness layer add audio": "mkdir ../john-audio && echo ID3 > ../john-audio/John-11.mp3",
    },
}
"""What the page's prose takes the reader to have done before a command."""
