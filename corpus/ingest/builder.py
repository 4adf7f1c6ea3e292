"""Join tokenised shards into one corpus, holding nothing but the vocabulary while it goes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import compress, count
from typing import Any, Protocol

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, LimitError
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.ingest.numbering import Numbering
from wordkin.corpus.ingest.shards import Shard, gather, tokenise
from wordkin.corpus.model.corpus import LAYOUT, Array, Corpus
from wordkin.corpus.model.report import ABOVE_HEADER, HIDDEN, NO_WORDS, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.passages import Passages
from wordkin.corpus.text.tokenise import Tokenizer


class Sink(Protocol):
    """Where the growing arrays go."""

    def append(self, name: str, values: Array) -> None: ...

    def finish(self, name: str) -> Array: ...


class Memory:
    def __init__(self) -> None:
        self.parts: dict[str, list[Array]] = {}

    def append(self, name: str, values: Array) -> None:
        self.parts.setdefault(name, []).append(values)

    def finish(self, name: str) -> Array:
        return np.concatenate(self.parts.pop(name))


def build(
    name: str,
    batches: Iterable[Passages],
    reading: Reading,
    report: Report,
    user_words: tuple[str, ...] = (),
    sink: Sink | None = None,
    runner: Runner = THREADS,
) -> Corpus:
    tokenizer = Tokenizer("words", reading.keep_case, reading.token_pattern, user_words)
    builder = _Builder(sink or Memory(), report)
    for shard in runner.map(partial(tokenise, tokenizer=tokenizer), gather(batches)):
        builder.add(shard)
    arrays = builder.finish()
    if not (words := builder.numbering.words):
        raise _nothing_usable(name, report, reading)
    return Corpus(name, words, builder.counts, arrays, list(builder.groups), reading, report, user_words)


def _nothing_usable(name: str, report: Report, reading: Reading) -> InputError:
    causes = [skip for skip in report.skips if skip.cause not in (NO_WORDS, HIDDEN, ABOVE_HEADER)]
    if not causes:
        matching = " that match --token-pattern" if reading.token_pattern else ""
        return InputError(f"{name} {NO_WORDS}{matching if report.files else ', only hidden files'}")
    more = f" (and {report.skipped - 1:,} more skipped)" if report.skipped > 1 else ""
    return InputError(f"{causes[0]}{more}")


class _Builder:
    def __init__(self, sink: Sink, report: Report) -> None:
        self.sink, self.report = sink, report
        self.numbering = Numbering()
        self.groups: dict[str, int] = defaultdict(count().__next__)
        self.counts: Array = np.zeros(0, np.int64)
        self.lengths = dict.fromkeys(LAYOUT, 0)
        # The last document may go on in the next shard: its group, name, file and line, and if it has words.
        self.open: tuple[str, str, int, int] = ("", "", 0, 0)
        self.open_has_words = True

    def add(self, shard: Shard) -> None:
        self._check_tokens(shard)
        ids = self.numbering.number(shard.words)
        self.counts = np.pad(self.counts, (0, len(self.numbering.words) - len(self.counts)))
        self.counts[ids] += np.bincount(shard.tokens, minlength=len(ids))

        # Passages without words are dropped. Document 0 is the one left open by the last shard.
        kept = shard.token_counts > 0
        document = np.cumsum(shard.starts)[kept]
        begins = np.diff(document, prepend=0 if self.open_has_words else -1) > 0
        has_words = np.zeros(len(shard.groups) + 1, bool)
        has_words[document[begins]] = True
        groups, names = [self.open[0], *shard.groups], [self.open[1], *shard.names]
        self._add_documents(
            self.lengths["passage_line"] + np.flatnonzero(begins),
            shard.files[kept][begins],
            list(compress(groups, has_words)),
            list(compress(names, has_words)),
        )
        self._put_starts("passage_tokens", "tokens", shard.token_counts[kept], ids.take(shard.tokens))
        text = shard.text if kept.all() else shard.text[np.repeat(kept, shard.byte_counts)]
        self._put_starts("passage_text", "text", shard.byte_counts[kept], text)
        self._put("passage_line", shard.lines[kept])

        has_words[0] |= self.open_has_words
        files, lines = (np.r_[self.open[2], shard.files[shard.starts]], np.r_[self.open[3], shard.lines[shard.starts]])
        for empty in np.flatnonzero(~has_words[:-1]):
            self._skip(files[empty], lines[empty])
        self.open, self.open_has_words = (groups[-1], names[-1], files[-1], lines[-1]), has_words[-1]

    def finish(self) -> dict[str, Array]:
        if not self.open_has_words:
            self._skip(*self.open[2:])
        order = {file.name: number for number, file in enumerate(self.report.files)}
        self.report.skips.sort(key=lambda skip: (order.get(skip.file, -1), skip.line))
        self._put("document_passages", [self.lengths["passage_line"]])
        for starts, data in (("passage_tokens", "tokens"), ("passage_text", "text"), ("document_names", "names")):
            self._put(starts, [self.lengths[data]])
        return {name: self.sink.finish(name) for name in LAYOUT} if self.numbering.words else {}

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
        self.report.skip(self.report.files[file].name, int(line), NO_WORDS)

    def _check_tokens(self, shard: Shard) -> None:
        sizes = shard.words.str.len_chars().to_numpy()
        if sizes.max(initial=0) > limits.TOKEN_CHARACTERS:
            position = np.argmax(shard.tokens == sizes.argmax())
            passage = np.searchsorted(np.cumsum(shard.token_counts), position, side="right")
            raise LimitError(
                f"{self.report.files[shard.files[passage]].name}:{shard.lines[passage]}: a token is longer than the "
                f"limit of {limits.TOKEN_CHARACTERS:,} characters. Remove it, or cut such runs up with "
                r"--token-pattern '\w{1,100}'"
            )
