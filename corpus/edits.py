"""What-if edits. A draft is immutable, so undo is going back to an earlier one."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.atomic import writing
from wordkin.corpus.ingest.builder import build
from wordkin.corpus.ingest.carry_over import carry_over
from wordkin.corpus.ingest.read import read_texts
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.corpus.model.fields import with_fields_of
from wordkin.corpus.model.report import FileRead, Report
from wordkin.corpus.model.subset import join, take
from wordkin.corpus.text.normalise import well_formed
from wordkin.corpus.text.own_tokens import TAGGED
from wordkin.corpus.text.segment import choose_tokenizer
from wordkin.corpus.text.tokenise import Tokenizer


@dataclass(frozen=True, eq=False)
class Draft:
    """An edited corpus. Its rows are the original documents and then the added ones, muted or not."""

    original: Corpus
    changed: tuple[tuple[int, Corpus], ...] = ()  # a row and its new text, tokenised once
    muted: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return max([len(self.original), *(row + 1 for row, _ in self.changed)])

    @property
    def edited(self) -> bool:
        return bool(self.changed or self.muted)

    def state(self, row: int) -> str:
        if row in self.muted:
            return "muted"
        if row >= len(self.original):
            return "added"
        return "edited" if row in dict(self.changed) else ""

    def locate(self, row: int) -> tuple[Corpus, int]:
        """The corpus and document that hold a row's text."""
        changed = dict(self.changed)
        return (changed[row], 0) if row in changed else (self.original, row)

    def number(self, row: int) -> int:
        """The document that a row is in `corpus`."""
        return row - sum(muted < row for muted in self.muted)

    def row(self, document: int) -> int:
        for muted in sorted(self.muted):
            if muted <= document:
                document += 1
        return document

    def write(self, row: int, text: str) -> "Draft":
        """Replace a row's text, or add a document if `row` is one past the last."""
        self.original.need_running_text(N_("Editing needs running text, and {name} is a table of counts."))
        changed = dict(self.changed) | {row: self._tokenise(row, well_formed(text))}
        return replace(self, changed=tuple(sorted(changed.items())))

    def toggle_mute(self, row: int) -> "Draft":
        self.original.need_running_text(N_("Muting needs running text, and {name} is a table of counts."))
        if len(self.muted ^ {row}) == len(self):
            raise InputError(tr("The last document cannot be muted: there would be no words left."))
        return replace(self, muted=self.muted ^ {row})

    def restore(self, row: int) -> "Draft":
        """Unmute a row and, unless it was added, give it its original text."""
        changed = tuple(each for each in self.changed if each[0] != row or row >= len(self.original))
        return replace(self, changed=changed, muted=self.muted - {row})

    @cached_property
    def corpus(self) -> Corpus:
        if not self.edited:
            return self.original
        pool = self.original
        order = np.arange(len(self))
        if self.changed:
            extra = self.changed[0][1]
            for _, document in self.changed[1:]:
                extra = join(extra, document)
            order[[row for row, _ in self.changed]] = len(pool) + np.arange(len(extra))
            # All edits count as one file, whose tokens are looked for with care if any of them needs that.
            reports = [document.report for _, document in self.changed]
            report = next((each for each in reports if each.files[-1].tokenizer == TAGGED), extra.report)
            pool = replace(join(pool, extra), report=report)
        kept = np.delete(np.arange(len(self)), sorted(self.muted))
        return with_fields_of(take(pool, order[kept]), self.original, np.minimum(kept, len(self.original) - 1))

    def save(self, path: Path, force: bool = False) -> None:
        """Write the documents one a line, as text or JSON Lines. Even `force` never replaces a source."""
        corpus = self.corpus
        with writing(path, force, self.original.paths) as file:
            for document in range(len(corpus)):
                text = corpus.text(document)
                if path.suffix.lower() == ".jsonl":
                    record = {"id": corpus.title(document), "group": corpus.group(document), "text": text}
                    text = json.dumps(record, ensure_ascii=False)
                file.write(text.replace("\n", " ").replace("\r", " ").encode() + b"\n")

    def tokenizer(self, row: int, text: str) -> Tokenizer:
        """That of the row. Text typed without spaces is segmented, unless the corpus knows its words as they stand."""
        original = self.original
        tokenizer = original.tokenizer(min(row, len(original) - 1))
        name = choose_tokenizer(text) if original.reading.tokenizer == "auto" and tokenizer.name == "words" else None
        if name in (None, "words") or all(word in original.ids for word in re.findall(r"\w+", text)):
            return tokenizer
        return replace(tokenizer, name=name or tokenizer.name)

    def _tokenise(self, row: int, text: str) -> Corpus:
        original = self.original
        like = min(row, len(self.original) - 1)
        name = self.tokenizer(row, text).name
        scratch = Report([FileRead("The text")])
        batches = [replace(batch, tokenizer=name) for batch in read_texts([text], "line", scratch)]
        if name == TAGGED:
            carry_over(batches, original, row if row < len(original) else None)
        try:
            new = build("The text", batches, original.reading, scratch, original.user_words)
        except InputError:
            raise InputError(tr("A document needs at least one word of ordinary length.")) from None
        title = original.title(row).encode() if row < len(original) else b""
        arrays: dict[str, Array] = {
            "document_file": np.array([len(original.report.files)], np.int32),
            "document_group": original.arrays["document_group"][like : like + 1],
            "passage_line": np.full_like(new.arrays["passage_line"], row + 1),
            "names": np.frombuffer(title, np.uint8),
            "document_names": np.array([0, len(title)]),
        }
        report = replace(original.report, files=[*original.report.files, FileRead("edits", tokenizer=name)])
        return replace(new, arrays={**new.arrays, **arrays}, groups=original.groups, report=report)
