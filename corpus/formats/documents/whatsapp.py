"""WhatsApp's exported chats: a paragraph for each message, grouped by its speaker.

Dates are written as the phone's language has them. They are only recognised, never parsed, so their order is no matter.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading

_MARKS = "\ufeff\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_DATE = r"\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4}\.?[,،]?"
_WORD = r"(?:[^\W\d][^\s\d\]]{0,11}\s?){0,2}"  # such as PM, p. m., klo, à or 下午
_CLOCK = r"\d\d?[:.]\d\d"
_ANDROID = rf"{_DATE}\s{_WORD}{_CLOCK}\s?{_WORD}\s[-–]\s"
_IOS = rf"\[{_DATE}\s{_WORD}{_CLOCK}(?:[:.]\d\d)?\s?{_WORD}\]\s"
_COPIED = rf"\[{_CLOCK}\s?{_WORD}, {_DATE}\]\s"
# A notice such as 'Ann changed the subject to "a: b"' has no speaker.
_MESSAGE = re.compile(rf'[{_MARKS}]*(?:{_ANDROID}|{_IOS}|{_COPIED})(?:((?:[^:"“„«]|"[^":]*"){{1,60}}):(?:\s|$))?')
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b")
# iOS starts its notices with U+200E, and Android puts them in angle brackets, in every language.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]{1,60}>$|null$|(?:This message was deleted|You deleted this message)\.?$"
    r"|Missed (?:group )?(?:voice|video) call$|(?:live )?location(?: shared|: https://\S+)$"
    r"|.{1,200}\.\w{2,4} \(file attached\)$|[A-Z]{3}-\d{8}-WA\d+\.\w+ \([^()]*\)$"
)
_LAST_NOTICE = re.compile(r"\u200e<[^<>]*>$|\u200e\w+ omitted$|<This message was edited>$")


def messages(source: Source, reading: Reading) -> Iterator[Paragraph]:
    spoken = notices = 0
    for number, speaker, lines in _entries(source):
        notice = _NOTICE.match(lines[0])
        if notice or not speaker:
            notices += 1
        if speaker:
            spoken += 1
            said = {at: line for at, line in enumerate(lines, number) if line.strip()}
            if notice:
                del said[number]  # a caption may follow
            text = _LAST_NOTICE.sub("", "\n".join(said.values()).strip())
            yield Paragraph(min(said, default=number), text, speaker, places=tuple(said))
    if not spoken:
        raise UnreadableError(tr("no WhatsApp messages were found in it. If it is plain text, use --read-as text"))
    source.report.decide(source.file.name, tr("read as a WhatsApp chat, without times; speakers are groups"))
    if notices:
        source.report.tally(source.file.name, _decision, notices)


def _decision(notices: int) -> str:
    return ngettext(
        "{count:,} notice, such as of a picture, was left out",
        "{count:,} notices, such as of pictures, were left out",
        notices,
    )


def _entries(source: Source) -> Iterator[tuple[int, str, list[str]]]:
    """Each message's first line number, speaker and lines."""
    first, speaker = 0, ""
    lines: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        start = _MESSAGE.match(line)
        if start:
            if lines:
                yield first, speaker, lines
            first, lines = number, [line[start.end() :].strip()]
            speaker = " ".join((start[1] or "").strip(f"{_MARKS}~ \u202f").split())
        elif lines:
            lines.append(line)
        elif line.strip():
            source.report.skip(source.file.name, number, Cause(tr("before the first message"), routine=True))
    if lines:
        yield first, speaker, lines


def _starts_as_chat(source: Source, reading: Reading) -> bool:
    """A log has times and colons too, so with the dates of a log it takes a further sign."""
    lines = source.opening.splitlines()
    if not any(map(_MESSAGE.match, lines[:3])):
        return False
    starts = [start for start in map(_MESSAGE.match, lines) if start]
    speakers = [start[1] for start in starts if start[1]]
    if not speakers or any(map(_LOG_LEVEL.search, speakers)):
        return False
    if re.search("whatsapp|_chat", PurePath(source.file.name).name, re.IGNORECASE) or "\u200e" in source.opening:
        return True
    return 2 * len(speakers) >= len(starts) and not re.match(r"\[\d{4}-", starts[0][0])


FORMATS = [DocumentFormat(name="whatsapp", sniff=_starts_as_chat, read=messages, place="line")]
