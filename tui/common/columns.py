"""The columns of each kind of result, the same whether a command prints it or the workbench saves it."""

from collections.abc import Iterable
from itertools import chain, tee

from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.collocates import Collocate
from wordkin.engine.analyses.concordance import ConcordanceLine
from wordkin.engine.analyses.dimensions import Dimension
from wordkin.engine.analyses.explain import Explanation
from wordkin.engine.analyses.merged import Phrase
from wordkin.engine.analyses.neighbours import Neighbour
from wordkin.engine.analyses.search import Hit
from wordkin.engine.analyses.similar import Match
from wordkin.engine.analyses.terms import Term
from wordkin.engine.groups.changes import Change
from wordkin.engine.groups.contrast import Contrast
from wordkin.engine.groups.frequency import Frequency
from wordkin.engine.groups.keywords import Keyword
from wordkin.engine.groups.side_by_side import CollocatePair
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.trust.senses import Sense
from wordkin.engine.trust.stability import StableNeighbour
from wordkin.engine.worked.scores import score_steps
from wordkin.tui.common.formats import Result, result


def of_terms(terms: Iterable[Term]) -> Result:
    return result(terms, "word", "count", "df", "idf")


def of_dimensions(dimensions: Iterable[Dimension]) -> Result:
    return result(dimensions, "dimension", "singular_value", "energy", "positive", "negative")


def of_phrases(phrases: Iterable[Phrase]) -> Result:
    return result(phrases, "phrase", "count", "documents", "score")


def why_no_phrases(settings: Settings) -> str:
    return tr(
        "No phrase has a count of {count:,} (--phrase-count) and an NPMI of {score:g} (--phrase-score).",
        count=settings.phrase_count,
        score=settings.phrase_score,
    )


def of_neighbours(neighbours: Iterable[Neighbour]) -> Result:
    return result(neighbours, "rank", "word", "score", "tied")


def of_stable_neighbours(neighbours: Iterable[StableNeighbour]) -> Result:
    return result(neighbours, "rank", "word", "score", "tied", "stability")


def of_hits(hits: Iterable[Hit]) -> Result:
    return result(hits, "rank", "doc", "score", "source", "text", "id", "shares", "tied")


def of_lines(lines: Iterable[ConcordanceLine]) -> Result:
    rows = (
        (line.source, line.left.strip(), line.word, line.right.strip(), line.doc, line.group, line.position)
        for line in lines
    )
    where = "doc", "group", "position"
    return Result(("source", "left", "word", "right", *where), rows, spare=where)


def of_lines_with_senses(pairs: Iterable[tuple[ConcordanceLine, int]]) -> Result:
    for_lines, for_senses = tee(pairs)
    lines = of_lines(line for line, _ in for_lines)
    rows = ((*row, sense) for row, (_, sense) in zip(lines.rows, for_senses, strict=True))
    return Result((*lines.columns, "sense"), rows, spare=lines.spare)


def of_senses(senses: Iterable[Sense]) -> Result:
    rows = ((each.sense, each.share, each.count, ", ".join(each.contexts), each.example) for each in senses)
    return Result(("sense", "share", "count", "contexts", "example"), rows)


def of_matches(matches: Iterable[Match], caption: str = "") -> Result:
    columns = "rank", "doc", "score", "shared", "duplicate", "source", "text", "id", "tied"
    return result(matches, *columns, caption=caption)


def of_collocates(collocates: Iterable[Collocate]) -> Result:
    return result(collocates, "rank", "word", "count", "score", "tied")


def of_keywords(keywords: Iterable[Keyword]) -> Result:
    columns = "rank", "word", "count", "score", "log_ratio", "elsewhere", "tied"
    return result(keywords, *columns, "documents", "documents_elsewhere", "p")


def of_contrast(found: Contrast) -> Result:
    tested = found.cosine, found.expected, found.drop, found.p
    rows = ((*tested, each.context, each.difference) for each in found.contexts)
    return Result(("cosine", "expected", "drop", "p", "context", "difference"), rows)


def of_changes(changes: Iterable[Change]) -> Result:
    return result(changes, "rank", "word", "drop", "p", "count")


def of_frequencies(frequencies: Iterable[Frequency]) -> Result:
    return result(frequencies, "group", "tokens", "count", "per_million", "documents")


def of_collocate_pairs(pairs: Iterable[CollocatePair]) -> Result:
    def figures(each: Collocate | None) -> tuple[int | None, float | None]:
        return (each.count, each.score) if each else (None, None)

    rows = ((rank, pair.word, *figures(pair.here), *figures(pair.against)) for rank, pair in enumerate(pairs, 1))
    return Result(("rank", "word", "count", "score", "count_against", "score_against"), rows)


def of_explanation(explained: Explanation) -> Result:
    rows = ((each.context, each.contribution, each.first, each.second) for each in explained.contributions)
    remainder = [(f"({explained.omitted:,} more)", explained.remainder, None, None)] if explained.omitted else []
    return Result(("context", "contribution", "first", "second"), chain(rows, remainder), score_steps(explained)[0])
