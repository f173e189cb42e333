"""A plan with dates as iCalendar (RFC 5545): an event for the whole of each day."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from generator.features.plans import days
from generator.protocol.documents import Json

_ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n"})
_LINE_BYTES = 75


def write(title: str, page: str, listed: Sequence[Json]) -> bytes:
    head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//harness//plans//EN"]
    head += [f"{name}:{title.translate(_ESCAPES)}" for name in ("NAME", "X-WR-CALNAME")]
    events = [line for day in listed for line in _event(day, page)]
    return "".join(map(_folded, [*head, *events, "END:VCALENDAR"])).encode()


def _event(day: Json, page: str) -> Iterator[str]:
    """It keeps its id when its readings change, so a subscriber's calendar updates it."""
    date, url = f"{days.as_date(day['day']):%Y%m%d}", f"{page}#day-{day['day']}"
    summary = ": ".join(filter(None, [day.get("title"), day["display"] or day["missing"]]))
    yield "BEGIN:VEVENT"
    yield f"UID:{sha256(url.encode()).hexdigest()[:32]}"
    # The format needs a time of writing, and no clock may reach a site's bytes.
    yield "DTSTAMP:20000101T000000Z"
    yield f"DTSTART;VALUE=DATE:{date}"
    if days.form_of(day["day"]) == days.YEARLY:
        yield "RRULE:FREQ=YEARLY"
    yield f"SUMMARY:{summary.translate(_ESCAPES)}"
    yield f"DESCRIPTION:{url.translate(_ESCAPES)}"
    yield f"URL:{url}"
    yield "TRANSP:TRANSPARENT"
    yield "END:VEVENT"


def _folded(line: str) -> str:
    parts = []
    while len(line.encode()) > _LINE_BYTES:
        parts.append(line.encode()[:_LINE_BYTES].decode(errors="ignore"))
        line = f" {line[len(parts[-1]) :]}"
    return "".join(f"{part}\r\n" for part in (*parts, line))
