import shutil

import pytest

from tests.audit import sealed_site
from tests.sites import BASE, add_source, edit, excerpt, harness, load, sign, small_corpus


def two_signed_sources(corpus):
    """The second is compact, and has a name of its own for a book and a table of spellings."""
    small_corpus(corpus, ("rt.3", "ps.3", "jn.3"))
    add_source(corpus, "second", excerpt("ps.23", "jd.1"), layout="compact")
    with (corpus / "second/source.toml").open("a") as metadata:
        metadata.write('\n[books]\nps = "Salmos"\n')
    (corpus / "second/spelling.tsv").write_text("# A private remark\nmaketh\tmakes\n")
    for source in ("kjv-small", "second"):
        sign(corpus, source)
    return corpus


@pytest.fixture(scope="session")
def signed_pair(build_once):
    def fill(home):
        harness("build", "--corpus", two_signed_sources(home / "corpus"), "--out", home / "dist", "--base-url", BASE)

    return build_once("signed-pair", fill) / "dist"


@pytest.fixture
def mirror(signed_pair, tmp_path):
    """./dist, a copy of the signed site that may be damaged."""
    return shutil.copytree(signed_pair, tmp_path / "dist")


@pytest.fixture
def trusted(signed_pair):
    """The flags that give the true root and publisher."""
    discovery = load(signed_pair / ".well-known/harness.json")
    return "--root", discovery["corpus"]["merkleRoot"], "--publisher", discovery["records"]["publisher"]


@pytest.fixture
def excused(mirror):
    """A mirror that makes every claim which could excuse a file: another version, and templates of its own."""
    version = load(mirror / "tables/build.json")["version"]
    for path in ("tables/build.json", ".well-known/harness.json"):
        edit(mirror / path, f'"version":"{version}"', '"version":"99"')
    edit(mirror / "tables/build.json", '"templates":{}', '"templates":{"pages/base.html":"","llms.txt":""}')
    return mirror


@pytest.fixture(scope="session")
def sealed(build_once):
    """The folder of a site with every kind of input, its dist/ too."""
    return build_once("sealed", sealed_site.make)


@pytest.fixture(scope="session")
def publisher(sealed):
    return load(sealed / "dist/.well-known/harness.json")["records"]["publisher"]


@pytest.fixture
def copied(sealed, tmp_path):
    """A mirror's copy of that site's inputs. It is not in the working folder, whose templates the checker trusts."""
    return shutil.copytree(sealed, tmp_path / "mirror", ignore=shutil.ignore_patterns("dist"))
