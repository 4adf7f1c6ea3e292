"""Subtitles: a paragraph for each cue, grouped by its speaker if it names one."""

import re
from collections.abc import Iterator
from html import unescape

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.tags import without_tags

_TIME = r"(?:\d{1,3}:)?\d\d?:\d\d?(?:[,.:]\d{1,3})?"
_TIMING = re.compile(rf"\s*{_TIME}[ \t]*--?>[ \t]*{_TIME}")
_WORD_TIME = re.compile(rf"<{_TIME}>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]*)>")
_CUE_TAG = re.compile(
    rf"<rt>[^<]*|</?(?:[cibuv]|lang|ruby|rt)(?:\.[^\s<>]*)?>|<lang [^<>]*>|<{_TIME}>|\{{\\[^{{}}]*\}}|\{{/?[ibu]\}}"
)


def cues(source: Source, reading: Reading) -> Iterator[Paragraph]:
    """SRT and WebVTT. Automatic captions, which time each word, show a line again as it rolls up."""
    rolling = bool(_WORD_TIME.search(source.opening))
    shown = None
    for first, lines in _cue_lines(source):
        kept: dict[int, str] = {}
        for number, line in enumerate(lines, first):
            plain = _CUE_TAG.sub("", line).strip()
            if rolling and plain == shown and not _WORD_TIME.search(line):
                source.report.decide(source.file.name, tr("lines that rolling captions repeat were read once"))
            elif plain:
                kept[number] = plain
                shown = plain
        unnamed, *voiced = _VOICE.split("\n".join(kept.values()))
        for speaker, text in zip(["", *voiced[::2]], [unnamed, *voiced[1::2]], strict=True):
            yield _said(min(kept, default=first), without_tags(text), unescape(speaker).strip(), tuple(kept))
    if shown is None:
        raise _no_subtitles()
    _decide(source)


def _cue_lines(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The lines of each cue, and the number of the first. In SRT, text may go on after a blank line."""
    is_vtt = source.opening.startswith("WEBVTT")
    first = 0
    lines: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        starts = bool(_TIMING.match(line))
        if starts or (is_vtt and not line and any(map(str.strip, lines))):
            counted = starts and bool(lines) and lines[-1].strip("\ufeff \t").isdecimal()
            yield first, lines[:-1] if counted else lines
            first, lines = number + 1 if starts else 0, []
        elif first:
            lines.append(line)
    yield first, lines


def events(source: Source, reading: Reading) -> Iterator[Paragraph]:
    """ASS and SSA. pysubs2 tells no line numbers, so it is given only the text of each event."""
    from pysubs2 import SSAEvent

    names = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
    found = False
    for number, line in enumerate(source.lines(), 1):
        kind, _, rest = line.strip().partition(":")
        if kind == "Format" and rest.lower().endswith("text"):
            names = [name.strip() for name in rest.lower().split(",")]
        elif kind == "Dialogue":
            fields = dict(zip(names, rest.split(",", len(names) - 1), strict=False))
            if "text" not in fields:
                source.report.skip(source.file.name, number, Cause(tr("not a valid line of dialogue")))
                continue
            found = True
            event = SSAEvent(text=fields["text"])
            if not event.is_drawing:
                speaker = fields.get("name", fields.get("actor", ""))
                yield _said(number, event.plaintext.replace("\n", " "), speaker.strip())
    if not found:
        raise _no_subtitles()
    _decide(source)


def _said(place: int, text: str, speaker: str, places: tuple[int, ...] = ()) -> Paragraph:
    return Paragraph(place, text, speaker, places=places, fields={"speaker": speaker} if speaker else {})


def _decide(source: Source) -> None:
    source.report.decide(source.file.name, tr("read as subtitles, without times and styles"))


def _no_subtitles() -> UnreadableError:
    return UnreadableError(tr("no subtitles were found in it. If it is plain text, use --read-as text"))


def _starts_as_srt(source: Source, reading: Reading) -> bool:
    return bool(re.match(rf"\d+[ \t]*[\r\n]+{_TIME}[ \t]*-->[ \t]*{_TIME}", source.opening))


def _starts_as_vtt(source: Source, reading: Reading) -> bool:
    return source.opening.startswith("WEBVTT")


def _starts_as_ass(source: Source, reading: Reading) -> bool:
    return source.opening.startswith("[Script Info]")


FORMATS = [
    DocumentFormat(name="srt", suffixes=(".srt",), sniff=_starts_as_srt, read=cues, place="line"),
    DocumentFormat(name="vtt", suffixes=(".vtt",), sniff=_starts_as_vtt, read=cues, place="line"),
    DocumentFormat(name="ass", suffixes=(".ass", ".ssa"), sniff=_starts_as_ass, read=events, place="line"),
]
