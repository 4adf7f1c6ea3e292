"""Formulas with the actual numbers in them, for checking by hand."""

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.notation import number as number
from wordkin.engine.formulas.notation import root
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.workbench import Workbench


def tf_formula(bench: Workbench, count: object = "c", length: object = "|d|") -> str:
    return tfidf.tf_formula(bench.settings.tf, bench.settings.log_base, count, length)


def idf_formula(bench: Workbench, documents: object = "N", df: object = "df") -> str:
    return tfidf.idf_formula(bench.settings.idf, bench.settings.log_base, documents, df)


def sum_step(name: str, parts: dict[str, float], most: int = 8) -> str:
    shown = [f"{brief(label)} {value:.4f}" for label, value in list(parts.items())[:most]]
    return f"{name} = {sum(parts.values()):.4f} = {some_terms(shown, len(parts))}"


def some_terms(shown: list[str], terms: int) -> str:
    """A sum of so many terms, of which only the first are shown."""
    hidden = terms - len(shown)
    more = [ngettext("{count:,} more", "{count:,} more", hidden)] if hidden else []
    return " + ".join(shown + more)


def cosine_step(names: str, dot: float, lengths: tuple[float, float], score: float) -> str:
    return f"cos({names}) = {number(dot)} / ({root(lengths[0])} × {root(lengths[1])}) = {score:z.4f}"


def idf_step(word: str, settings: Settings, documents: int, df: int, idf: float) -> str:
    if settings.idf == "none":
        return f"idf({word}) = 1"
    return f"idf({word}) = {tfidf.idf_formula(settings.idf, settings.log_base, documents, df)} = {idf:.4f}"


def rarity_steps(bench: Workbench, word: str, df: int, idf: float) -> list[str]:
    documents = stages.frequencies(bench).documents
    spread = ngettext(
        "{word} is in {df:,} of {count:,} document",
        "{word} is in {df:,} of {count:,} documents",
        documents,
        word=brief(word),
        df=df,
    )
    return [idf_step(brief(word), bench.settings, documents, df, idf), spread]
