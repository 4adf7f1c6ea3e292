"""File formats. To add one, write a module here that declares its `FORMATS`, and name it in `_MODULES`."""

from functools import cache
from importlib import import_module
from itertools import chain

from wordkin.corpus.base.errors import SettingError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.files.unsupported import refuse_unsupported
from wordkin.corpus.formats.record import PLAIN_TEXT, WRAPPED_TEXT, Format, TableFormat
from wordkin.corpus.model.settings import Reading

# Of formats that suit a file equally, the first wins.
_MODULES = (
    "documents.conllu",
    "documents.vertical",
    "documents.tagged",
    "jsonrows",
    "trec",
    "abstracts",
    "mail",
    "documents.html",
    "documents.xml",
    "documents.markdown",
    "documents.subtitles",
    "documents.whatsapp",
    "delimited",
    "parquet",
    "documents.sheets",
    "office",
    "documents.pdf",
)


@cache
def all_formats() -> list[Format]:
    return [each for module in _MODULES for each in import_module(f"{__name__}.{module}").FORMATS]


@cache
def _claiming(suffix: str) -> list[Format]:
    return [each for each in all_formats() if suffix in each.suffixes]


@cache
def _sniffed() -> tuple[tuple[bytes, ...], list[Format], list[Format]]:
    """All magic bytes; the formats that show for sure whatever the suffix; and all that a text may turn out to be."""
    sniffed = [each for each in all_formats() if each.sniff and not each.magic]
    unmistakable: list[Format] = [each for each in sniffed if isinstance(each, TableFormat) and each.is_unmistakable]
    others = [each for each in sniffed if each not in unmistakable]
    return tuple(magic for each in all_formats() for magic in each.magic), unmistakable, others


def choose_format(source: Source, reading: Reading) -> Format:
    if not reading.read_as:
        return _recognise(source, reading)
    named = named_format(reading.read_as)
    if named.binary:
        return named
    # A folder may hold documents beside the text that the flag is meant for.
    if any(each.binary and source.head.startswith(each.magic) for each in all_formats()):
        found = _recognise(source, reading)
        message = tr("read as {format}, since --read-as {name} needs a text file", format=found.name, name=named.name)
        source.report.decide(source.file.name, message)
        return found
    refuse_unsupported(source.head, "")
    return named


def named_format(name: str) -> Format:
    """The format that a user means by its name, or by one of its suffixes."""
    known = {each.name.lower(): each for each in (PLAIN_TEXT, WRAPPED_TEXT, *all_formats())}
    by_suffix = {suffix[1:]: each for each in reversed(all_formats()) for suffix in each.suffixes} | {"txt": PLAIN_TEXT}
    found = (by_suffix | known).get(name.strip().lower().removeprefix("."))
    if found is None:
        message = N_('--read-as must be one of {choices}, not "{name}"')
        raise SettingError(tr(message, choices=", ".join(known), name=brief(name)))
    return found


def _recognise(source: Source, reading: Reading) -> Format:
    """By a file's first bytes, then its suffix, and only then, having decoded it, by its first lines."""
    magics, unmistakable, others = _sniffed()
    by_suffix = _claiming(source.suffix)
    if source.head.startswith(magics) and (claimed := _by_magic(source, reading)):
        return claimed
    for each in by_suffix:
        if each.binary and not each.magic:
            return each
    refuse_unsupported(source.head, source.suffix)
    for each in unmistakable:
        if each.sniff and each.sniff(source, reading):
            return each
    for each in by_suffix:
        if not each.binary:
            return each
    # Pipes and files such as export.txt have no telling name.
    for each in others:
        if each.sniff and each.sniff(source, reading):
            if isinstance(each, TableFormat) and not (reading.names_columns or reading.counts):
                message = tr("read as a table ({format}); --read-as text reads it as text", format=each.name)
                source.report.decide(source.file.name, message)
            return each
    return PLAIN_TEXT


def _by_magic(source: Source, reading: Reading) -> Format | None:
    """Formats may share their magic, as all that are ZIP files do. Then the suffix decides, or else a look inside."""
    by_magic = [each for each in all_formats() if source.head.startswith(each.magic)]
    claims = chain(
        (each for each in by_magic if source.suffix in each.suffixes),
        (each for each in by_magic if each.sniff and each.sniff(source, reading)),
        (each for each in by_magic if not each.sniff),
    )
    return next(claims, None)
