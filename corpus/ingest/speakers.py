"""Transcripts: the labels that say who speaks become a field, and neither they nor the times are words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import tr
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.model.report import Report

SPEAKER = "speaker"
SAMPLE = 5000  # lines

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIME = rf"(?:[\[(]{_CLOCK}(?: *(?:-->|-|–) *{_CLOCK})?[\])]|{_CLOCK}(?: *--> *{_CLOCK})?)"
_NAME = r"[^\W\d_][\w'’.-]{0,24}(?:,? [\w'’.#-]{1,24}){0,3}?(?: \([^\W\d][^()]{0,29}\))?"
_LABEL = re.compile(
    rf"\s*(?:{_TIME}[ \t]*(?:[-–] )?)?"
    rf"(?:\[(?P<a>{_NAME})\] *(?::|{_TIME}\s*$)"  # as WhisperX and Zoom's captions have it
    rf"|(?P<b>{_NAME}) *(?:{_TIME} *)?(?::(?!\S)|(?<!\d):(?=[^\W\d])|：)"
    rf"|(?P<c>{_NAME})(?:[ \t]+{_TIME})\s*$)"  # as Otter and Teams have it, above what is said
)
_STAMP = re.compile(
    rf"^\s*{_CLOCK}(?: *--> *{_CLOCK})?\s*$|[\[(]{_CLOCK}(?: *(?:-->|-|–) *{_CLOCK})?[\])]|#\d\d:\d\d:\d\d-\d#"
)
_TIMED = re.compile(rf"\s*\[{_CLOCK} *--> *{_CLOCK}\]")
_ROLE = re.compile(
    r"(?i)(?:interviewer|interviewee|interviewerin|respondent|participant|moderator|facilitator|speaker"
    r"|采访者|访谈者|受访者|主持人|发言人|说话人)[ _#]?\w{0,3}"
)
_ASKS = re.compile("(?i)interviewer|moderator|facilitator|采访者|访谈者|主持人")
_HEADINGS = (  # of records, logs and reference books
    "abstract address author body by byline category cc changelog content copyright critical date debug def "
    "definition description duration email error example fatal format from id info ingredients input instructions "
    "keywords label length license link load-date location method name nb note notes notice obs output path phone "
    "place "
    "price ps rating re ref references result results review score section see sent source status step subject summary "
    "syn tags text time tip title to todo topic trace type update url usage version warn warning year "
    "标题 作者 日期 时间 地点 来源 摘要 内容 正文 关键词 注 备注 图片 附图片"
)
_HEADING = frozenset(_HEADINGS.split())


@dataclass(frozen=True)
class Cast:
    """The labels of one transcript."""

    shapes: frozenset[str]
    is_open: bool  # nearly every line has a label, so a name that occurs once is one too

    def has(self, name: str) -> bool:
        return _shape(name) in self.shapes or (self.is_open and _is_name(name)) or bool(_ROLE.fullmatch(name))


def find_cast(lines: Sequence[str], is_spoken: bool = False, is_sure: bool = False) -> Cast | None:
    """Lines are a transcript if many start with labels that recur and take turns. `is_spoken` says so of subtitles."""
    marked = [at for at, line in enumerate(lines) if ":" in line[:100] or "：" in line[:100]]
    written = len(lines) - lines.count("")
    if not is_sure and 50 * len(marked) < written:
        return None
    labels = {at: name for at in marked if (name := _label(lines[at])[0]) and _shape(name) not in _HEADING}
    counts = Counter(map(_shape, labels.values()))
    shapes = {_shape(name) for name in labels.values() if counts[_shape(name)] > 1 or _ROLE.fullmatch(name)}
    answers = (after for name, after in pairwise(labels.values()) if _ASKS.match(name) and _is_name(after))
    shapes.update(map(_shape, answers))
    has_role = any(map(_ROLE.fullmatch, labels.values()))
    if not has_role and not is_sure:  # a name in small letters is more likely a key or a command
        shapes &= {_shape(name) for name in labels.values() if not name[0].islower()}
    turns = {at: name.casefold() for at, name in labels.items() if _shape(name) in shapes}
    cast = Cast(frozenset(shapes), is_open=len(labels) >= 0.8 * written)
    if is_sure or 2 * sum(bool(_TIMED.match(lines[at])) for at in marked) > written:
        return cast
    if has_role:
        return (
            cast
            if len(labels) > 1
            and (cast.is_open or 50 * len(turns) >= written > 0)
            and _take_turns(list(labels.values()))
            else None
        )
    if is_spoken and cast.is_open and turns:
        return cast
    openings = [at for at, line in enumerate(lines) if line and (at == 0 or not lines[at - 1])]
    is_dense = 5 * len(turns) >= written or (
        len(openings) > 3 and 2 * sum(at in turns for at in openings) > len(openings)
    )
    names = list(turns.values())
    is_cast = 2 * len(turns) > len(labels) and len(set(names)) > 1
    return cast if is_dense and is_cast and len(names) > 3 and _take_turns(names) and not _is_a_form(names) else None


def _take_turns(names: list[str]) -> bool:
    """Somebody speaks again, or the labels are roles."""
    changes = [name for name, after in pairwise([*names, ""]) if name != after]
    return len(changes) > len(set(changes)) or all(_ROLE.fullmatch(name) or name[-1].isdigit() for name in names)


def _is_a_form(names: list[str]) -> bool:
    """Records repeat their three or more headings in one order."""
    return len(set(pairwise(names))) <= len(set(names)) > 2 and len(names) >= 2 * len(set(names))


def _label(line: str) -> tuple[str, str]:
    """The name that a line starts with, if any, and the rest."""
    found = _LABEL.match(line)
    return (found["a"] or found["b"] or found["c"], line[found.end() :]) if found else ("", line)


def _shape(name: str) -> str:
    """P01 and P02 have the same."""
    return re.sub(r"\d+", "0", name.casefold())


def _is_name(name: str) -> bool:
    words = name.partition("(")[0].split()
    return _shape(name) not in _HEADING and not words[0][0].islower() and not words[-1][0].islower()


def with_speakers(
    paragraphs: Iterator[Paragraph], report: Report, as_groups: bool, is_spoken: bool, is_sure: bool
) -> Iterator[Paragraph]:
    """The report's last file in turns, or as it is if it is no transcript."""
    sample = list(islice(paragraphs, SAMPLE))
    is_plain = not any(each.tokens is not None or SPEAKER in each.fields for each in sample)
    lines = "\n".join(each.text.strip() for each in sample).split("\n")
    cast = find_cast(lines, is_spoken, is_sure) if is_plain else None
    if cast is None:
        yield from chain(sample, paragraphs)
        return
    speakers: dict[str, str] = {}
    speaker, part, turn = "", 0, 0
    for line in chain.from_iterable(each.lines() for each in chain(sample, paragraphs)):
        before = speaker
        speaker = speaker if line.part == part else ""
        name, rest = _label(line.text)
        if name and cast.has(name):
            speaker = speakers.setdefault(name.casefold(), name)
        else:
            rest = line.text
        turn += speaker != before or line.part != part or bool(_TIMED.match(line.text) and not speaker)
        part = line.part
        group = speaker or "(none)" if as_groups and cast.shapes else line.group
        yield replace(
            line, text=_STAMP.sub(" ", rest), group=group, fields={**line.fields, SPEAKER: speaker}, part=turn + 1
        )
    file = report.files[-1].name
    if not speakers:
        report.decide(file, tr("read as a transcript, without times"))
    elif as_groups:
        report.decide(
            file, tr("the field speaker has {names}; --speakers off keeps the labels", names=some(speakers.values(), 3))
        )
    else:
        report.decide(file, tr("the labels are now the field speaker; --speakers off keeps them"))
