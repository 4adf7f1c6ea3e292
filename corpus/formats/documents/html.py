"""Web pages: the text that a reader sees, without the site around it."""

import re
from collections.abc import Iterator, Mapping

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.elements import Collector, Element, Role, read_leniently
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.tags import BLOCKS, INLINE

_LEFT_OUT = "annotation button iframe nav noframes noscript rp rt script select style svg template title xml"
_ROLES = {
    **dict.fromkeys(INLINE, Role.INLINE),
    **dict.fromkeys(BLOCKS, Role.BLOCK),
    **dict.fromkeys(_LEFT_OUT.split(), Role.LEFT_OUT),
    "br": Role.BREAK,
}
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar"}
_SITE_NAMES = {
    *("nav", "navbar", "navigation", "navheader", "navfooter", "navbox", "breadcrumb", "breadcrumbs"),
    *("headerlink", "skip-link", "mw-editsection", "pagenum", "pg-boilerplate"),
}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def html_role(name: str, attributes: Mapping[str, str], parent: Element | None) -> Role:
    if name == "footer" and not (parent and parent.in_article):
        return Role.LEFT_OUT
    if attributes and name not in ("html", "body", "main"):
        names = f"{attributes.get('class', '')} {attributes.get('id', '') if name in ('div', 'ul') else ''}"
        hidden = "hidden" in attributes or _HIDDEN.search(attributes.get("style", ""))
        if hidden or attributes.get("role") in _SITE_ROLES or not _SITE_NAMES.isdisjoint(names.lower().split()):
            return Role.LEFT_OUT
    return _ROLES.get(name, Role.APART)


def paragraphs(source: Source, reading: Reading) -> Iterator[Paragraph]:
    empty = True
    for paragraph in read_leniently(source.lines(), Collector(html_role)):
        empty = False
        yield paragraph
    if empty:
        message = N_("the page has no text outside its scripts and navigation. Copy the text from a browser")
        raise UnreadableError(tr(message))
    source.report.decide(source.file.name, tr("read as HTML, without tags, scripts, styles and navigation"))


def _starts_as_html(source: Source, reading: Reading) -> bool:
    return bool(re.match(r"(?is)(?:<\?xml[^>]*>\s*|(?><!--.*?-->)\s*)*+<(?:!doctype\s+html|html)[\s>]", source.opening))


FORMATS = [
    DocumentFormat(
        name="html",
        suffixes=(".html", ".htm", ".xhtml", ".shtml"),
        sniff=_starts_as_html,
        read=paragraphs,
        place="line",
    )
]
