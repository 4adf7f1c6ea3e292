"""EPUB. Chapters are read as a browser would, since many are not the well-formed XML that they should be."""

import re
from collections.abc import Mapping

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.charset import declared_encoding
from wordkin.corpus.formats.documents.elements import Collector, Element, Role, read_leniently
from wordkin.corpus.formats.documents.html import html_role
from wordkin.corpus.formats.office.body import END_OF_LINK, LINK, LOCKED, Body
from wordkin.corpus.formats.office.package import Package, beside

_ENCRYPTED_CHAPTER = re.compile(rb"""\.x?html?["']""")  # a book without DRM may list its fonts as encrypted
_INNER_LINK = re.compile(r"""(?is)(?:<sup>)?<a\s[^<>]*?href=["'](?![a-z]+:)[^<>]*+(?<!/)>(.{0,500}?)</a>""")
_SUP = re.compile(r"(?i)</?sup\b[^<>]*>")


def read(data: bytes, body: Body) -> None:
    package = Package(data, body)
    if _ENCRYPTED_CHAPTER.search(package.read("META-INF/encryption.xml")):
        raise UnreadableError(tr(LOCKED))
    rootfile = package.tree("META-INF/container.xml", lenient=True).find(".//{*}rootfile")
    listing = "" if rootfile is None else rootfile.get("full-path", "")
    book = package.tree(listing, lenient=True)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    for wanted in dict.fromkeys(each.get("idref", "") for each in book.iter("{*}itemref")):
        item = items.get(wanted, {})
        part = beside(listing, item.get("href", wanted))
        chapter = b"" if item.get("media-type", "").startswith("image/") else package.read(part)
        if chapter:
            body.texts += page_texts(chapter)
        else:
            body.lose(part)


def page_texts(page: bytes) -> list[str]:
    import webencodings

    text, _ = webencodings.decode(page, webencodings.lookup(declared_encoding(page)) or "utf-8")
    marked = _INNER_LINK.sub(lambda link: LINK + _SUP.sub("", link[1]) + END_OF_LINK, text)
    return [each.text for each in read_leniently(marked.splitlines(), Collector(_role))]


def _role(name: str, attributes: Mapping[str, str], parent: Element | None) -> Role:
    """In a book, a footer belongs to the text: it names the author of a quotation."""
    return Role.BLOCK if name == "footer" else html_role(name, attributes, parent)
