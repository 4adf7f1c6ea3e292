"""Pages about documents: their text, their words' weights, their lines, and two side by side."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from wordkin import engine
from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.model.naming import document_name
from wordkin.engine import Workbench
from wordkin.engine.analyses.documents.compare import Cosine
from wordkin.engine.analyses.documents.weights import document_steps, scoring_steps
from wordkin.engine.analyses.text.concordance import Concordance
from wordkin.engine.analyses.text.document import MarkedDocument
from wordkin.engine.analyses.text.excerpts import ConcordanceLine, lines_in
from wordkin.engine.analyses.words.around import telling_words
from wordkin.engine.figures.charts import of_rows
from wordkin.engine.formulas.notation import number
from wordkin.engine.pipeline.matrices import document_label
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.tables.parts import Plot, Shares
from wordkin.engine.worked import scores
from wordkin.tui.common.formats import Result
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.reader import Reader
from wordkin.tui.widgets.style import (
    ACCENT,
    BOLD,
    CONTEXT,
    DIM,
    PLAIN,
    WORD,
    Line,
    bar,
    cut_names,
    score,
    span,
    width_of,
)

NAMES = Column(snug=12, most=40)
_PRODUCTS = Plot(("word",), "product", N_("product"))
_SCAN = 1 << 16  # tokens searched at a time for the first hit


def short_source(source: str) -> str:
    """Without its folders, which the load report gives."""
    return source.replace("\\", "/").rpartition("/")[2]


def name_cell(corpus: Corpus, document: int, width: int) -> str:
    """Documents are read in order of name, so those most easily confused with one stand next to it."""
    around = range(max(0, document - 2), min(len(corpus), document + 3))
    names = [corpus.title(each) or short_source(document_label(corpus, each)) for each in around]
    return cut_names(names, width)[around.index(document)]


def fitting_name(corpus: Corpus, document: int) -> Cell:
    """For a column like `NAMES`, which gives it more room on a wide screen."""
    return lambda width: [span(name_cell(corpus, document, width))]


def name_column(corpus: Corpus) -> Column:
    return replace(NAMES, header=tr("doc"), right=document_label(corpus, 0).isdecimal(), cursor=True)


def source_cell(corpus: Corpus, document: int, source: str) -> Line:
    """The line number tells rows apart, so it is the file name that gives way."""
    file = int(corpus.arrays["document_file"][document])
    start = max(0, file - 2)
    names = [short_source(each.name) for each in corpus.report.files[start : file + 3]]
    line = source.removeprefix(corpus.file(document).name)
    return [span(cut_names(names, max(6, 20 - len(line)))[file - start] + line, DIM)]


def _first_hit(corpus: Corpus, start: int, stop: int, hits: Collection[str]) -> int | None:
    ids = [corpus.ids[word] for word in hits if word in corpus.ids]
    for at in range(start, stop if ids else start, _SCAN):
        found = np.flatnonzero(np.isin(corpus.tokens[at : min(stop, at + _SCAN)], ids, kind="sort"))
        if len(found):
            return at + int(found[0])
    return None


def tokenised(corpus: Corpus, document: int, hits: Collection[str], pins: Collection[str], width: int) -> Line:
    """A document's first tokens or, if that would hide the first hit, the tokens from just before it."""
    start, stop = corpus.offsets[document : document + 2].tolist()
    hit = _first_hit(corpus, start, stop, hits) or start

    def between(low: int, high: int) -> Line:
        line = []
        for word in corpus.words_between(max(start, low), min(stop, high)):
            line += [span(word[:100], WORD if word in hits else CONTEXT if word in pins else PLAIN), span(" ")]
        return line

    lead, rest = between(hit - width, hit), between(hit, hit + width)[:-1]
    room = width - width_of(rest[:1]) - 1
    if width_of(lead) > room:
        while lead and width_of(lead) > room // 2 - 1:
            lead = lead[2:]
        lead = [span("…", DIM), *lead] if room > 0 else []
    return lead + rest


def _with_pins(text: str, pins: Sequence[str]) -> Line:
    if not pins:
        return [span(text)]
    words = "|".join(rf"\b{re.escape(word)}\b" if word.isascii() else re.escape(word) for word in pins)
    parts = re.split(f"(?i)({words})", text)
    return [span(part, CONTEXT if i % 2 else PLAIN) for i, part in enumerate(parts)]


def describe(bench: Workbench, document: int) -> list[str]:
    corpus = bench.corpus
    best, words = telling_words(bench, document), vocabulary(bench).words
    top = [(words[row], weight) for row, weight in zip(best.items, best.scores.tolist(), strict=True)]
    weights = "  ".join(f"{brief(word, 20)} {score(weight)}" for word, weight in top) or tr("none")
    source = short_source(corpus.source(document))
    name = document_name(corpus, document)
    about = [name] if short_source(name) == source else [name, source]
    if len(corpus.groups) > 1 and corpus.group(document) not in source:
        about.append(corpus.group(document))
    about.append(tr("TF × classic IDF: {weights}", weights=weights))
    return [" · ".join(about), corpus.text(document, 300)]


def document_page(bench: Workbench, document: int, queries: Sequence[str], position: int | None = None) -> Pane:
    corpus = bench.corpus
    corpus.need_running_text()
    item = Item(lambda: describe(bench, document)[:1], doc=document + 1)
    return Reader(document_name(corpus, document), MarkedDocument(bench, document, queries), position, item)


