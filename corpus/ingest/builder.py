"""Join tokenised shards into one corpus, holding nothing but the vocabulary while it goes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import compress, count
from typing import Any, Protocol

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, LimitError
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.ingest.numbering import Numbering, WordNumbering
from wordkin.corpus.ingest.rows import RowArrays
from wordkin.corpus.ingest.shards import Shard, gather, tokenise
from wordkin.corpus.model.corpus import LAYOUT, LEMMAS, NO_LEMMA, Array, Corpus
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.passages import Batch

_STEP = 1 << 20  # values written at once


class Sink(Protocol):
    """Where the growing arrays go."""

    def append(self, name: str, values: Array) -> None: ...

    def finish(self, name: str) -> Array: ...


class Memory:
    """Each array has room to grow, which takes no memory until it is used. Parts to join would need it twice."""

    def __init__(self) -> None:
        self._arrays: dict[str, tuple[Array, int]] = {}  # with how much of each is used

    def append(self, name: str, values: Array) -> None:
        array, used = self._arrays.get(name, (values[:0].copy(), 0))
        size = used + len(values)
        if size > len(array):
            array, before = np.empty(4 * size, array.dtype), array
            array[:used] = before[:used]
        array[used:size] = values
        self._arrays[name] = array, size

    def finish(self, name: str) -> Array:
        array, used = self._arrays.pop(name)
        array.resize(used, refcheck=False)
        return array


def build(
    name: str,
    batches: Iterable[Batch],
    reading: Reading,
    report: Report,
    user_words: tuple[str, ...] = (),
    sink: Sink | None = None,
    runner: Runner = THREADS,
    keep_empty: bool = False,
) -> Corpus:
    tokenizer = reading.tokenizer_named("words", user_words)
    builder = _Builder(sink or Memory(), report, keep_empty)
    for shard in runner.map(partial(tokenise, tokenizer=tokenizer), gather(batches)):
        builder.add(shard)
    arrays = builder.finish()
    if not builder.numbering:
        raise InputError(_why_nothing_is_usable(name, report, reading))
    return Corpus(
        name=name,
        words=builder.numbering.words,
        counts=builder.counts,
        lemma_words=builder.lemma_numbering.words,
        arrays=arrays,
        groups=list(builder.groups),
        reading=reading,
        report=report,
        user_words=user_words,
    )


def _why_nothing_is_usable(name: str, report: Report, reading: Reading) -> str:
    fault = report.first_fault
    if fault and report.skipped > 1:
        return ngettext(
            "{place}: {cause} (and {count:,} more skipped)",
            "{place}: {cause} (and {count:,} more skipped)",
            report.skipped - 1,
            place=report.places([fault])[0],
            cause=fault.cause,
        )
    if fault:
        return f"{report.places([fault])[0]}: {fault.cause}"
    if not report.files:
        return tr("{name} holds no words, only hidden files", name=name)
    if reading.token_pattern:
        return tr("{name} holds no words that match --token-pattern", name=name)
    return tr("{name} holds no words", name=name)


@dataclass(frozen=True)
class _OpenDocument:
    """The last document of a shard, which may go on in the next."""

    group: str = ""
    name: str = ""
    row: str = ""
    file: int = 0
    line: int = 0
    has_words: bool = True  # before the first shard there is none to report


class _Builder:
    def __init__(self, sink: Sink, report: Report, keep_empty: bool) -> None:
        self.sink = sink
        self.keep_empty = keep_empty  # a document without words keeps its place
        self.report = report
        self.numbering = WordNumbering()
        self.lemma_numbering = Numbering()
        self.lemma_count = 0  # the tokens that the array of lemmas has reached
        self.groups: dict[str, int] = defaultdict(count().__next__)
        self.rows = RowArrays(sink.append)
        self.counts: Array = np.zeros(0, np.int64)
        self.lengths = dict.fromkeys(LAYOUT, 0)
        self.open = _OpenDocument()
        self.no_words = Cause(tr("holds no words"), routine=True)

    def add(self, shard: Shard) -> None:
        self._check_tokens(shard)
        ids = self.numbering.number(shard.words)
        self.counts = np.pad(self.counts, (0, len(self.numbering) - len(self.counts)))
        np.add.at(self.counts, ids, np.bincount(shard.tokens, minlength=len(ids)))

        # Passages without words are dropped. Document 0 is the one left open by the last shard.
        kept = (shard.token_counts > 0) | (shard.starts & self.keep_empty)
        document = np.cumsum(shard.starts)[kept]
        begins = np.diff(document, prepend=0 if self.open.has_words else -1) > 0
        has_words = np.zeros(len(shard.groups) + 1, bool)
        has_words[document[begins]] = True
        kept_documents = has_words.tolist()
        groups = [self.open.group, *shard.groups]
        names = [self.open.name, *shard.names]
        self._add_documents(
            self.lengths["passage_line"] + np.flatnonzero(begins),
            shard.files[kept][begins],
            list(compress(groups, kept_documents)),
            list(compress(names, kept_documents)),
        )
        rows = [self.open.row, *shard.rows]
        self.rows.add(list(compress(rows, has_words)) if any(rows) else [""] * int(has_words.sum()))
        if len(shard.lemma_words):
            self._add_lemmas(np.append(self.lemma_numbering.number(shard.lemma_words), NO_LEMMA)[shard.lemmas])
        self._put_starts("passage_tokens", "tokens", shard.token_counts[kept], ids.take(shard.tokens))
        text = shard.text if kept.all() else shard.text[np.repeat(kept, shard.byte_counts)]
        self._put_starts("passage_text", "text", shard.byte_counts[kept], text)
        self._put("passage_line", shard.lines[kept])

        has_words[0] |= self.open.has_words
        files = np.r_[self.open.file, shard.files[shard.starts]]
        lines = np.r_[self.open.line, shard.lines[shard.starts]]
        for empty in np.flatnonzero(~has_words[:-1]):
            self._skip(files[empty], lines[empty])
        self.open = _OpenDocument(
            group=groups[-1], name=names[-1], row=rows[-1], file=files[-1], line=lines[-1], has_words=has_words[-1]
        )

    def finish(self) -> dict[str, Array]:
        if not self.open.has_words:
            self._skip(self.open.file, self.open.line)
        order = {file.name: number for number, file in enumerate(self.report.files)}
        self.report.skips.sort(key=lambda skip: (order.get(skip.file, -1), skip.line))
        self._put("document_passages", [self.lengths["passage_line"]])
        for starts, data in (("passage_tokens", "tokens"), ("passage_text", "text"), ("document_names", "names")):
            self._put(starts, [self.lengths[data]])
        names = [*LAYOUT, *self.rows.finish()]
        if self.lemma_numbering:
            self._add_lemmas(np.zeros(0, np.int32))
            names.append(LEMMAS)
        return {name: self.sink.finish(name) for name in names} if self.numbering else {}

    def _add_lemmas(self, lemmas: Array) -> None:
        """Add those of the coming tokens, having marked the tokens since the last lemmas as without any."""
        for start in range(self.lemma_count, self.lengths["tokens"], _STEP):
            self.sink.append(LEMMAS, np.full(min(_STEP, self.lengths["tokens"] - start), NO_LEMMA, "<i4"))
        self.sink.append(LEMMAS, lemmas.astype("<i4"))
        self.lemma_count = self.lengths["tokens"] + len(lemmas)

    def _add_documents(self, passages: Array, files: Array, groups: list[str], names: list[str]) -> None:
        self._put("document_passages", passages)
        self._put("document_file", files)
        self._put("document_group", np.fromiter(map(self.groups.__getitem__, groups), np.int32, len(groups)))
        joined = "".join(names).encode()
        sizes = np.array([len(name.encode()) for name in names]) if joined else np.zeros(len(names), np.int64)
        self._put_starts("document_names", "names", sizes, np.frombuffer(joined, np.uint8))

    def _put_starts(self, starts: str, data: str, sizes: Array, values: Array) -> None:
        self._put(starts, self.lengths[data] + np.cumsum(sizes) - sizes)
        self._put(data, values)

    def _put(self, name: str, values: Any) -> None:
        self.sink.append(name, np.asarray(values, LAYOUT[name]))
        self.lengths[name] += len(values)

    def _skip(self, file: int, line: int) -> None:
        self.report.skip(self.report.files[file].name, int(line), self.no_words)

    def _check_tokens(self, shard: Shard) -> None:
        may_be_long = shard.byte_counts.max() > limits.TOKEN_CHARACTERS // 6  # NFKC makes up to 18 of three bytes
        longest = max(shard.words.spelt, key=len, default="") if may_be_long else ""
        if len(longest) > limits.TOKEN_CHARACTERS:
            position = np.argmax(shard.tokens == shard.words.strings().index(longest))
            passage = np.searchsorted(np.cumsum(shard.token_counts), position, side="right")
            message = N_(
                "{file}:{line}: a token is longer than the limit of {limit:,} characters. "
                "Remove it, or cut such runs up with --token-pattern '{pattern}'"
            )
            file = self.report.files[shard.files[passage]].name
            raise LimitError(
                tr(message, file=file, line=shard.lines[passage], limit=limits.TOKEN_CHARACTERS, pattern=r"\w{1,100}")
            )
