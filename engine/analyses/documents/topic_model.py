"""A corpus as passages, their topics, and how far those hold in halves of it."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.bag_of_words import bag_blocks
from wordkin.engine.blocks.svd import ONE_BLAS_THREAD
from wordkin.engine.formulas.svd import dense_svd
from wordkin.engine.formulas.topics import factorise, weighted
from wordkin.engine.numeric.lanczos import top_singular
from wordkin.engine.numeric.row_blocks import RowBlocks
from wordkin.engine.numeric.sparse import Matrix, stack
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

PASSAGE = 200  # tokens
REFITS = 6
TOP = 10  # words that stand for a topic
_MOST_WORDS, _LEAST_DF = 10_000, 5
_FEWEST = 50  # passages
_MANY = 20  # documents, from which a half takes whole ones, since their passages share a subject
_DENSE_UP_TO = 400  # passages or words


@dataclass(frozen=True)
class CutText:
    offsets: Array  # in tokens
    documents: Array
    counts: Matrix  # passage × word


@stage(vocabulary)
def passages(bench: Workbench) -> CutText:
    """A long document is cut into equal passages of about 200 tokens."""
    corpus, words = bench.corpus, vocabulary(bench)
    corpus.need_running_text(N_("Topics need running text, and {name} is a table of counts."))
    corpus.need_all_tokens()
    lengths = np.diff(corpus.offsets)
    parts = np.maximum(1, np.round(lengths / PASSAGE)).astype(int)
    documents = np.repeat(np.arange(len(corpus)), parts)
    within = np.arange(len(documents)) - (np.cumsum(parts) - parts)[documents]
    offsets = np.append(corpus.offsets[documents] + lengths[documents] * within // parts[documents], corpus.offsets[-1])
    blocks = bag_blocks(corpus.tokens, offsets, words.rows, len(words.ids))
    return CutText(offsets, documents, stack(blocks, (len(documents), len(words.ids)), len(corpus.tokens), np.int32))


@dataclass(frozen=True)
class Fit:
    rows: Array  # of its words, in the vocabulary
    cells: Matrix  # A, passage × word
    weights: Array  # W, passage × topic; the largest topic is first
    words: Array  # H, topic × word
    ranked: Array  # for each topic its words' rows, by H × ln(df), and −1 where H is 0


def fit(counts: Matrix, count: int) -> Fit:
    df = np.bincount(counts.indices, minlength=counts.shape[1])
    widespread = np.argsort(-df, kind="stable")[:_MOST_WORDS]
    rows = np.sort(widespread[(df[widespread] >= _LEAST_DF) & (df[widespread] < counts.shape[0])])
    if len(rows) < count or counts.shape[0] < count:
        message = N_("{count} topics take as many passages, and as many words that are in {df} of them. Ask for fewer.")
        raise InputError(tr(message, count=count, df=_LEAST_DF))
    cells = weighted(counts[:, rows], df[rows])
    with ONE_BLAS_THREAD:
        is_small = min(cells.shape) <= _DENSE_UP_TO
        gram = partial(RowBlocks.of(cells).gram, row_weights=np.ones(cells.shape[0]), runner=THREADS)
        _, vectors = dense_svd(cells.toarray(), count) if is_small else top_singular(gram, cells.shape[1], count, False)
        weights, words = factorise(cells, vectors.astype(float))
    order = np.argsort(-(counts.sum(axis=1) @ shares(weights.T)), kind="stable")
    order = order[words[order].any(axis=1)]
    best = np.argsort(-words[order] * np.log(df[rows]), axis=1, kind="stable")
    ranked = np.where(np.take_along_axis(words[order], best, 1) > 0, rows[best], -1)
    return Fit(rows, cells, weights[order].T, words[order], ranked)


def shares(weights: Array) -> Array:
    totals = weights.sum(axis=1, keepdims=True)
    return np.asarray(weights / np.where(totals, totals, 1))


def usual_count(bench: Workbench) -> int:
    """It cannot be read from the data, so this is a convention."""
    return max(5, min(20, round(math.sqrt(len(passages(bench).documents)) / 4)))


@stage(passages)
def topic_model(bench: Workbench, count: int) -> Fit:
    if (found := len(passages(bench).documents)) < _FEWEST:
        message = N_("Too little text for topics: that takes {least} documents or passages, and this has {found}.")
        raise InputError(tr(message, least=_FEWEST, found=found))
    return fit(passages(bench).counts, count)


@stage(topic_model)
def held_topics(bench: Workbench, count: int) -> Array:
    """For each topic, the share of the refits on random halves in which five of its ten words form a topic again."""
    counts, tops = passages(bench).counts, topic_model(bench, count).ranked[:, :TOP]
    units = passages(bench).documents if len(bench.corpus) >= _MANY else np.arange(counts.shape[0])

    def returns(seed: int) -> list[bool]:
        half = np.flatnonzero(np.random.default_rng(seed // 2).permutation(units[-1] + 1)[units] % 2 == seed % 2)
        try:
            others = fit(counts[half], count).ranked[:, :TOP]
        except InputError:
            return [False] * len(tops)
        return [bool(np.isin(others, top[top >= 0]).sum(axis=1).max() >= TOP // 2) for top in tops]

    return np.asarray(np.mean(list(THREADS.map(returns, range(REFITS))), axis=0))
