"""Formulas with the actual numbers in them, for checking by hand."""

from collections.abc import Callable

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine.analyses.collocates import Collocate
from wordkin.engine.analyses.explain import Contribution, Explanation, document_name
from wordkin.engine.analyses.search import SCORINGS, WordCounts, idf_step, term_counter, tf_step
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.association import Contingency
from wordkin.engine.formulas.notation import number as number
from wordkin.engine.formulas.notation import root
from wordkin.engine.groups.keywords import Keyword
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.worked.measures import MEASURES


def tf_formula(bench: Workbench, count: object = "c", length: object = "|d|") -> str:
    return tfidf.tf_formula(bench.settings.tf, bench.settings.log_base, count, length)


def idf_formula(bench: Workbench, documents: object = "N", df: object = "df") -> str:
    return tfidf.idf_formula(bench.settings.idf, bench.settings.log_base, documents, df)


def idf_steps(bench: Workbench, word: str) -> list[str]:
    counted = term_counter(bench, word)(0)
    spread = ngettext(
        "{word} is in {df:,} of {count:,} document",
        "{word} is in {df:,} of {count:,} documents",
        counted.documents,
        word=brief(word),
        df=counted.df,
    )
    return [idf_step(brief(word), bench.settings, counted.documents, counted.df, counted.idf), spread]


def scoring_steps(bench: Workbench, scoring: str, document: int, word: str) -> list[str]:
    """From a word's share of a document's search score back to its count."""
    return _steps_to_count(bench, SCORINGS[scoring].steps, document, word)


def document_steps(bench: Workbench, kind: str, document: int, word: str) -> list[str]:
    """A word in a document, as a cell of the matrix bow, tf or tfidf."""
    if kind == "tf":
        return _steps_to_count(bench, lambda name, counts: [tf_step(name, counts)], document, word)
    return scoring_steps(bench, "count" if kind == "bow" else kind, document, word)


def _steps_to_count(
    bench: Workbench, steps: Callable[[str, WordCounts], list[str]], document: int, word: str
) -> list[str]:
    counts = term_counter(bench, word)(document)
    count = counts.count
    name, where = brief(word), document_name(bench.corpus, document)
    if not count:
        return [tr("0: {word} does not occur in {document}", word=name, document=where), idf_steps(bench, word)[1]]
    counted = ngettext(
        "count({word}) = {times} of the {count:,} token of {document}",
        "count({word}) = {times} of the {count:,} tokens of {document}",
        int(counts.length),
        word=name,
        times=count,
        document=where,
    )
    return [*steps(name, counts), counted]


def sum_step(name: str, parts: dict[str, float], most: int = 8) -> str:
    shown = [f"{brief(label)} {value:.4f}" for label, value in list(parts.items())[:most]]
    return f"{name} = {sum(parts.values()):.4f} = {_sum(shown, len(parts))}"


def _sum(shown: list[str], terms: int) -> str:
    """A sum of so many terms, of which only the first are shown."""
    hidden = terms - len(shown)
    more = [ngettext("{count:,} more", "{count:,} more", hidden)] if hidden else []
    return " + ".join(shown + more)


def cosine_step(names: str, dot: float, lengths: tuple[float, float], score: float) -> str:
    return f"cos({names}) = {number(dot)} / ({root(lengths[0])} × {root(lengths[1])}) = {score:z.4f}"


def _gap(term: Contribution) -> str:
    return f"({term.first:z.4f} {'+' if term.second < 0 else '−'} {abs(term.second):.4f})²"


def term_step(explained: Explanation, term: Contribution) -> str:
    formula = f"{number(term.first)} × {number(term.second)}"
    if explained.metric == "euclidean":
        formula = f"{_gap(term)} / {explained.score:.4f}"
    elif explained.metric == "cosine":
        formula += f" / ({' × '.join(map(root, explained.lengths))})"
    return f"{brief(term.context)}: {formula} = {term.contribution:z.4f}"


def score_steps(explained: Explanation) -> list[str]:
    names = f"{brief(explained.first)}, {brief(explained.second)}"
    parts = explained.contributions[:6]
    terms = len(explained.contributions) + explained.omitted
    if explained.metric == "euclidean":
        gaps = [_gap(part) for part in sorted(parts[:2], key=lambda part: part.column)]
        formula = f"√({_sum(gaps, terms) or 0}) = {explained.score:.4f}"
        return [tr("distance({words}) = {formula}", words=names, formula=formula)]
    if not parts:
        shared = tr("they have nothing in common")
    elif explained.space == "svd":  # its factors are tiny, and their products say more
        products = [f"{brief(part.context)} {part.contribution:.4f}" for part in parts]
        shared = tr("by context: {terms}", terms=_sum(products, terms))
    else:
        products = [f"{brief(part.context)} {number(part.first)}×{number(part.second)}" for part in parts]
        shared = tr("shared: {terms}", terms=_sum(products, terms))
    return [cosine_step(names, explained.dot, explained.lengths, explained.score), shared]


def collocate_steps(each: Collocate, measure: str) -> list[str]:
    table = Contingency(
        observed=each.count, row=each.row, column=each.column, total=each.total, frequencies=each.frequencies
    )
    return [MEASURES[measure].step(table, each.score), MEASURES[measure].basis(table)]


def keyword_steps(each: Keyword) -> list[str]:
    inside, outside = each.tokens
    table = Contingency(observed=each.count, row=inside, column=each.count + each.elsewhere, total=inside + outside)
    ratio = f"({each.count or 0.5}/{inside})/({each.elsewhere or 0.5}/{outside})"
    formula = f"log₂({ratio}) = {each.log_ratio:.4f}"
    return [MEASURES["g2"].step(table, each.score), tr("log ratio = {formula}", formula=formula)]