def concordance_listing(
    bench: Workbench, title: str, found: Sequence[ConcordanceLine], query: str, pins: Sequence[str] = ()
) -> Listing:
    def row(i: int) -> Row:
        each = found[i]
        place = short_source(each.source)
        steps = [f"{place}: {each.left}{each.word}{each.right}"]
        item = Item(lambda: steps, partial(document_page, bench, each.doc - 1, [query], each.position))
        right = [span(each.word, WORD), *_with_pins(each.right, pins)]
        return Row([_with_pins(each.left, pins), right, source_cell(bench.corpus, each.doc - 1, each.source)], item)

    columns = [
        Column(right=True, flex=1, least=14, gap=0),
        Column(flex=1, least=20, cursor=True),
        Column(most=20),
    ]
    listing = Listing(title, columns, len(found), row)
    listing.result = lambda: Result(Concordance.columns, Concordance.rows_of(found), spare=Concordance.spare)
    return listing


def word_lines_page(bench: Workbench, word: str, steps: Sequence[str]) -> Pane:
    """Some arithmetic about a word, above every line that holds it."""
    found: Sequence[ConcordanceLine] = []
    with suppress(InputError):  # a table of counts has no lines, and nor has a group without the word
        found = engine.concordance(bench, word)
    groups = ", ".join(map(short_source, bench.settings.groups))
    where = tr("{word} in {document}", word=word, document=groups) if groups else word
    title = ngettext("{word} · {count:,} line", "{word} · {count:,} lines", len(found), word=where)
    page = concordance_listing(bench, title, found, word)
    page.above = [*([span(step, BOLD)] for step in steps), ""]
    return page


def cell_in_document(bench: Workbench, kind: str, document: int, word: str) -> Pane:
    """The evidence for a cell of the matrix `kind`: bow, tf or tfidf."""
    return _word_in_document(bench, document, word, partial(document_steps, bench, kind, document, word))


def _word_in_document(bench: Workbench, document: int, word: str, work_out: Callable[[], list[str]]) -> Pane:
    corpus = bench.corpus
    steps = work_out()
    found = lines_in(bench, document, word) if corpus.table is None else []
    title = tr("{word} in {document}", word=word, document=document_name(corpus, document))
    page = concordance_listing(bench, title, found, word)
    page.above = [[span(steps[0], BOLD)], *steps[1:], ""]
    if corpus.table is not None:
        page.above.append(tr("Its sentences need running text, and this is a table of counts."))
    return page


def shares_page(evidence: Shares) -> Pane:
    bench, document, shares = evidence.bench, evidence.doc - 1, evidence.shares
    words = list(shares)
    peak = max(map(abs, shares.values()), default=0) or 1

    def row(i: int) -> Row:
        word = words[i]

        def steps() -> list[str]:
            share = [evidence.step(word)] if evidence.step else []
            return [*share, *scoring_steps(bench, evidence.scoring, document, word)]

        item = Item(steps, partial(_word_in_document, bench, document, word, steps), word)
        return Row([word, score(shares[word]), partial(bar, abs(shares[word]) / peak)], item)

    columns = [
        Column(tr("word"), cursor=True, least=10),
        Column(tr("adds"), right=True, least=9),
        Column(flex=1, least=4),
    ]
    above: list[Line | str] = [
        [span(evidence.lead, BOLD)],
        *evidence.more,
        [span(evidence.text or bench.corpus.text(document, 150), DIM)],
    ]
    title = tr("the score of {document}", document=document_name(bench.corpus, document))
    return Listing(title, columns, len(words), row, above=above)


def comparison_page(bench: Workbench, a: int | str, b: int | str) -> Pane:
    compared = engine.compare(a, b, bench)
    texts = [
        text if isinstance(text, str) else bench.corpus.text(text - 1, 2000) or document_name(bench.corpus, text - 1)
        for text in (a, b)
    ]
    names = tr("first"), tr("second")
    formula = scores.cosine_step(", ".join(names), compared.dot, compared.lengths, compared.score)
    rows = list(zip(compared.words, compared.first, compared.second, compared.products, strict=True))

    def weighted() -> list[str]:
        other = engine.compare(a, b, bench, weighted=True)
        step = scores.cosine_step(", ".join(names), other.dot, other.lengths, other.score)
        return [tr("With TF-IDF weights: {formula}", formula=step)]

    def row(i: int) -> Row:
        word, first, second, product = rows[i]
        style = ACCENT if product else PLAIN
        counts = [[span(number(value), style) if value else span("·", DIM)] for value in (first, second, product)]
        return Row([word, *counts], Item(weighted, word=word if i < len(rows) - compared.pairs else None))

    columns = [
        Column(tr("word"), cursor=True, least=10),
        *(Column(name, right=True, least=8) for name in (*names, tr("product"))),
    ]
    above: list[Line | str] = [
        [span(f"{name:7}", DIM), span(brief(text, 66))] for name, text in zip(names, texts, strict=True)
    ]
    above += [[span(formula, BOLD)], [span(tr("the sum of the products, over the two lengths"), DIM)]]
    title = ngettext(
        "two texts · {count:,} word in all", "two texts · {count:,} words in all", len(rows) - compared.pairs
    )
    page = Listing(title, columns, len(rows), row, above=above)
    page.result = lambda: Result(("word", "first", "second", "product"), rows)
    given = [text if isinstance(text, str) else f"#{text}" for text in (a, b)]
    page.asked = Cosine(bench, given[0], given[1])
    page.drawn_as = replace(of_rows(("word", "product"), (row[::3] for row in rows), _PRODUCTS), title=title)
    return page
