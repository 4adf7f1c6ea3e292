"""The saved index: a ZIP of a JSON manifest, the words, and arrays in compressed blocks.

One file, so that a new index replaces the old one in a single rename.
"""

import codecs
import json
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, SettingError, brief
from wordkin.corpus.base.messages import N_, tr, worded
from wordkin.corpus.base.options import options_of
from wordkin.corpus.files.compressed import Coding, CompressedArray, coding_for, plain_coding, write_array
from wordkin.corpus.files.members import LOCAL_HEADER, Archive, StoredArray, explaining_damage
from wordkin.corpus.files.old_arrays import old_arrays
from wordkin.corpus.model.corpus import LAYOUT, LEMMAS, OPTIONAL, Array, Corpus
from wordkin.corpus.model.fields import unmatched_paths
from wordkin.corpus.model.report import FileRead, Report, Skip
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.normalise import DOTLESS_I
from wordkin.corpus.text.old_rules import TOKENIZERS, UNNAMED

VERSION = 3
POSTINGS = "postings"
MANIFEST = "wordkin-index.json"
READ_WHOLE_UP_TO = 50_000_000  # bytes of arrays; reading all of a larger index would take longer than a query
_PLAIN_STAGES = ("positive",)
_LONG_POSTINGS = 1 << 20  # places of one word, from which they too are read part by part
_MANIFEST_FIELDS = (
    "version",
    "name",
    "reading",
    "settings",
    "report",
    "groups",
    "user_words",
    "credit",
    "stages",
    "arrays",
)

T = TypeVar("T")


class NewerIndexError(InputError):
    """The index holds something that this release does not know."""


def _unknown(index: object, name: str) -> NewerIndexError:
    message = N_(
        '{index} was made by a newer Wordkin: this release does not know its "{name}". '
        "Upgrade Wordkin, or build the index again"
    )
    return NewerIndexError(tr(message, index=index, name=name))


def _check_version(index: object, version: object) -> None:
    if version not in range(1, VERSION + 1):
        message = N_(
            "{index} was made by a newer Wordkin: this release does not know its format version {version}. "
            "Upgrade Wordkin, or build the index again"
        )
        raise NewerIndexError(tr(message, index=index, version=brief(str(version))))


def check_known(index: object, names: Iterable[str], known: Iterable[str]) -> None:
    unknown = set(names).difference(known)
    if unknown:
        raise _unknown(index, brief(min(unknown)))


def from_fields(index: object, kind: type[T], stored: Mapping[str, Any]) -> T:
    """A dataclass from its stored fields. One that an old index lacks takes its default."""
    declared: Any = kind
    check_known(index, stored, (field.name for field in fields(declared)))
    for name, option in options_of(kind).items():
        try:
            option.check(stored.get(name, option.default))
        except SettingError:
            raise _unknown(index, f"{option.flag} {brief(str(stored[name]))}") from None
    return kind(**stored)


def is_index(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == ".wk" or file.read(64).startswith(MANIFEST.encode(), LOCAL_HEADER)
    except (OSError, ValueError):
        return False


def write_index(
    file: IO[bytes],
    corpus: Corpus,
    postings: Array,
    settings: Mapping[str, Any],
    stages: Mapping[str, Mapping[str, Array]],
) -> None:
    arrays = {**corpus.arrays, "counts": corpus.counts, POSTINGS: postings}
    arrays |= {f"stages/{i}/{name}": array for i, each in enumerate(stages.values()) for name, array in each.items()}
    codings = {name: coding_for(array, is_text=name == "text") for name, array in arrays.items()}
    for at, label in enumerate(stages):
        if json.loads(label)[0] in _PLAIN_STAGES:
            codings |= {name: plain_coding(arrays[name]) for name in arrays if name.startswith(f"stages/{at}/")}
    manifest = {
        "version": VERSION,
        "name": worded(corpus.name, "en"),
        "reading": asdict(corpus.reading),
        "settings": settings,
        "report": _stored_report(corpus.report),
        "groups": corpus.groups,
        "user_words": corpus.user_words,
        "credit": corpus.credit,
        "stages": list(stages),
        "arrays": {name: asdict(coding) for name, coding in codings.items()},
    }
    total = sum(array.nbytes for array in arrays.values())
    done = 0

    def wrote(size: int) -> None:
        nonlocal done
        done += size
        progress.report(tr("writing"), done, total)

    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(manifest, indent=1, default=sorted))
        archive.writestr(zipfile.ZipInfo("words.json"), json.dumps(corpus.words))
        if corpus.lemma_words:
            archive.writestr(zipfile.ZipInfo("lemmas.json"), json.dumps(corpus.lemma_words))
        for name, array in arrays.items():
            write_array(archive, name, array, codings[name], wrote)


def _stored_report(report: Report) -> dict[str, Any]:
    stored = asdict(report.in_english())
    del stored["from_index"]
    for skip in stored["skips"]:
        del skip["routine"]
    return stored


