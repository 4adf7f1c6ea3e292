"""Transcripts: the labels that say who speaks become a field, and neither they nor the times are words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import tr
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.model.fields import NONE, SPEAKER
from wordkin.corpus.model.report import Report
from wordkin.corpus.model.settings import Reading

SAMPLE = 5000  # lines

# The patterns are compiled only once a text has colons.
_CLOCK = r"(?:\d\d?:\d\d?:\d\d?|\d\d?:\d\d)(?:[.,]\d{1,3})?"
_SPAN = rf"{_CLOCK} *--> *{_CLOCK}"
_BRACKETED = rf"[\[(]{_CLOCK}(?: *(?:-->|-|–) *{_CLOCK})?[\])]"
_TIME = rf"(?:{_BRACKETED}|{_SPAN}|{_CLOCK})"
_NAME = r"[^\W\d_][\w'’.@-]{0,29}(?:,? [\w'’.#@&|/-]{1,24}){0,5}?(?: \([^\W\d][^()]{0,29}\))?"
_ASKS = "(?i:interviewer|interviewerin|moderator|facilitator|采访者|访谈者|主持人)"
_ROLE = (
    rf"(?:{_ASKS}|(?i:interviewee|respondent|participant|speaker|受访者|发言人|说话人))(?:[ _#]?\d{{1,3}}|[ _][A-Z])?"
)
_LABEL = (
    rf"\s*(?:\d\d:\d\d:\d\d ({_NAME})\s*$"  # as Word has it, above what is said
    rf"|(?:{_TIME}[ \t]*(?:[-–] )?)?(?:\[({_NAME})\] *(?::|{_TIME}\s*$)|\[({_ROLE})\]"  # WhisperX, Zoom's captions
    rf"|({_NAME}) *(?:{_TIME} *)?(?::(?!\S)|(?<!\d):(?=[^\W\d])|：)"
    rf"|({_NAME})[ \t]+{_TIME}\s*$))"  # Otter and Teams
)
_STAMP = rf"^\s*(?:{_SPAN}|{_CLOCK})\s*$|{_BRACKETED}|#\d\d:\d\d:\d\d-\d#"
_TIMED = rf"\s*\[{_SPAN}\]"
_HEADINGS = (  # of records, logs, diaries and reference books
    "abstract act address article author body by byline category cc changelog chapter cons content copyright critical "
    "date day debug def definition description duration email error example exercise fatal figure format from id info "
    "ingredients input instructions item keywords label length license link load-date location method name nb note "
    "notes notice obs output page part path phone place price pros ps rating re ref references result results review "
    "rule scene score section see sent source status step subject summary syn table tags text time tip title to todo "
    "topic trace type update url usage verse version warn warning week year "
    "monday tuesday wednesday thursday friday saturday sunday "
    "标题 作者 日期 时间 地点 来源 摘要 内容 正文 关键词 注 备注 图片 附图片"
)
_HEADING = frozenset(_HEADINGS.split())


@dataclass(frozen=True)
class Cast:
    """The labels of one transcript."""

    shapes: frozenset[str]
    cover: frozenset[str]  # roles that only introduce somebody above the first turn
    is_open: bool  # nearly every line has a label, so a name that occurs once is one too

    def has(self, name: str) -> bool:
        is_known = _shape(name) in self.shapes or _is_role(name) or (self.is_open and _is_name(name))
        return is_known and name not in self.cover


def find_cast(lines: Sequence[str], is_spoken: bool = False, is_sure: bool = False) -> Cast | None:
    """Lines are a transcript if many start with labels that recur and take turns. `is_spoken` says so of subtitles."""
    marked = [at for at, line in enumerate(lines) if ":" in line[:100] or "：" in line[:100]]
    written = len(lines) - lines.count("")
    if not is_sure and 50 * len(marked) < max(1, written):
        return None
    looked_at = sorted({*marked, *(at + 1 for at in marked if "-->" in lines[at] and at + 1 < len(lines))})
    labels = {at: name for at in looked_at if (name := _label(lines[at], lines[at - 1])[0]) and not _is_heading(name)}
    cast = _cast_of(list(labels.values()), len(labels) >= 0.8 * written, is_spoken or is_sure)
    turns = {at: name for at, name in labels.items() if cast.has(name)}
    names = [name.casefold() for name in turns.values()]
    if is_sure or 2 * sum(bool(re.match(_TIMED, lines[at])) for at in marked if "-->" in lines[at]) > written:
        return cast
    if sum(_is_role(name) or name[-1].isdigit() for name in names) == len(names) > 1 and any(map(_is_role, names)):
        return cast if 50 * len(turns) >= written else None
    if is_spoken and cast.is_open and cast.shapes:
        return cast
    changes = [name for name, after in pairwise([*names, ""]) if name != after]
    has_asker = len(changes) > 1 and any(re.match(_ASKS, name) for name in names)
    if not has_asker and (len(names) < 4 or len(changes) == len(set(changes)) or _is_a_form(names)):
        return None
    openings = [at for at, line in enumerate(lines) if line and (at == 0 or not lines[at - 1])]
    opens_most = len(openings) > 3 and 2 * sum(at in turns for at in openings) > len(openings)
    is_dense = opens_most or (50 if has_asker else 5) * len(turns) >= written
    return cast if is_dense and 2 * sum(_shape(name) in cast.shapes for name in names) > len(labels) else None


def _cast_of(names: list[str], is_open: bool, is_spoken: bool) -> Cast:
    """Outside speech, labels that are all in small letters are more likely keys or commands."""
    counts = Counter(map(_shape, names))
    recurring = [name for name in names if counts[_shape(name)] > 1]
    if not is_spoken and all(name[0].islower() and not _is_role(name) for name in names):
        recurring = []
    above = names[: names.index(recurring[0])] if len(set(recurring)) > 1 else []
    answers = [after for name, after in pairwise(names) if re.match(_ASKS, name) and _is_name(after)]
    shapes = frozenset(map(_shape, [*recurring, *answers, *filter(_is_role, names)]))
    return Cast(shapes, frozenset(filter(_is_role, above)), is_open)


def _is_a_form(names: list[str]) -> bool:
    """Records repeat their three or more headings in one order."""
    return len(set(pairwise(names))) <= len(set(names)) > 2 and len(names) >= 2 * len(set(names))


def _label(line: str, above: str) -> tuple[str, str]:
    """The name that a line starts with, if any, and the rest. Under a time span, a name may stand alone."""
    if found := re.match(_LABEL, line):
        return found[found.lastindex or 0], line[found.end() :]
    name = line.strip()
    is_alone = "-->" in above and re.fullmatch(_SPAN, above.strip()) and re.fullmatch(_NAME, name)
    return (name, "") if is_alone and _is_name(name) and name[-1] != "." else ("", line)


def _shape(name: str) -> str:
    """P01 and P02 have the same."""
    return re.sub(r"\d+", "0", name.casefold())


def _is_heading(name: str) -> bool:
    return _shape(name).removesuffix(" 0") in _HEADING


def _is_role(name: str) -> bool:
    return bool(re.fullmatch(_ROLE, name, re.IGNORECASE))


def _is_name(name: str) -> bool:
    words = name.partition("(")[0].split()
    return not _is_heading(name) and not words[0][0].islower() and not words[-1][0].islower()


def with_speakers(
    paragraphs: Iterator[Paragraph], reading: Reading, report: Report, alone: bool
) -> Iterator[Paragraph]:
    """The report's last file in turns, or as it is if it is no transcript. Alone, its speakers are its groups."""
    file = report.files[-1]
    sample = list(islice(paragraphs, SAMPLE))
    is_plain = not any(each.tokens is not None or SPEAKER in each.fields for each in sample)
    lines = "\n".join(each.text.strip() for each in sample).split("\n")
    cast = find_cast(lines, file.format in ("srt", "vtt", "ass"), reading.speakers == "on") if is_plain else None
    if cast is None:
        yield from chain(sample, paragraphs)
        return
    speakers: dict[str, str] = {}
    speaker = above = ""
    part = turn = 0
    for line in chain.from_iterable(each.lines() for each in chain(sample, paragraphs)):
        before = speaker
        speaker = speaker if line.part == part else ""
        name, rest = _label(line.text, above)
        if name and cast.has(name):
            speaker = speakers.setdefault(name.casefold(), name)
        else:
            rest = line.text
        if speaker != before or line.part != part or (not speaker and re.match(_TIMED, line.text)):
            turn += 1
        part, above = line.part, line.text
        said = replace(line, text=re.sub(_STAMP, " ", rest))
        if reading.unit != "file":
            group = (speaker or NONE) if alone and cast.shapes else line.group
            said = replace(said, group=group, fields={**line.fields, SPEAKER: speaker}, part=turn + 1)
        yield said
    report.decide(file.name, _decision(list(speakers.values()), alone, reading.unit == "file"))


def _decision(speakers: list[str], alone: bool, is_whole: bool) -> str:
    if not speakers:
        return tr("no speakers' labels were found; times in brackets were left out")
    if is_whole:
        return tr("the speakers' labels were left out; without --unit file they are a field")
    if alone:
        return tr("the field speaker has {names}; --speakers off keeps the labels", names=some(speakers, 3))
    return tr("the labels are now the field speaker; --speakers off keeps them")
