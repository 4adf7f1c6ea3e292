"""Why two words are near: terms that add up to their score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import document_name, numbered
from wordkin.engine.analyses.words.neighbours import space_procedure
from wordkin.engine.formulas.notation import number, root
from wordkin.engine.numeric.ranking import Lazy, first, rank
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.matrices import AxisKind
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Metric
from wordkin.engine.pipeline.spaces import Space, SpaceName, check_space, place, row_before_svd
from wordkin.engine.pipeline.vocabulary import code_point_order, context_kind, context_size, vocabulary
from wordkin.engine.pipeline.word_order import context_labels, for_people, in_each_block
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_space, typed
from wordkin.engine.tables.parts import Note, Plot
from wordkin.engine.tables.used import by_space
from wordkin.engine.worked.scores import cosine_step, some_terms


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
    (chosen, first_terms), (other, second_terms) = (place(bench, space, query) for query in queries)
    x, y = chosen.mix(first_terms), other.mix(second_terms)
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
    x, y = _through_contexts(bench, row_before_svd(bench, word), np.eye(reduction.vectors(bench).shape[1])[dimension])
    value = float(x @ y)
    labels, columns = _columns(bench, "document" if is_by_document(bench, "svd") else context_kind(bench), len(x))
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
    reduced = reduction.decomposition(bench)
    scaled = vector * reduced.values ** (bench.settings.power - 1)
    return row, np.einsum("cd,d->c", reduced.contexts, scaled)  # @ would copy an index's single precision to double


def _split_by(bench: Workbench, space: Space) -> AxisKind:
    if space.euclidean:
        return "dimension"
    return "document" if is_by_document(bench, space.name) else context_kind(bench)


def is_by_document(bench: Workbench, space: SpaceName) -> bool:
    return space == "document" or (space == "svd" and reduction.is_of_documents(bench))


def _columns(bench: Workbench, kind: AxisKind, width: int) -> tuple[Sequence[str], Array]:
    """The names of the columns, and the order in which ties are listed."""
    if kind == "dimension":
        return Lazy(width, _dimension_name), np.arange(width)
    if kind == "document":
        return Lazy(width, lambda i: bench.corpus.title(i) or numbered(i)), np.arange(width)
    return context_labels(bench), in_each_block(bench, code_point_order(bench, context_size(bench)))


def with_document_names(bench: Workbench, explained: Explanation) -> Explanation:
    if explained.metric == "euclidean" or not is_by_document(bench, explained.space):
        return explained
    parts = explained.contributions
    named = Lazy(len(parts), lambda i: replace(parts[i], context=document_name(bench.corpus, parts[i].column)))
    return replace(explained, contributions=named)


def _dimension_name(dimension: int) -> str:
    return tr("dimension {number}", number=dimension + 1)


def _gap(term: Contribution) -> str:
    return f"({term.first:z.4f} {'+' if term.second < 0 else '−'} {abs(term.second):.4f})²"


def term_step(explained: Explanation, term: Contribution) -> str:
    formula = f"{number(term.first)} × {number(term.second)}"
    if explained.metric == "euclidean":
        formula = f"{_gap(term)} / {explained.score:.4f}"
    elif explained.metric == "cosine":
        formula += f" / ({' × '.join(map(root, explained.lengths))})"
    return f"{brief(for_people(term.context))}: {formula} = {term.contribution:z.4f}"


def score_steps(explained: Explanation) -> list[str]:
    names = f"{brief(explained.first)}, {brief(explained.second)}"
    parts = explained.contributions[:6]
    terms = len(explained.contributions) + explained.omitted
    if explained.metric == "euclidean":
        gaps = [_gap(part) for part in sorted(parts[:2], key=lambda part: part.column)]
        formula = f"√({some_terms(gaps, terms) or 0}) = {explained.score:.4f}"
        return [tr("distance({words}) = {formula}", words=names, formula=formula)]
    if not parts:
        shared = tr("they have nothing in common")
    elif explained.space == "svd":  # its factors are tiny, and their products say more
        products = [f"{brief(for_people(part.context))} {part.contribution:.4f}" for part in parts]
        shared = tr("by context: {terms}", terms=some_terms(products, terms))
    else:
        products = [f"{brief(for_people(part.context))} {number(part.first)}×{number(part.second)}" for part in parts]
        shared = tr("shared: {terms}", terms=some_terms(products, terms))
    return [cosine_step(names, explained.dot, explained.lengths, explained.score), shared]


@dataclass(frozen=True)
class Explain(Analysis[Contribution]):
    first: str = typed("WORD", N_("A word, or word arithmetic"), "terms")
    second: str = typed("WORD", N_("The word to compare it with"), "terms")
    space: SpaceName = in_space()

    name = "explain"
    help = N_("Split the score of two words into its contributions.")
    examples = "explain 猫 骨头 --example pets", "explain wine beer corpus.txt --space svd --top 10"
    columns = "context", "contribution", "first", "second"
    top = None
    returns = Explanation
    plot = Plot(("context",), "contribution", N_("contribution"))

    def compute(self) -> Sequence[Contribution]:
        return self.result(None).contributions

    def result(self, top: int | None) -> Explanation:
        return explain(self.bench, self.first, self.second, self.space, top)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        yield from super().rows_of(result.contributions)
        if result.omitted:
            yield f"({result.omitted:,} more)", result.remainder, None, None

    def title(self) -> str:
        return tr("Contributions to the score of {query}", query=f"{brief(self.first, 60)}, {brief(self.second, 60)}")

    def caption(self) -> str:
        return score_steps(self.result(6))[0]

    def reads(self) -> tuple[object, ...]:
        return by_space(self.bench, self.space)

    def procedure(self) -> str:
        compared = space_procedure(self.bench, self.space)
        return tr("{compared} The score is split into terms that add up to it.", compared=compared)

    def why_empty(self) -> Note:
        return Note(tr("nothing contributes, so the score is 0"))
