"""Publishes the downloads, and lists them on the home page."""

from markupsafe import Markup

from generator.build.files.scripture import Scripture
from generator.build.pages import pages
from generator.features.downloads import FORMATS, formats_of
from generator.output.files import Files


def files(scripture: Scripture, name: str) -> Files:
    source, path = scripture.source, FORMATS[name].path(scripture.source.id)
    yield scripture.site.export_paths(source, path), FORMATS[name].write(scripture.edition)


def listing(scripture: Scripture) -> Markup:
    return pages.part(scripture, "download-list", formats=formats_of(scripture.site))
