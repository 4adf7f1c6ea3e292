"""WhatsApp's exported chats: a paragraph for each message, grouped by its speaker.

Dates are written as the phone's language has them. They are only recognised, never parsed, so their order is no matter.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.fields import NONE
from wordkin.corpus.model.settings import Reading

_MARKS = "\ufeff\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_DATE = r"\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4}\.?[,،]?"
_WORD = r"(?:[^\W\d][^\s\d\]]{0,11}\s?){0,2}"  # such as PM, p. m., klo, à or 下午
_CLOCK = r"\d\d?[:.]\d\d"
_ANDROID = rf"{_DATE}\s{_WORD}{_CLOCK}\s?{_WORD}\s[-–]\s"
_IOS = rf"\[{_DATE}\s{_WORD}{_CLOCK}(?:[:.]\d\d)?\s?{_WORD}\]\s"
_COPIED = rf"\[{_CLOCK}\s?{_WORD}, {_DATE}\]\s"
# A notice such as 'Ann changed the subject to "a: b"' has no speaker.
_HAS_A_TIME = re.compile(r"[:.]\d\d")
_MESSAGE = re.compile(rf'[{_MARKS}]*(?:{_ANDROID}|{_IOS}|{_COPIED})(?:((?:[^:"“„«]|"[^":]*"){{1,60}}):(?:\s|$))?')
_ENCRYPTED = re.compile(
    r"(?i)end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta|端到端|端對端|WhatsApp\b.*\. "
)
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b")
# iOS starts its notices with U+200E, and Android puts many in angle brackets, in every language.
_MARKED_NOTICE = re.compile(
    r"\u200e.*|<[^<>]{1,60}>$|null$|[^:]{1,30}: https://maps\.google\.com/\S+$|(?:live )?location shared$"
    r"|[^/]{1,200}\.(?:\w{2}\d|opus|webp|jpe?g|png|pdf|vcf|docx?|xlsx?|pptx?|zip|txt) \([^()\d]{4,30}\)$"
    r"|[A-Z]{3}-\d{8}-WA\d+\.\w+ \([^()]*\)$"
)
_LAST_NOTICE = re.compile(r"\u200e<[^<>]*>$|\u200e\w+ omitted$")
_IN_BRACKETS = re.compile(r"<([^<>]*)>$")
# In any language, a poll is a label alone on its line, a question, and lines such as "OPTION: tea (2 votes)".
_POLL_OPTION = re.compile(r"\u200e?[^\s:：]{2,20} ?[:：] ?(.*?) ?[(（][^()（）\d]{0,12}\d+[^()（）\d]{0,12}[)）]")


@cache
def _worded_notices() -> frozenset[str]:
    """Android's notices that nothing but their words tells from a message."""
    lines = (files("wordkin.corpus") / "data" / "whatsapp-notices.txt").read_text("utf-8").splitlines()
    return frozenset(each.strip().casefold() for line in lines if not line.startswith("#") for each in line.split("|"))


def _is_notice(line: str) -> bool:
    return bool(_MARKED_NOTICE.match(line)) or line.rstrip(".。").casefold() in _worded_notices() - {""}


def _said(first: int, lines: list[str]) -> tuple[dict[int, str], bool]:
    """What a person wrote, by line, and whether a notice was left out. A caption may follow one."""
    said = {at: line for at, line in enumerate(lines, first) if line.strip()}
    options = {at: found[1] for at, line in said.items() if (found := _POLL_OPTION.fullmatch(line.strip()))}
    is_poll = len(options) > 1 and lines[0].endswith((":", "：")) and lines[0] == lines[0].upper()
    is_notice = is_poll or _is_notice(lines[0])
    if is_notice:
        del said[first]
    return said | options if is_poll else said, is_notice


def _without_last_notice(text: str) -> str:
    """Such as the one that follows an edited message."""
    return _IN_BRACKETS.sub(lambda found: "" if _is_notice(found[1]) else found[0], _LAST_NOTICE.sub("", text))


def messages(source: Source, reading: Reading) -> Iterator[Paragraph]:
    spoken = notices = 0
    is_sure = bool(reading.read_as) or _is_marked(source)
    for number, speaker, lines in _entries(source):
        spoken += bool(speaker)
        if is_sure and not speaker and _MESSAGE.match(lines[0]):
            notices += 1
            continue
        said, is_notice = _said(number, [_MESSAGE.sub("", lines[0], 1).strip() if speaker else lines[0], *lines[1:]])
        notices += is_notice
        text = _without_last_notice("\n".join(said.values()).strip())
        yield Paragraph(
            min(said, default=number), text, speaker or NONE, places=tuple(said), fields={"speaker": speaker}
        )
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
    """Each entry's first line number, speaker and lines. What stands before the first message is one too."""
    first, speaker = 1, ""
    lines: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        if start := _MESSAGE.match(line):
            if lines:
                yield first, speaker, lines
            first, speaker, lines = number, _speaker(start), []
        lines.append(line)
    if lines:
        yield first, speaker, lines


def _speaker(start: re.Match[str]) -> str:
    return " ".join((start[1] or "").strip(f"{_MARKS}~ \u202f").split())


def _is_marked(source: Source) -> bool:
    """Whether the file has a name or a notice that WhatsApp gives."""
    if re.search("whatsapp|_chat", PurePath(source.file.name).name, re.IGNORECASE) or "\u200e" in source.opening:
        return True
    starts = filter(None, map(_MESSAGE.match, source.opening.splitlines()))
    rests = ((start[1], start.string[start.end() :].strip()) for start in starts)
    return any(_is_notice(rest) if speaker else _ENCRYPTED.search(rest) for speaker, rest in rests)


def _starts_as_chat(source: Source, reading: Reading) -> bool:
    """Diaries and logs have times and colons too. Without a mark of WhatsApp's, people must take turns."""
    if not _HAS_A_TIME.search(source.opening):  # most files are ruled out at once
        return False
    lines = source.opening.splitlines()
    if not any(map(_MESSAGE.match, lines[:3])):
        return False
    starts = [start for start in map(_MESSAGE.match, lines) if start]
    speakers = [_speaker(start) for start in starts if start[1]]
    if not speakers or any(map(_LOG_LEVEL.search, speakers)):
        return False
    if _is_marked(source):
        return True
    take_turns = 1 < len(set(speakers)) < len(speakers)
    return take_turns and len(speakers) >= 0.8 * len(starts) and not re.match(r"\[\d{4}-", starts[0][0])


FORMATS = [DocumentFormat(name="whatsapp", sniff=_starts_as_chat, read=messages, place="line")]
