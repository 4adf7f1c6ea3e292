"""Formulas with the actual numbers in them, for checking by hand."""

from wordkin.corpus.base.errors import brief, plural
from wordkin.engine.analyses.collocates import Collocate
from wordkin.engine.analyses.explain import Contribution, Explanation, document_name
from wordkin.engine.analyses.keywords import Keyword
from wordkin.engine.analyses.search import weigher
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.association import expected, four_cells
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.pipeline.workbench import Workbench


def number(value: float) -> str:
    """Whole numbers in full, others to four decimals or, if small, four digits."""
    if abs(value - round(value)) < 1e-9 * abs(value) or not value:
        return str(round(value))
    return f"{value:.4f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:.4g}"


def tf_formula(bench: Workbench, count: object = "c", length: object = "|d|") -> str:
    settings = bench.settings
    return tfidf.TF_FORMULAS[settings.tf].format(c=count, length=length, log=tfidf.LOGS[settings.log_base][0])


def idf_formula(bench: Workbench, documents: object = "N", df: object = "df") -> str:
    settings = bench.settings
    return tfidf.IDF_FORMULAS[settings.idf].format(N=documents, df=df, log=tfidf.LOGS[settings.log_base][0])


def idf_steps(bench: Workbench, word: str) -> list[str]:
    row, counted = row_of(bench, word), stages.frequencies(bench)
    formula = idf_formula(bench, counted.documents, counted.df[row])
    return [
        f"idf({brief(word)}) = {formula} = {stages.idf(bench)[row]:.4f}",
        f"{brief(word)} is in {counted.df[row]:,} of {plural(counted.documents, 'document')}",
    ]


def document_steps(bench: Workbench, kind: str, document: int, word: str) -> list[str]:
    """A word in a document, as a cell (bow, tf, tfidf) or a search score (count, share, tfidf, bm25)."""
    row, counted, settings = row_of(bench, word), stages.frequencies(bench), bench.settings
    count, length = int(cell(stages.bow(bench), document, row)), int(counted.lengths[document])
    name, where = brief(word), document_name(bench.corpus, document)
    if not count:
        return [f"0: {name} does not occur in {where}", idf_steps(bench, word)[1]]
    plain = f"count({name}) = {count} of the {plural(length, 'token')} of {where}"
    tf = float(tfidf.tf(count, length, settings.tf, settings.log_base))
    tf_step = f"tf({name}) = {tf_formula(bench, count, length)} = {number(tf)}"
    if kind == "tfidf":
        idf = float(stages.idf(bench)[row])
        product = f"tf-idf({name}) = {number(tf)} × {number(idf)} = {tf * idf:.4f}"
        return [product, tf_step, idf_steps(bench, word)[0], plain]
    if kind == "bm25":
        df, n, k1, b = int(counted.df[row]), counted.documents, tfidf.K1, tfidf.B
        score = float(weigher(bench)(kind, row, document, count))
        rarity = f"ln(1 + ({n} − {df} + .5)/({df} + .5))"
        damping = f"{count}/({count} + {k1}(1 − {b} + {b} × {length}/{number(counted.average)}))"
        return [f"bm25({name}) = {rarity} × {damping} = {score:.4f}", plain]
    if kind == "share":
        return [f"tf({name}) = {count}/{length} = {number(count / length)}", plain]
    return [tf_step, plain] if kind == "tf" else [plain]


def sum_step(name: str, parts: dict[str, float], most: int = 8) -> str:
    shown = [f"{brief(label)} {value:.4f}" for label, value in list(parts.items())[:most]]
    more = [f"{len(parts) - most:,} more"] if len(parts) > most else []
    return f"{name} = {sum(parts.values()):.4f} = {' + '.join(shown + more)}"


def root(length: float) -> str:
    """√6 rather than 2.4495 where the square is a whole number."""
    square = length**2
    return f"√{round(square)}" if abs(square - round(square)) < 1e-9 * square and square < 1e9 else number(length)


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
    names, parts = f"{brief(explained.first)}, {brief(explained.second)}", explained.contributions[:6]
    hidden = len(explained.contributions) + explained.omitted - len(parts)
    more = [f"{hidden:,} more"] if hidden else []
    if explained.metric == "euclidean":
        gaps = [_gap(part) for part in sorted(parts[:2], key=lambda part: part.column)]
        rest = len(parts) + hidden - len(gaps)
        inside = " + ".join(gaps + ([f"{rest:,} more"] if rest else [])) or "0"
        return [f"distance({names}) = √({inside}) = {explained.score:.4f}"]
    products = [f"{brief(part.context)} {number(part.first)}×{number(part.second)}" for part in parts]
    if explained.space == "svd":  # its factors are tiny, and their products say more
        products = [f"{brief(part.context)} {part.contribution:.4f}" for part in parts]
    lead = "by context" if explained.space == "svd" else "shared"
    shared = f"{lead}: {' + '.join(products + more)}" if parts else "they have nothing in common"
    return [cosine_step(names, explained.dot, explained.lengths, explained.score), shared]


def g2_step(observed: float, row: float, column: float, total: float, score: float) -> str:
    cells = four_cells(observed, row, column, total)
    terms = " + ".join(f"{number(o)} ln({number(o)}/{number(e)})" for o, e in cells if o)
    return f"G² = {'−' if score < 0 else ''}2({terms}) = {score:.4f}"


def collocate_steps(each: Collocate, measure: str) -> list[str]:
    o, row, column = each.count, number(each.row), number(each.column)
    e = number(expected(each.row, each.column, each.total))
    formulas = {
        "logdice": f"logDice = 14 + log₂(2 × {o}/({row} + {column})) = {each.score:.4f}",
        "pmi": f"PMI = log₂({o}/{e}) = {each.score:.4f}",
        "t": f"t = ({o} − {e})/√{o} = {each.score:.4f}",
        "g2": g2_step(o, each.row, each.column, each.total, each.score),
    }
    return [formulas[measure], f"seen {o}, expected {row} × {column}/{number(each.total)} = {e}"]


def keyword_steps(each: Keyword) -> list[str]:
    inside, outside = each.tokens
    ratio = f"({each.count or 0.5}/{inside})/({each.elsewhere or 0.5}/{outside})"
    return [
        g2_step(each.count, inside, each.count + each.elsewhere, inside + outside, each.score),
        f"log ratio = log₂({ratio}) = {each.log_ratio:.4f}",
    ]
