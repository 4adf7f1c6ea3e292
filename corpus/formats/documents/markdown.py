"""Markdown, as the text that it renders to."""

import re
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.elements import flowing
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.tags import without_tags

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=]).*?\n(?:\1|\.\.\.)[ \t]*\n", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")


def paragraphs(source: Source, reading: Reading) -> Iterator[Paragraph]:
    from markdown_it import MarkdownIt

    name = source.file.name
    source.report.decide(name, tr("read as Markdown, without its marks and the addresses of links"))
    text = _FOOTNOTE_MARK.sub("", "".join(source.blocks()))
    front = _FRONT_MATTER.match(text)
    if front:
        text = "\n" * front[0].count("\n") + text[front.end() :]
        source.report.decide(name, tr("the front matter was left out"))
    row: list[str] | None = None  # the cells of a table's row make one paragraph
    line = 1
    for token in MarkdownIt("js-default", {"html": True}).parse(text):
        line = token.map[0] + 1 if token.map else line
        if token.type == "tr_open":
            row = []
        elif token.type == "tr_close":
            yield Paragraph(line, " ".join(row or ()))
            row = None
        elif token.type == "inline" and row is not None:
            row.append(_plain(token))
        elif token.type == "inline":
            yield flowing(_plain(token), count(line))
        elif token.type == "html_block":
            yield Paragraph(line, without_tags(token.content))
        elif token.type == "code_block":  # people indent prose too
            yield flowing(token.content, count(line))
        elif token.type == "fence":
            source.report.decide(name, tr("fenced blocks of code were left out"))


def _plain(inline: "Token") -> str:
    parts = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "html_inline":
            parts.append(without_tags(token.content).replace("\n\n", " "))
        elif token.type == "image":
            parts.append(" ")
    return "".join(parts)


FORMATS = [
    DocumentFormat(name="markdown", suffixes=(".md", ".markdown", ".rmd", ".qmd"), read=paragraphs, place="line")
]
