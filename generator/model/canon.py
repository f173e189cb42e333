"""The 66 books, with the ids of the harness.talk service, and the further books of some Bibles.

Ids and ordinals never change.
"""

from dataclasses import dataclass
from typing import Literal

MAX_NUMBER = 255
"""The highest chapter or verse number: each is one octet of a quartet."""


@dataclass(frozen=True, slots=True)
class Book:
    ordinal: int
    id: str
    name: str
    osis: str
    usfm: str

    @property
    def testament(self) -> Literal["OT", "NT", "DC"]:
        return "OT" if self.ordinal <= 39 else "NT" if self.ordinal <= 66 else "DC"


BOOKS = (
    Book(1, "gn", "Genesis", "Gen", "GEN"),
    Book(2, "ex", "Exodus", "Exod", "EXO"),
    Book(3, "lv", "Leviticus", "Lev", "LEV"),
    Book(4, "nm", "Numbers", "Num", "NUM"),
    Book(5, "dt", "Deuteronomy", "Deut", "DEU"),
    Book(6, "js", "Joshua", "Josh", "JOS"),
    Book(7, "jg", "Judges", "Judg", "JDG"),
    Book(8, "rt", "Ruth", "Ruth", "RUT"),
    Book(9, "1sm", "1 Samuel", "1Sam", "1SA"),
    Book(10, "2sm", "2 Samuel", "2Sam", "2SA"),
    Book(11, "1kg", "1 Kings", "1Kgs", "1KI"),
    Book(12, "2kg", "2 Kings", "2Kgs", "2KI"),
    Book(13, "1ch", "1 Chronicles", "1Chr", "1CH"),
    Book(14, "2ch", "2 Chronicles", "2Chr", "2CH"),
    Book(15, "ezr", "Ezra", "Ezra", "EZR"),
    Book(16, "ne", "Nehemiah", "Neh", "NEH"),
    Book(17, "et", "Esther", "Esth", "EST"),
    Book(18, "jb", "Job", "Job", "JOB"),
    Book(19, "ps", "Psalms", "Ps", "PSA"),
    Book(20, "pr", "Proverbs", "Prov", "PRO"),
    Book(21, "ec", "Ecclesiastes", "Eccl", "ECC"),
    Book(22, "so", "Song of Solomon", "Song", "SNG"),
    Book(23, "is", "Isaiah", "Isa", "ISA"),
    Book(24, "jr", "Jeremiah", "Jer", "JER"),
    Book(25, "lm", "Lamentations", "Lam", "LAM"),
    Book(26, "ez", "Ezekiel", "Ezek", "EZK"),
    Book(27, "dn", "Daniel", "Dan", "DAN"),
    Book(28, "ho", "Hosea", "Hos", "HOS"),
    Book(29, "jl", "Joel", "Joel", "JOL"),
    Book(30, "am", "Amos", "Amos", "AMO"),
    Book(31, "ob", "Obadiah", "Obad", "OBA"),
    Book(32, "jnh", "Jonah", "Jonah", "JON"),
    Book(33, "mi", "Micah", "Mic", "MIC"),
    Book(34, "na", "Nahum", "Nah", "NAM"),
    Book(35, "hk", "Habakkuk", "Hab", "HAB"),
    Book(36, "zp", "Zephaniah", "Zeph", "ZEP"),
    Book(37, "hg", "Haggai", "Hag", "HAG"),
    Book(38, "zc", "Zechariah", "Zech", "ZEC"),
    Book(39, "ml", "Malachi", "Mal", "MAL"),
    Book(40, "mt", "Matthew", "Matt", "MAT"),
    Book(41, "mk", "Mark", "Mark", "MRK"),
    Book(42, "lk", "Luke", "Luke", "LUK"),
    Book(43, "jn", "John", "John", "JHN"),
    Book(44, "ac", "Acts", "Acts", "ACT"),
    Book(45, "rm", "Romans", "Rom", "ROM"),
    Book(46, "1co", "1 Corinthians", "1Cor", "1CO"),
    Book(47, "2co", "2 Corinthians", "2Cor", "2CO"),
    Book(48, "gl", "Galatians", "Gal", "GAL"),
    Book(49, "ep", "Ephesians", "Eph", "EPH"),
    Book(50, "ph", "Philippians", "Phil", "PHP"),
    Book(51, "cl", "Colossians", "Col", "COL"),
    Book(52, "1th", "1 Thessalonians", "1Thess", "1TH"),
    Book(53, "2th", "2 Thessalonians", "2Thess", "2TH"),
    Book(54, "1tm", "1 Timothy", "1Tim", "1TI"),
    Book(55, "2tm", "2 Timothy", "2Tim", "2TI"),
    Book(56, "tt", "Titus", "Titus", "TIT"),
    Book(57, "phm", "Philemon", "Phlm", "PHM"),
    Book(58, "hb", "Hebrews", "Heb", "HEB"),
    Book(59, "jm", "James", "Jas", "JAS"),
    Book(60, "1pe", "1 Peter", "1Pet", "1PE"),
    Book(61, "2pe", "2 Peter", "2Pet", "2PE"),
    Book(62, "1jn", "1 John", "1John", "1JN"),
    Book(63, "2jn", "2 John", "2John", "2JN"),
    Book(64, "3jn", "3 John", "3John", "3JN"),
    Book(65, "jd", "Jude", "Jude", "JUD"),
    Book(66, "re", "Revelation", "Rev", "REV"),
)

