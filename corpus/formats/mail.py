"""E-mail, as a table with a row for each message. The text is what its sender wrote, without what it quotes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source, decode
from wordkin.corpus.formats.documents.elements import Collector, Role, read_leniently
from wordkin.corpus.formats.documents.html import html_role
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.normalise import well_formed

if TYPE_CHECKING:
    from email.message import Message

_ENVELOPE = re.compile(rb"From \S* .*\d\d:\d\d.*\d{4}")  # starts each message of an mbox
_WROTE = r"(?:wrote|writes|schrieb[^\n:]*|a écrit|escribió|ha scritto|schreef[^\n:]*|escreveu|写道)\s?[:：]"
_INTRODUCTION = rf"^(?:(?:On|Am|Le|El|Il|Op|Em) .*\d.*(?<![.!?])\n)?.*{_WROTE}[ \t]*\n+"
_QUOTED = re.compile(rf"(?m){_INTRODUCTION}(?=>|\Z)|^[ \t]*>.*\n")
# Outlook and its like put the old message below, under its headers.
_OLD_MESSAGE = re.compile(
    r"(?im)^[ \t]*(?:-{2,} ?"
    r"(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original|原始邮件) ?-{2,}"
    r"|\*?(?:From|Von|De|Da|Van|发件人) ?[:：].{1,200}?\s+\*?"
    r"(?:Sent|Date|Gesendet|Envoyé|Enviado(?: el)?|Inviato|Verzonden|发送时间) ?[:：].{1,200}?\s+\*?"
    r"(?:To|Subject|An|Betreff|À|Objet|Para|A|Aan|收件人|主题) ?[:：])"
)
_QUOTING_CLASSES = {"gmail_quote", "yahoo_quoted", "moz-cite-prefix"}


def messages(source: Source, reading: Reading) -> Iterator[Record]:
    from email import message_from_bytes

    source.report.decide(source.file.name, tr("read as mail, without headers, attachments and quoted replies"))
    for line, data in _each_message(source):
        try:
            message = message_from_bytes(data)
            text = _written(message, reading.encoding)
        except RecursionError:
            yield line, Cause(tr("its parts are nested too deeply"))
            continue
        headers = {"sender": _people(message, "from"), "date": _date(message), "to": _people(message, "to")}
        yield line, {"text": text, **headers, "subject": _header(message, "subject")}


def _each_message(source: Source) -> Iterator[tuple[int, bytes]]:
    start = 1
    lines: list[bytes] = []
    is_mbox = source.head.lstrip(b"\xef\xbb\xbf\r\n").startswith(b"From ")
    with source.open() as stream:
        for number, line in enumerate(stream, 1):
            line = line.removeprefix(b"\xef\xbb\xbf")
            if is_mbox and _ENVELOPE.match(line):
                if lines:
                    yield start, b"".join(lines)
                start, lines = number, []
            elif lines or line.strip():
                lines.append(line[1:] if is_mbox and line.startswith(b">From ") else line)
    yield start, b"".join(lines)


def _written(message: "Message", encoding: str) -> str:
    bodies = list(_bodies(message))
    plain = [_text(part, encoding) for part in bodies if part.get_content_subtype() == "plain"]
    if not any(map(str.strip, plain)):
        pages = (_text(part, encoding).split("\n") for part in bodies if part.get_content_subtype() == "html")
        plain = [each.text for lines in pages for each in read_leniently(lines, Collector(_role))]
    text = "\n".join(plain).rstrip() + "\n"
    return _QUOTED.sub("", _OLD_MESSAGE.split(text, maxsplit=1)[0]).strip()


def _bodies(part: Any) -> Iterator["Message"]:
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() == "text":
        yield part
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        for each in part.get_payload():
            yield from _bodies(each)


def _role(name: str, attributes: Any, parent: Any) -> Role:
    is_quoted = name == "blockquote" or not _QUOTING_CLASSES.isdisjoint(attributes.get("class", "").split())
    return Role.LEFT_OUT if is_quoted else html_role(name, attributes, parent)


def _text(part: Any, encoding: str) -> str:
    return decode(part.get_payload(decode=True), encoding or part.get_content_charset() or "").replace("\r\n", "\n")


def _header(message: "Message", name: str) -> str:
    from email.errors import HeaderParseError
    from email.header import decode_header

    value = message.get(name, "")
    try:
        parts = decode_header(value)
    except HeaderParseError:
        parts = [(str(value), None)]
    text = "".join(each if isinstance(each, str) else decode(each, charset or "") for each, charset in parts)
    return well_formed(" ".join(text.split()))


def _people(message: "Message", name: str) -> str:
    """Their addresses, which stay the same while the names beside them vary."""
    written = _header(message, name)
    return "; ".join(dict.fromkeys(re.findall(r"[\w.%+'-]{1,64}@[\w.-]+", written.lower()))) or written


def _date(message: "Message") -> str:
    from email.utils import parsedate_to_datetime

    written = _header(message, "date")
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return written


def _starts_as_mail(source: Source, reading: Reading) -> bool:
    """A memo has From and Date too, but none of the headers that programs add."""
    if not re.match(rb"From |[A-Z][\w-]+: ", source.head):
        return False
    headers = re.split(rb"\r?\n\r?\n", source.head)[0].lower()
    names = set(re.findall(rb"(?m)^([\w-]+):", headers))
    is_by_a_program = _ENVELOPE.match(source.head) or names & {b"message-id", b"mime-version", b"received"}
    return bool(is_by_a_program) and len(names) > 1


FORMATS = [
    TableFormat(name="mail", suffixes=(".eml", ".mbox", ".mbx"), binary=True, sniff=_starts_as_mail, read=messages)
]
