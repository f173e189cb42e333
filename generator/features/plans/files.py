"""Each plan as an edition has it: its document, its page and its calendar."""

import orjson

from generator.build.cache import EditionCache
from generator.build.files.scripture import Scripture
from generator.build.pages import pages
from generator.features.plans import PLANS, calendar, layer, plans_of
from generator.features.plans.readings import InEdition
from generator.model.site_layers import SiteLayer
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.documents import Json


def list_files(stored: SiteLayer) -> Files:
    listed = [{"name": each.name, "title": each.title, "count": each.days} for each in layer.outlines(stored)]
    yield (addresses.PLANS_TABLE,), orjson.dumps({"plans": listed})


def files(scripture: Scripture, cache: EditionCache) -> Files:
    site, source = scripture.site, scripture.source
    for plan in layer.read(cache.layer(PLANS.name)).values():
        in_edition, outline = InEdition(source.numbering, plan.numbering), plan.outline
        days = [_day(day, in_edition) for day in plan.days]
        document = {"name": plan.name, "title": plan.title, "source": source.id, "days": days}
        yield (f"{source.prefix}{addresses.PLANS}/{plan.name}",), orjson.dumps(document)
        yield pages.page(scripture, outline.page, "plan", plan=outline, days=days)
        if outline.calendar:
            page = site.url(source, outline.page)
            yield (source.prefix + outline.calendar,), calendar.write(plan.title, page, days)


def listing(scripture: Scripture) -> str:
    return pages.part(scripture, "plan-list", plans=plans_of(scripture.site))


def verse_of_the_day(scripture: Scripture) -> str:
    """Of several plans with a verse a day, it is the longest's."""
    daily = [plan for plan in plans_of(scripture.site) if plan.is_a_verse_a_day]
    return pages.part(scripture, "daily-verse", plan=max(daily, key=lambda plan: plan.days)) if daily else ""


def _day(day: layer.Day, in_edition: InEdition) -> Json:
    ref, display, missing = in_edition.shown(day.readings)
    title = {"title": day.title} if day.title else {}
    key = int(day.day) if day.day.isdecimal() else day.day
    return {"day": key, **title, "ref": ref, "display": display, **({"missing": missing} if missing else {})}
