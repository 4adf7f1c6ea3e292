"""HTML that has strayed into other text, such as the cells of a table."""

import re
from html import unescape
from html.entities import html5

# The elements that may stand inside a word. Every other one parts the words around it.
_INLINE = (
    "a abbr acronym b bdi bdo big cite code del dfn em font i ins kbd mark nobr q ruby rb s samp small span strike "
    "strong sub time tt u var wbr"
)
INLINE = frozenset(_INLINE.split())
_BLOCKS = (
    "address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1 h2 "
    "h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody tfoot thead tr ul"
)
BLOCKS = frozenset(_BLOCKS.split())
_OTHERS = "audio br col colgroup head iframe img input link meta o:p picture source sup td th title video"

# An attribute needs a value, or else the "<b and c>" of a comparison would pass for a tag.
_ATTRIBUTE = r"""\s++(?:[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)|allowfullscreen|controls|nowrap|open)"""
_TAG = re.compile(
    rf"</?({'|'.join(sorted({*INLINE, *BLOCKS, *_OTHERS.split()}))})(?:{_ATTRIBUTE})*+\s*+/?>"
    r"|<(script|style)\b[^<>]*+>(?:(?!</?\2).)*+</\2\s*>"
    r"|<!--(?:(?!<!--|-->).)*+-->|<!doctype html[^<>]*+>",
    re.IGNORECASE | re.DOTALL,
)
# Exports often escape twice. Without its semicolon, "&copy" is more likely part of a link.
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")


def without_tags(text: str) -> str:
    """The text without HTML's own tags, and with its entities as characters. `a <x and y> b` stays as it is."""
    if "<" in text:
        text = _TAG.sub(_gap, text)
    return _ENTITY.sub(_character, text) if "&" in text else text


def _gap(tag: re.Match[str]) -> str:
    name = (tag[1] or "").lower()
    if name in INLINE:
        return ""
    return "\n\n" if name in BLOCKS else " "


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return unescape(f"&{name}") if name.startswith("#") or name in html5 else entity[0].replace("&amp;", "&")
