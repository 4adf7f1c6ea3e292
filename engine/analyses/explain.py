"""Why two words are near: terms that add up to their score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Literal

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.ranking import Lazy, first, rank
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.matrices import AxisKind
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Metric
from wordkin.engine.pipeline.spaces import Space, SpaceName, check_space, place, row_before_svd
from wordkin.engine.pipeline.vocabulary import code_point_order, context_kind, context_size, vocabulary
from wordkin.engine.pipeline.word_order import context_labels, in_each_block
from wordkin.engine.pipeline.workbench import Workbench


@dataclass(frozen=True)
class Contribution:
    """For a cosine, `first` × `second` over the two lengths. For a distance, their difference² over it."""

    context: str
    contribution: float
    first: float
    second: float
    column: int


@dataclass(frozen=True)
class Explanation:
    first: str
    second: str
    space: SpaceName
    metric: Metric | Literal["coordinate"]
    score: float
    dot: float
    lengths: tuple[float, float]
    contributions: Sequence[Contribution]  # largest first
    remainder: float  # the sum of those beyond `top`
    omitted: int


def explain(bench: Workbench, a: str, b: str, space: SpaceName = "context", top: int | None = None) -> Explanation:
    """Split the score of two words by context, by document, or by dimension for a distance."""
    check_space(space)
    queries = parse_query(bench, a), parse_query(bench, b)
    (chosen, first_terms), (_, second_terms) = (place(bench, space, query) for query in queries)
    x, y = chosen.mix(first_terms), chosen.mix(second_terms)
    lengths = float(np.linalg.norm(x)), float(np.linalg.norm(y))
    dot = float(x @ y)
    if chosen.euclidean:
        score = float(np.linalg.norm(x - y))
        parts = (x - y) ** 2 / (score or 1)
    else:
        score = dot / (lengths[0] * lengths[1])
        if space == "svd":
            rows = np.array([row_before_svd(bench, term) for _, term in queries[0].terms])
            x, y = _through_contexts(bench, np.array([weight for _, weight in first_terms]) @ rows, y)
        parts = x * y / (lengths[0] * lengths[1])
    metric: Metric = "euclidean" if chosen.euclidean else "cosine"
    labels, columns = _columns(bench, _split_by(bench, chosen), len(parts))
    contributions, remainder, omitted = _largest(x, y, parts, labels, columns, top)
    return Explanation(
        first=str(queries[0]),
        second=str(queries[1]),
        space=space,
        metric=metric,
        score=score,
        dot=dot,
        lengths=lengths,
        contributions=contributions,
        remainder=remainder,
        omitted=omitted,
    )


def coordinate(bench: Workbench, row: int, dimension: int, top: int | None) -> Explanation:
    """Split one coordinate of a word's vector by context."""
    word = vocabulary(bench).words[row]
    x, y = _through_contexts(bench, row_before_svd(bench, word), np.eye(stages.vectors(bench).shape[1])[dimension])
    value = float(x @ y)
    labels, columns = _columns(bench, context_kind(bench), len(x))
    contributions, remainder, omitted = _largest(x, y, x * y, labels, columns, top)
    return Explanation(
        first=word,
        second=_dimension_name(dimension),
        space="svd",
        metric="coordinate",
        score=value,
        dot=value,
        lengths=(1.0, 1.0),
        contributions=contributions,
        remainder=remainder,
        omitted=omitted,
    )


def _largest(
    x: Array, y: Array, parts: Array, labels: Sequence[str], columns: Array, top: int | None
) -> tuple[Sequence[Contribution], float, int]:
    """The largest parts, and the sum and number of the others."""
    columns = columns[parts[columns] != 0]
    order = rank(columns, parts[columns]).items

    def make(i: int) -> Contribution:
        c = int(order[i])
        return Contribution(
            context=labels[c], contribution=float(parts[c]), first=float(x[c]), second=float(y[c]), column=c
        )

    shown = first(len(order), make, top)
    return shown, float(parts[order[len(shown) :]].sum()), len(order) - len(shown)


def _through_contexts(bench: Workbench, row: Array, vector: Array) -> tuple[Array, Array]:
    """M[a] and P·E_b. Since E = M·P with P = V·S^(p−1), their dot product is E_a · E_b."""
    reduced = stages.decomposition(bench)
    scaled = vector * reduced.values ** (bench.settings.power - 1)
    return row, np.einsum("cd,d->c", reduced.contexts, scaled)  # @ would copy an index's single precision to double


def _split_by(bench: Workbench, space: Space) -> AxisKind:
    if space.euclidean:
        return "dimension"
    return "document" if space.name == "document" else context_kind(bench)


def _columns(bench: Workbench, kind: AxisKind, width: int) -> tuple[Sequence[str], Array]:
    """The names of the columns, and the order in which ties are listed."""
    if kind == "dimension":
        return Lazy(width, _dimension_name), np.arange(width)
    if kind == "document":
        return Lazy(width, lambda i: bench.corpus.title(i) or _numbered(i)), np.arange(width)
    return context_labels(bench), in_each_block(bench, code_point_order(bench, context_size(bench)))


def document_name(corpus: Corpus, document: int) -> str:
    """For people. A contribution keeps the number, which programs read."""
    whole_file = corpus.table is None and corpus.file(document).unit == "file"
    return corpus.title(document) or (PurePath(corpus.source(document)).name if whole_file else _numbered(document))


def _numbered(document: int) -> str:
    return tr("document {number}", number=document + 1)


def with_document_names(bench: Workbench, explained: Explanation) -> Explanation:
    if explained.space != "document":
        return explained
    parts = explained.contributions
    named = Lazy(len(parts), lambda i: replace(parts[i], context=document_name(bench.corpus, parts[i].column)))
    return replace(explained, contributions=named)


def _dimension_name(dimension: int) -> str:
    return tr("dimension {number}", number=dimension + 1)
