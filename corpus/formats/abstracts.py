"""Exports of literature searches, as tables of abstracts: RIS, PubMed's tagged text, and Web of Science's two kinds."""

import re
from collections.abc import Iterator, Mapping

from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.delimited import known_names
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading

_NAMES = {
    **dict.fromkeys(("AB", "N2"), "abstract"),
    **dict.fromkeys(("TI", "T1"), "title"),
    **dict.fromkeys(("AU", "A1"), "author"),
    **dict.fromkeys(("PY", "Y1"), "year"),
    **dict.fromkeys(("KW", "DE", "OT"), "keywords"),
    **dict.fromkeys(("DO", "DI"), "doi"),
}
_RIS = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)(.*)")
_PUBMED = re.compile(r"(?=.{4}-)([A-Z]{2,4}) *- (.*)")
_SCIENCE = re.compile(r"([A-Z][A-Z0-9])(?: |$)(.*)")
_LISTS = ("AU", "AF", "CR", "C1")  # in Web of Science, each of their lines is one value


def tagged_records(source: Source, reading: Reading) -> Iterator[Record]:
    """A line that has no tag goes on with the value above it."""
    is_science = source.opening.startswith(("FN ", "PT "))
    tagged, first_tag = (
        (_SCIENCE, "PT") if is_science else (_PUBMED, "PMID") if "PMID- " in source.opening else (_RIS, "TY")
    )
    start, tag = 0, ""
    values: dict[str, list[str]] = {}
    for number, line in enumerate(source.lines(), 1):
        if found := tagged.match(line.lstrip("\ufeff")):
            tag = found[1]
            if tag == first_tag:
                if start:
                    yield start, _named({key: "; ".join(each) for key, each in values.items()}, reading)
                start, values = number, {}
            if tag not in ("ER", "EF", "FN", "VR"):
                values.setdefault(tag, []).append(found[2].strip())
        elif line.strip() and tag in values:
            if tag == "KW" or (is_science and tag in _LISTS):
                values[tag].append(line.strip())
            else:
                values[tag][-1] += " " + line.strip()
    if start:
        yield start, _named({key: "; ".join(each) for key, each in values.items()}, reading)


def tabbed_records(source: Source, reading: Reading) -> Iterator[Record]:
    """Its cells are never quoted."""
    tags: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        cells = line.lstrip("\ufeff").split("\t")
        if cells[0] == "PT":
            tags = cells
        elif line.strip():
            yield number, _named(dict(zip(tags, cells, strict=False)), reading)


def _named(cells: Mapping[str, str], reading: Reading) -> dict[str, str]:
    """The well-known tags as words, unless a flag names the tag itself."""
    kept = known_names(reading)
    journal = next((tag for tag in ("JF", "JT", "JO", "T2", "SO") if cells.get(tag)), "")
    names = {**_NAMES, journal: "journal"}
    record = dict.fromkeys(("title", "abstract", "year"), "")
    for tag, cell in cells.items():
        name = tag if tag.casefold() in kept else names.get(tag, tag)
        if tag and not record.get(name):
            record[name] = cell
    dates = " ".join([record["year"], cells.get("DA", ""), cells.get("DP", "")])
    record["year"] = next(iter(re.findall(r"\d{4}", dates)), "")
    return record


def _starts_as_tagged(source: Source, reading: Reading) -> bool:
    may_be = "TY  - " in source.opening or source.opening.startswith(("PMID", "FN ")) or "\nPMID- " in source.opening
    return may_be and bool(re.match(r"(?:.*\n){0,6}?(?:TY  - [A-Z]+\s|PMID- \d)|FN .*\nVR \d", source.opening))


def _starts_as_tabbed(source: Source, reading: Reading) -> bool:
    return bool(re.match(r"PT\tAU\t(?:[A-Z][A-Z0-9]\t)*TI\b", source.opening))


FORMATS = [
    TableFormat(name="ris", suffixes=(".ris", ".nbib", ".ciw"), sniff=_starts_as_tagged, read=tagged_records),
    TableFormat(name="wos", sniff=_starts_as_tabbed, read=tabbed_records, is_unmistakable=True),
]
