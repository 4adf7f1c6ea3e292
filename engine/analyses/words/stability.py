"""Whether a neighbour would be one in another sample of the same text."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.limits import FOR_A_TOKEN, fits
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.words.halves import FEWEST_PARTS, SPLITS, Vectors, add, from_documents, from_places, halves
from wordkin.engine.analyses.words.neighbours import Neighbour, Neighbours, as_neighbours, nearest
from wordkin.engine.numeric.ranking import Lazy, first
from wordkin.engine.pipeline.occurrences import positions_of
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import occurring
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.spaces import SPACES, SpaceName, check_space, pattern_vector, space
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.arguments import switch
from wordkin.engine.tables.parts import Note, Plot

PASSAGES = N_("long documents were cut into passages, so stability speaks only of more text from the same ones")
TOP = 10
CANDIDATES = 100  # the nearest words, which alone are counted again
FEWEST_TOKENS = 5000
_FEWEST_RIVALS = 3 * TOP  # among fewer words, chance alone keeps many in the top


@dataclass(frozen=True)
class StableNeighbour(Neighbour):
    stability: float | None  # None beyond the candidates


@dataclass(frozen=True)
class Held:
    splits: dict[str, int]  # for each candidate, those in which it is in the top of both halves
    passages: bool  # long documents were cut


def stability(
    bench: Workbench, query: str, space: SpaceName = "context", top: int | None = 10
) -> Sequence[StableNeighbour]:
    """The neighbours, each with the share of 20 random splits in which it is in the top 10 of both halves."""
    check_space(space)
    parsed = parse_query(bench, query)
    if why := why_no_stability(bench, space, parsed):
        raise InputError(why)
    found = as_neighbours(bench, nearest(bench, space, parsed))
    splits = held(bench, space, parsed).splits

    def make(i: int) -> StableNeighbour:
        each = found[i]
        return StableNeighbour(**asdict(each), stability=splits[each.word] / SPLITS if each.word in splits else None)

    return first(len(found), make, top)


@dataclass(frozen=True)
class Stability(Neighbours):
    stability: bool = switch(N_("Add how often each is in the top 10 of two random halves"))

    chosen_by = ("stability",)
    columns = (*Neighbours.columns, "stability")
    returns = StableNeighbour

    def compute(self) -> Sequence[StableNeighbour]:
        found = super().compute()
        if self._why_not():
            return Lazy(len(found), lambda i: StableNeighbour(**asdict(found[i]), stability=None))
        return stability(self.bench, self.query, self.space, None)

    def _why_not(self) -> str:
        return why_no_stability(self.bench, self.space, parse_query(self.bench, self.query))

    def procedure(self) -> str:
        return tr(
            "{compared} Stability is the share of {splits} random splits of the documents in which a neighbour is in "
            "the top {top} of both halves.",
            compared=super().procedure(),
            splits=SPLITS,
            top=TOP,
        )

    def caveats(self) -> Iterator[Note]:
        yield from super().caveats()
        if why := self._why_not():
            yield Note(why)
        elif held(self.bench, self.space, parse_query(self.bench, self.query)).passages:
            yield Note(tr(PASSAGES))

    def plotted(self) -> Plot | None:
        return Plot(("word",), "stability", N_("stability"))


def why_no_stability(bench: Workbench, name: SpaceName, query: Query) -> str:
    """Why there is no telling, or nothing if there is."""
    if not fits(FOR_A_TOKEN * bench.corpus.token_count):
        return tr("Stability counts the whole corpus again, which does not fit in memory. Select a part with --where.")
    corpus = bench.corpus
    if corpus.table is not None:
        return tr("Stability needs running text, and {name} is a table of counts.", name=corpus.name)
    if name == "svd":
        return tr("The SVD space has no stability: both halves of a split would share its dimensions.")
    if name == "context" and bench.settings.weighting == "ppmi" and bench.settings.add_k:
        return tr("Stability is not measured with --add-k.")
    if corpus.token_count < FEWEST_TOKENS:
        return tr("The corpus is too small to tell stability, which takes {least:,} tokens.", least=FEWEST_TOKENS)
    if name == "document" and len(corpus) < FEWEST_PARTS:
        return tr("Stability in the document space takes {least} documents. Try a smaller --unit.", least=FEWEST_PARTS)
    if len(nearest(bench, name, query)) < _FEWEST_RIVALS:
        return tr("Too few words have a vector to tell stability, which takes {least}.", least=_FEWEST_RIVALS)
    return ""


@stage(SPACES)
def held(bench: Workbench, name: SpaceName, query: Query) -> Held:
    rows = nearest(bench, name, query).items[:CANDIDATES]
    probe = _probe(bench, name, query)
    lengths = probe.lengths
    scores = np.zeros((len(rows), 2 * SPLITS))
    for i, vectors in enumerate(_of_words(bench, name, rows)):
        progress.report(tr("stability"), i, len(rows))
        scores[i] = _nearness(probe, lengths, vectors)
    scores = np.round(scores, 9)
    # To beat the first word outside the top leaves out a tie for the last place, and words with no score.
    in_top = scores > np.sort(scores, axis=0)[-TOP - 1]
    both = np.count_nonzero(in_top[:, :SPLITS] & in_top[:, SPLITS:], axis=1)
    words = vocabulary(bench).words
    splits = {words[row]: count for row, count in zip(rows.tolist(), both.tolist(), strict=True)}
    return Held(splits, passages=name != "document" and halves(bench).cut)


def _nearness(probe: Vectors, probe_lengths: Array, other: Vectors) -> Array:
    """In each half; higher is nearer, and −∞ where the two are unrelated or either has no vector."""
    _, ours, theirs = np.intersect1d(probe.columns, other.columns, assume_unique=True, return_indices=True)
    dots = np.einsum("ch,ch->h", probe.values[ours], other.values[theirs])
    product = probe_lengths * other.lengths
    return np.where(dots > 0, dots / np.where(product > 0, product, 1), -np.inf)


def _probe(bench: Workbench, name: SpaceName, query: Query) -> Vectors:
    """The query in each half. A half that lacks one of its terms has no vector for it."""
    terms = []
    complete = np.ones(2 * SPLITS, bool)
    for sign, term in query.terms:
        vectors = _of_term(bench, name, term)
        lengths = vectors.lengths
        complete &= lengths > 0
        divisor = np.where(lengths > 0, lengths, 1)
        terms.append(Vectors(vectors.columns, sign * vectors.values / divisor))
    mixed = add(terms)
    return Vectors(mixed.columns, mixed.values * complete)


def _of_term(bench: Workbench, name: SpaceName, term: str) -> Vectors:
    if not is_pattern(bench.lexicon, term):
        return next(_of_words(bench, name, np.array([row_of(bench, term)])))
    if name == "document":
        return from_documents(bench, pattern_vector(bench, name, term))
    found = occurring(bench, term)
    return from_places(bench, found.starts, found.lengths)


def _of_words(bench: Workbench, name: SpaceName, rows: Array) -> Iterator[Vectors]:
    if name == "document":
        yield from (from_documents(bench, space(bench, name).vector(row)) for row in rows.tolist())
        return
    tokens, ids = bench.corpus.tokens, vocabulary(bench).ids[rows]
    at = positions_of(bench, ids)
    found = tokens[at]
    for each in ids.tolist():
        starts = at[found == each]
        yield from_places(bench, starts, np.ones(len(starts), int))
