"""A few entries in the forms of Strong's two dictionaries. Their wording is model-labelled, and not Strong's."""

from pathlib import Path

from tests.sites import add_source, excerpt, harness
from tests.study import tagged

HEBREW = """<?xml version="1.0" encoding="utf-8"?>
<lexicon xmlns="http://openscriptures.github.com/morphhb/namespace">
  <entry id="H430">
    <w pos="n-m" pron="el-o-HEEM" xlit="elohim" xml:lang="heb">אֱלֹהִים</w>
    <note>xlit corrected</note>
    <source>the plural of <w src="H433">433</w><note>was 434</note>;</source>
    <meaning><def>powers</def> of any kind;
      most often the one <def>God</def> &lt;b&gt;</meaning>
    <usage>× great, God.</usage>
  </entry>
  <entry id="H853"><w pron="ayt" xlit="et">אֵת</w><usage>(the sign of an) object.</usage></entry>
  <entry id="H1004"><w pron="BAH-yit" xlit="bayit">בַּיִת</w><meaning>a <def>house</def></meaning></entry>
  <entry id="H4210"><w pron="miz-MOR" xlit="mizmor">מִזְמוֹר</w><meaning>a <def>psalm</def></meaning></entry>
  <entry id="H5416">
    <w pos="n-pr-m" pron="na-TAN" xlit="Natan">נָתָן</w>
    <meaning><def>given</def>; a prophet</meaning><usage>Nathan.</usage>
  </entry>
</lexicon>
"""
GREEK = """<?xml version='1.0' encoding='utf-8' standalone='yes'?>
<!DOCTYPE strongsdictionary [<!ELEMENT strongsdictionary (prologue, entries) >]>
<strongsdictionary><prologue>A sample</prologue><entries>
<entry strongs="00025"><strongs>25</strongs> <greek unicode="ἀγαπάω" translit="agapaō"/>
 <strongs_def> to love</strongs_def></entry>
<entry strongs="00026">
 <strongs>26</strongs> <greek unicode="ἀγάπη" translit="agapē"/> <pronunciation strongs="a-GA-pay"/>, or
 <greek unicode="ἀγάπα" translit="agapa"/> <pronunciation strongs="a-GA-pa"/>
 <strongs_derivation>a noun of <strongsref language="GREEK" strongs="25"/>;</strongs_derivation>
 <strongs_def> properly, a welcome (of a guest), i.e.
 good will</strongs_def><kjv_def>:--love:--charity, love(-d).</kjv_def>
 Like <strongsref language="HEBREW" strongs="0160"/>.
</entry>
<entry strongs="00027"><strongs>27</strongs> Not Used </entry>
<entry strongs="02316"><greek unicode="θεός" translit="theos"/><strongs_def> a god</strongs_def></entry>
</entries></strongsdictionary>
"""


def write(folder=Path()):
    """The paths of the Hebrew's file and the Greek's."""
    paths = folder / "HebrewStrong.xml", folder / "strongsgreek.xml"
    for path, text in zip(paths, (HEBREW, GREEK), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def corpus_with_lexicon(corpus):
    """Some of the KJV, the Hebrew sample, and the Greek one that has lemmas and no numbers."""
    corpus.mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "kjv-small"\n')
    add_source(corpus, "kjv-small", excerpt("gn.1", "ps.51", "jn.3", "1jn.4"))
    add_source(corpus, "hebrew", tagged.hebrew())
    add_source(corpus, "greek", tagged.greek())
    harness("layer", "add", "lexicon", *write(corpus.parent), "--corpus", corpus)
    return corpus
