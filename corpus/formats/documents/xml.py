"""XML, with the conventions of TEI. Expat is given no way to open a file, so no entity or DTD is ever fetched."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html.entities import html5
from typing import TYPE_CHECKING

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.elements import Collector, Element, Role, read_leniently
from wordkin.corpus.formats.documents.html import html_role
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.tags import without_tags

if TYPE_CHECKING:
    from pyexpat import XMLParserType

_NAMES = {
    Role.BLOCK: "ab div head item lg li p para row sp u",
    Role.APART: "br cb cell footnote gap l lb mw note pb s space stage td w",
    Role.INLINE: "b bold c em emph emphasis hi i italic pc span strong",
    Role.LEFT_OUT: "teiheader",
}
_TEI_NAMES = {
    Role.APART: "caesura figure incident kinesic milestone pause shift vocal writing",
    Role.INLINE: "add app choice corr expan foreign lem name persname placename q rdg rdggrp reg said seg subst",
    Role.LEFT_OUT: "del desc facsimile figdesc fw standoff wit witdetail",
}
_READINGS = {"lem", "rdg", "rdggrp"}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_TEI_ROLES = _ROLES | {name: role for role, names in _TEI_NAMES.items() for name in names.split()}
_TEI = re.compile(r"<(?:\w+:)?(?:TEI(?:\.2)?|teiCorpus|teiHeader)[\s>]")
_FEED = re.compile(r"<(?:rss|feed)[\s>]|//purl\.org/rss/")
_FEED_FIELDS = (
    "author comments commentrss created creator date docs generator guid id image issued language lastbuilddate link "
    "modified pubdate published ttl updated url"
)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")


def paragraphs(source: Source, reading: Reading) -> Iterator[Paragraph]:
    is_tei = bool(_TEI.search(source.opening))
    is_html = bool(re.match(r"(?:<[?!][^>]*>\s*)*<html[\s>]", source.opening))
    is_feed = bool(_FEED.search(source.opening))
    collector = Collector(_tei_role if is_tei else html_role if is_html else _feed_role if is_feed else _role)
    fault = _first_fault(source.aside())
    if fault:
        message = N_("line {line} is not well-formed XML, so the file was read leniently, as a web page is")
        source.report.decide(source.file.name, tr(message, line=fault))
        found = read_leniently((_CDATA.sub("", line) for line in source.lines()), collector)
    else:
        found = _read_strictly(source, collector)
    empty = True
    for paragraph in found:
        empty = False
        # Feeds and database dumps hold HTML as the text of an element.
        yield paragraph if is_tei or is_html else replace(paragraph, text=without_tags(paragraph.text))
    if empty:
        raise UnreadableError(tr("the XML has no text between its tags. To count attributes too, use --read-as text"))
    if is_tei:
        source.report.decide(source.file.name, tr("read as TEI, without its header, tags and rejected readings"))
    elif is_feed:
        source.report.decide(source.file.name, tr("read as a news feed, without tags, links, dates and authors"))
    else:
        source.report.decide(source.file.name, tr("read as XML, without tags and attributes"))


def _role(name: str, attributes: Mapping[str, str], parent: Element | None) -> Role:
    return _ROLES.get(name, Role.UNKNOWN)


def _feed_role(name: str, attributes: Mapping[str, str], parent: Element | None) -> Role:
    return Role.LEFT_OUT if name in _FEED_FIELDS.split() else _role(name, attributes, parent)


def _tei_role(name: str, attributes: Mapping[str, str], parent: Element | None) -> Role:
    if attributes.get("break") == "no":
        return Role.JOIN
    if name in ("sic", "orig", "abbr") and parent and parent.name == "choice":
        return Role.LEFT_OUT
    # Of alternatives the first counts, which is the editor's own if there is one.
    if parent and ((parent.name == "choice" and parent.kept) or (name in _READINGS and parent.kept & _READINGS)):
        return Role.LEFT_OUT
    return _TEI_ROLES.get(name, Role.UNKNOWN)


def _parser() -> "XMLParserType":
    from xml.parsers import expat

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # an entity that only a DTD declares, such as &eacute;, is then no error
    return parser


def _first_fault(source: Source) -> int:
    """The first line that is not well-formed, or 0. Entities that expand too far are refused before any is kept."""
    from xml.parsers import expat

    room = limits.XML_EXPANSION * source.survey.size + 100_000
    too_far = UnreadableError(tr("its XML entities expand to far more text than the file holds. Use --read-as text"))

    def count(text: str, attributes: object = None) -> None:
        nonlocal room
        room -= len(text)
        if room < 0:
            raise too_far

    def watch(*declaration: object) -> None:
        parser.CharacterDataHandler = parser.StartElementHandler = count

    parser = _parser()
    parser.EntityDeclHandler = watch
    try:
        for block in source.blocks():
            parser.Parse(block)
        parser.Parse("", True)
    except expat.ExpatError as error:
        if expat.errors.messages[error.code] == expat.errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            raise too_far from None
        return error.lineno
    return 0


def _read_strictly(source: Source, collector: Collector) -> Iterator[Paragraph]:
    def leave_out(*entity: object) -> int:
        source.report.decide(source.file.name, tr("entities that are defined in other files were left out"))
        collector.data(" ")
        return 1

    def undeclared(name: str, is_parameter: bool) -> None:
        if f"{name};" in html5:
            collector.data(html5[f"{name};"])
        else:
            leave_out()

    parser = _parser()
    parser.buffer_text = True
    collector.parser_line = lambda: parser.CurrentLineNumber
    parser.StartElementHandler = collector.start
    parser.EndElementHandler = collector.end
    parser.CharacterDataHandler = collector.data
    parser.SkippedEntityHandler = undeclared
    parser.ExternalEntityRefHandler = leave_out
    for block in source.blocks():
        parser.Parse(block)
        yield from collector.take()
    parser.Parse("", True)
    collector.close()
    yield from collector.take()


def _starts_as_xml(source: Source, reading: Reading) -> bool:
    return source.opening.startswith("<?xml ") or bool(_TEI.match(source.opening))


FORMATS = [DocumentFormat(name="xml", suffixes=(".xml", ".tei"), sniff=_starts_as_xml, read=paragraphs, place="line")]
