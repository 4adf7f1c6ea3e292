"""Score a space against word-pair ratings or analogy questions, as gensim does."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Literal

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.files.decode import read_side_file
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.judgements import are_judgements
from wordkin.engine.analyses.documents.retrieval import FILE_HELP
from wordkin.engine.analyses.words.neighbours import space_procedure
from wordkin.engine.pipeline import spaces
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_range, in_space, typed
from wordkin.engine.tables.parts import Note
from wordkin.engine.tables.used import by_space


@dataclass(frozen=True)
class Evaluation:
    metric: Literal["spearman", "accuracy"]
    score: float
    used: int
    total: int
    unread: list[int]  # lines that are neither an item, a comment nor a heading

    @property
    def coverage(self) -> float:
        return self.used / self.total


def evaluate(
    bench: Workbench, path: str | os.PathLike[str], space: SpaceName = "context", restrict: int | None = None
) -> Evaluation:
    """A file holds `word word rating` lines, or `a b c d` lines meaning that a is to b as c is to d.

    Items with a word that has no vector, or is not among the `restrict` most frequent, are left out.
    """
    reading = bench.corpus.reading
    text = reading.normalise(read_side_file(os.fspath(path), reading.encoding))
    if are_judgements(text):
        raise InputError(tr("{path} judges the documents of a search. Give its queries with --queries FILE", path=path))
    items, ratings, unread = _parse(text)
    if not items:
        raise InputError(tr('{path} holds neither "word word rating" nor "a b c d" lines', path=path))
    chosen = spaces.space(bench, space)
    usable = chosen.lengths[:restrict] > 0
    words = vocabulary(bench).words
    rows = {words[row]: row for row in np.flatnonzero(usable).tolist()}
    known = [i for i, item in enumerate(items) if all(word in rows for word in item)]
    if len(known) < (2 if ratings else 1):
        raise InputError(
            ngettext(
                "Only {known} of the {count:,} item of {path} has vectors for all its words",
                "Only {known} of the {count:,} items of {path} have vectors for all their words",
                len(items),
                known=len(known),
                path=path,
            )
        )
    asked = np.array([[rows[word] for word in items[i]] for i in known])
    score = _spearman(chosen, asked, np.array(ratings)[known]) if ratings else _accuracy(chosen, asked, usable)
    return Evaluation(
        metric="spearman" if ratings else "accuracy", score=score, used=len(known), total=len(items), unread=unread
    )


def _cells(line: str) -> list[str]:
    """The cells that are not empty, whichever separator the line has."""
    separator = next((mark for mark in "\t;|" if mark in line), None)
    if separator is None and line.count(",") > 1:
        separator = ","
    cells = (part.strip().strip('"').strip() for part in line.split(separator))
    return [cell for cell in cells if cell]


def _parse(text: str) -> tuple[list[list[str]], list[float], list[int]]:
    pairs: dict[int, tuple[list[str], float]] = {}
    questions: dict[int, list[str]] = {}
    content = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = _cells(line)
        if not cells or cells[0].startswith(("#", ":")):
            continue
        content.append(number)
        if len(cells) > 3 and cells[0].isdecimal():
            cells = cells[1:]  # a row number
        numbers = (cell.replace(",", ".") for cell in cells[2:] if re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", cell))
        rating = next(numbers, None)
        if rating is not None:
            pairs[number] = cells[:2], float(rating)
        elif len(cells) == 4:
            questions[number] = cells
    lines = pairs.keys() if len(pairs) >= len(questions) else questions.keys()
    start = min(lines, default=0)
    unread = [number for number in content if number > start and number not in lines]
    if len(pairs) >= len(questions):
        return [words for words, _ in pairs.values()], [rating for _, rating in pairs.values()], unread
    return list(questions.values()), [], unread


def _spearman(space: spaces.Space, pairs: Array, ratings: Array) -> float:
    from scipy.stats import spearmanr

    def nearness(a: int, b: int) -> float:
        x, y = space.vector(a), space.vector(b)
        return float(-np.linalg.norm(x - y) if space.euclidean else x @ y / (space.lengths[a] * space.lengths[b]))

    ours = np.round([nearness(a, b) for a, b in pairs], 9)
    if min(len(set(ours)), len(set(ratings))) < 2:
        raise InputError(tr("All ratings, or all scores, are equal, so there is no order to compare"))
    return float(spearmanr(ours, ratings).statistic)


def _accuracy(space: spaces.Space, questions: Array, usable: Array) -> float:
    """3CosAdd: the word, other than a, b and c, with the largest cos(·, b) − cos(·, a) + cos(·, c)."""
    right = 0
    for start in range(0, len(questions), 256):
        progress.report(tr("analogies"), start, len(questions))
        batch = questions[start : start + 256]
        # Questions in a row share most of their words, so each word's cosines are computed once.
        words, index = np.unique(batch[:, :3], return_inverse=True)
        cosines = space.cosines(np.column_stack([space.vector(row) for row in words]))[: len(usable)].T.copy()
        for (a, b, c), (*given, answer) in zip(index.reshape(-1, 3), batch.tolist(), strict=True):
            scores = np.where(usable, cosines[b] - cosines[a] + cosines[c], -np.inf)
            scores[given] = -np.inf
            right += int(scores.argmax() == answer)
    return right / len(questions)


@dataclass(frozen=True)
class Evaluate(Analysis[Evaluation]):
    file: str = typed("FILE", FILE_HELP)
    space: SpaceName = in_space()
    restrict: int = in_range(0, N_("words"), N_("Use only the N most frequent words"), (0, 10**12))

    name = "evaluate"
    help = N_("Score vectors by ratings, or a search by judgements.")
    examples = "evaluate wordsim353.tsv corpus.txt --space svd", "evaluate qrels.txt docs.xml --queries queries.tsv"
    top = None
    columns = "metric", "score", "used", "total", "coverage"
    returns = Evaluation

    def compute(self) -> list[Evaluation]:
        return [evaluate(self.bench, self.file, self.space, self.restrict or None)]

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return super().rows_of([result] if isinstance(result, Evaluation) else result)

    def title(self) -> str:
        return tr("Score on {file}", file=PurePath(self.file).name)

    def reads(self) -> tuple[object, ...]:
        return by_space(self.bench, self.space)

    def procedure(self) -> str:
        scored = self.entries[0]
        scores = {
            "spearman": N_("{compared} The score is Spearman's ρ with {used:,} of the {total:,} ratings in {file}."),
            "accuracy": N_("{compared} The score is 3CosAdd's accuracy on {used:,} of the {total:,} items in {file}."),
        }
        compared, file = space_procedure(self.bench, self.space), PurePath(self.file).name
        return tr(scores[scored.metric], compared=compared, used=scored.used, total=scored.total, file=file)

    def caveats(self) -> Iterator[Note]:
        if unread := self.entries[0].unread:
            text = ngettext(
                "skipped {count:,} unreadable line of {file}: {lines}",
                "skipped {count:,} unreadable lines of {file}: {lines}",
                len(unread),
                file=self.file,
                lines=some(map(str, unread)),
            )
            yield Note(text)