def open_index(path: Path, flags: Mapping[str, Any]) -> Corpus:
    with explaining_damage(path):
        archive = Archive(path)
        try:
            corpus = _corpus(archive)
        except BaseException:
            archive.close()
            raise
        if not corpus.stored:
            archive.close()
    # Most languages are cut into tokens alike, so an index that names none can still be given one for its lemmas.
    language = flags.get("language", "")
    if language not in DOTLESS_I and not (corpus.reading.language or corpus.presets.get("lemmas")):
        corpus = replace(corpus, reading=replace(corpus.reading, language=language))
    _check_flags(corpus, {name: value for name, value in flags.items() if name != "fields"})
    if flags.get("fields", corpus.reading.fields) != corpus.reading.fields:
        corpus = _with_other_fields(corpus, flags["fields"])
    # Side files that are read now have nothing to do with the encoding of the old sources.
    return replace(corpus, reading=replace(corpus.reading, encoding=flags.get("encoding", "")))


def _with_other_fields(corpus: Corpus, pattern: str) -> Corpus:
    """The paths are stored, so any pattern can read them. Stages that were stored under a filter may no longer fit."""
    unmatched_paths(corpus, pattern)
    filtered = corpus.presets.get("where") or (corpus.presets.get("by") and corpus.presets.get("group"))
    return replace(corpus, reading=replace(corpus.reading, fields=pattern), stages={} if filtered else corpus.stages)


def _arrays(archive: Archive, manifest: Mapping[str, Any]) -> Mapping[str, StoredArray]:
    if manifest["version"] < 3:
        return old_arrays(archive)
    codings = {name: from_fields(archive.path, Coding, each) for name, each in manifest["arrays"].items()}
    return {name: CompressedArray(archive, name, coding) for name, coding in codings.items()}


def _places_of(postings: StoredArray, starts: Array, word: int) -> Array:
    start, stop = starts[word : word + 2].tolist()
    places = postings.part(start, stop, np.dtype(np.int64))
    return places.as_array() if stop - start > _LONG_POSTINGS else places.whole()


def _corpus(archive: Archive) -> Corpus:
    path = archive.path
    manifest = json.loads(archive.read(MANIFEST))
    _check_version(path, manifest["version"])
    check_known(path, manifest, _MANIFEST_FIELDS)
    stored = _arrays(archive, manifest)
    is_small = sum(array.nbytes for array in stored.values()) <= READ_WHOLE_UP_TO
    members = {name: array.whole() if is_small else array.as_array() for name, array in stored.items()}
    counts = np.asarray(members["counts"])
    if POSTINGS in stored and not is_small:
        stored["tokens"].places_of = partial(_places_of, stored[POSTINGS], np.r_[0, np.cumsum(counts)])
    check_known(
        path, (name for name in members if not name.startswith("stages/")), [*LAYOUT, *OPTIONAL, "counts", POSTINGS]
    )
    corpus_arrays = [*LAYOUT, *(name for name in OPTIONAL if name in members)]
    report = from_fields(path, Report, manifest["report"])
    report.from_index = True
    report.files = [from_fields(path, FileRead, each) for each in manifest["report"]["files"]]
    report.skips = [from_fields(path, Skip, each) for each in manifest["report"]["skips"]]
    stages = {
        label: {key.split("/")[2]: members[key] for key in members if key.startswith(f"stages/{i}/")}
        for i, label in enumerate(manifest["stages"])
    }
    reading = from_fields(path, Reading, {"token_rules": UNNAMED, **manifest["reading"]})
    if reading.token_rules not in list(TOKENIZERS):
        raise _unknown(path, f"token_rules {brief(str(reading.token_rules))}")
    return Corpus(
        name=path.name,
        words=json.loads(archive.read("words.json")),
        counts=counts,
        arrays={name: members[name] for name in corpus_arrays},
        stored=() if is_small else list(members.values()),
        lemma_words=json.loads(archive.read("lemmas.json")) if LEMMAS in members else (),
        groups=manifest["groups"],
        reading=reading,
        report=report,
        user_words=tuple(manifest["user_words"]),
        credit=manifest["credit"],
        paths=[path],
        presets=manifest["settings"],
        stages=stages,
    )


def _codec(name: str) -> str:
    return codecs.lookup(name).name.removesuffix("-sig").replace("ascii", "utf-8") if name else ""


def _check_flags(corpus: Corpus, flags: Mapping[str, Any]) -> None:
    """A reading flag may repeat how the index was read, but cannot change it."""
    for name, value in flags.items():
        stored = getattr(corpus.reading, name)
        found = {str(getattr(file, name.removeprefix("text_"), stored)) for file in corpus.report.files}
        same = {str(stored), *(found if len(found) == 1 else ())}
        if _spelling(name, str(value)) in {_spelling(name, each) for each in same}:
            continue
        if stored or found != {str(stored)}:
            message = N_(
                "{flag} conflicts with {index}, whose text was already cut into tokens with {flag} {values}. "
                "Drop the flag, or build a new index with it"
            )
        else:
            message = N_(
                "{flag} conflicts with {index}, whose text was already cut into tokens with no {flag}. "
                "Drop the flag, or build a new index with it"
            )
        flag = options_of(Reading)[name].flag
        raise InputError(tr(message, flag=flag, index=corpus.name, values=", ".join(sorted(found))))


def _spelling(setting: str, value: str) -> str:
    """One spelling for all values of a setting that mean the same."""
    if setting == "encoding":
        return _codec(value)
    if setting == "user_words":
        return Path(value).name
    return value if setting == "token_pattern" else value.lower()
