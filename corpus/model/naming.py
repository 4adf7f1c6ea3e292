"""The one way to name a document: by its id, by its file's name with or without the suffix, or as #N."""

import re
from collections.abc import Collection
from pathlib import PurePath

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.corpus import Array, Corpus


def check_document(corpus: Corpus, doc: int) -> int:
    """From a number that counts from 1 to one that counts from 0."""
    if not 1 <= doc <= len(corpus):
        raise InputError(
            ngettext(
                "There is no document {number}: the corpus has {count:,} document.",
                "There is no document {number}: the corpus has {count:,} documents.",
                len(corpus),
                number=doc,
            )
        )
    return doc - 1


def document_or_text(corpus: Corpus, given: int | str) -> int | str:
    """The number from 1 of the document that is meant, or else the text itself."""
    return (_find(corpus, given) or given) if isinstance(given, str) else given


def find_document(corpus: Corpus, typed: str) -> int | None:
    """The number from 1. In what a user types, bare digits are a number too, unless they are a name."""
    found = _find(corpus, typed)
    return _find(corpus, f"#{typed.strip()}") if found is None and typed.strip().isdecimal() else found


def document_named(corpus: Corpus, given: int | str) -> int:
    """Its number from 0."""
    number = find_document(corpus, given) if isinstance(given, str) else given
    if number is None:
        raise InputError(
            tr('No document is called "{name}". Give its id, its file\'s name or #N.', name=brief(str(given)))
        )
    return check_document(corpus, number)


def documents_by_name(corpus: Corpus, names: Collection[str]) -> dict[str, list[int]]:
    """As `find_document`, for many names in one pass, with numbers from 0. Only without ids is a number a name."""
    found: dict[str, list[int]] = {}
    for document in range(len(corpus)):
        own = {corpus.title(document)}
        if corpus.table is None and corpus.file(document).unit == "file":
            path = PurePath(corpus.file(document).name)
            own |= {path.as_posix(), path.name, path.stem}
        elif not corpus.title(document):
            own = {str(document + 1)}
        for name in filter(names.__contains__, own):
            found.setdefault(name, []).append(document)
    return found


def _find(corpus: Corpus, typed: str) -> int | None:
    name = typed.strip()
    if re.fullmatch(r"#\d{1,18}", name):
        return check_document(corpus, int(name[1:])) + 1
    named = _with_id(corpus, name)
    if not len(named):
        named = _of_file(corpus, name)
    if len(named) > 1:
        raise InputError(
            ngettext(
                '{count} document is called "{name}". Choose one by number, as #{number}',
                '{count} documents are called "{name}". Choose one by number, as #{number}',
                len(named),
                name=name,
                number=named[0] + 1,
            )
        )
    return int(named[0]) + 1 if len(named) else None


def _with_id(corpus: Corpus, name: str) -> Array:
    starts, names = corpus.arrays["document_names"], corpus.arrays["names"]
    wanted = name.encode(errors="replace")
    named = np.flatnonzero(np.diff(starts) == len(wanted)) if wanted else np.zeros(0, int)
    for offset, byte in enumerate(wanted):
        named = named[names[starts[named] + offset] == byte]
    return named


def _of_file(corpus: Corpus, name: str) -> Array:
    """A name in the report is relative to its source folder, so the ends of paths are compared."""
    typed, files = PurePath(name).parts, corpus.report.files
    paths = [PurePath(file.name).parts for file in files]
    # A file of many documents is not named by its bare stem, which is more likely a word.
    stems = [
        (*parts[:-1], PurePath(parts[-1]).stem) if parts and file.unit == "file" else ()
        for file, parts in zip(files, paths, strict=True)
    ]
    for names in (paths, stems) if typed and corpus.paths else ():
        alike = [i for i, parts in enumerate(names) if parts and parts[-len(typed) :] == typed[-len(parts) :]]
        if alike:
            chosen = [i for i in alike if names[i] == typed] or alike
            return np.flatnonzero(np.isin(corpus.arrays["document_file"], chosen))
    return np.zeros(0, int)


def document_name(corpus: Corpus, document: int) -> str:
    """For people. A contribution keeps the number, which programs read."""
    whole_file = corpus.table is None and corpus.file(document).unit == "file"
    return corpus.title(document) or (PurePath(corpus.source(document)).name if whole_file else numbered(document))


def numbered(document: int) -> str:
    return tr("document {number}", number=document + 1)