DC_BOOKS = (
    Book(101, "tob", "Tobit", "Tob", "TOB"),
    Book(102, "jdt", "Judith", "Jdt", "JDT"),
    Book(103, "esg", "Greek Esther", "EsthGr", "ESG"),
    Book(104, "wis", "Wisdom", "Wis", "WIS"),
    Book(105, "sir", "Sirach", "Sir", "SIR"),
    Book(106, "bar", "Baruch", "Bar", "BAR"),
    Book(107, "lje", "Letter of Jeremiah", "EpJer", "LJE"),
    Book(108, "aza", "Song of the Three", "PrAzar", "S3Y"),
    Book(109, "sus", "Susanna", "Sus", "SUS"),
    Book(110, "bel", "Bel and the Dragon", "Bel", "BEL"),
    Book(111, "1ma", "1 Maccabees", "1Macc", "1MA"),
    Book(112, "2ma", "2 Maccabees", "2Macc", "2MA"),
    Book(113, "3ma", "3 Maccabees", "3Macc", "3MA"),
    Book(114, "4ma", "4 Maccabees", "4Macc", "4MA"),
    Book(115, "1es", "1 Esdras", "1Esd", "1ES"),
    Book(116, "2es", "2 Esdras", "2Esd", "2ES"),
    Book(117, "man", "Prayer of Manasseh", "PrMan", "MAN"),
    Book(118, "aps", "Psalm 151", "AddPs", "PS2"),
    Book(119, "oda", "Odes", "Odes", "ODA"),
    Book(120, "pso", "Psalms of Solomon", "PssSol", "PSS"),
    Book(121, "dag", "Greek Daniel", "DanGr", "DAG"),
    Book(122, "lao", "Laodiceans", "EpLao", "LAO"),
)
"""The deuterocanon and the Apocrypha. The ordinals 67 to 100 are left unknown, as other lists disagree about them."""

ALL_BOOKS = BOOKS + DC_BOOKS
BY_ID = {book.id: book for book in ALL_BOOKS}
BY_ORDINAL = {book.ordinal: book for book in ALL_BOOKS}
BY_USFM = {book.usfm: book for book in ALL_BOOKS}
ONE_CHAPTER = ("ob", "phm", "2jn", "3jn", "jd", "lje", "aza", "sus", "bel", "man", "aps", "lao")
"""In these books, people cite a verse by its number alone."""
