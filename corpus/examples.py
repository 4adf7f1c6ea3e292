"""The built-in corpora."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import as_file, files
from typing import Any

from wordkin.corpus.base.errors import pick_name
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.sources import File
from wordkin.corpus.formats.count_table import read_counts
from wordkin.corpus.loading import from_texts
from wordkin.corpus.model.corpus import Corpus
from wordkin.corpus.model.settings import Reading

_SLP = N_("Counts from Jurafsky and Martin, Speech and Language Processing, 3rd edition draft")


@dataclass(frozen=True)
class Example:
    about: str
    query: str
    documents: int | None = None  # given for a table of counts
    settings: Mapping[str, Any] = field(default_factory=dict)
    credit: str = ""
    english: Mapping[str, str] = field(default_factory=dict)


_PETS_IN_ENGLISH = {
    "猫": "cat", "喜欢": "like", "吃": "eat", "鱼": "fish", "狗": "dog", "骨头": "bone", "和": "and", "都": "both",
    "是": "is", "宠物": "pet", "计算机": "computer", "处理": "process", "数据": "data", "程序": "program",
    "很快": "fast", "生活": "live", "在": "in", "水": "water", "里": "inside", "的": "of", "食物": "food",
    "原料": "material", "需要": "need", "照顾": "care", "有": "have", "会": "can", "抓": "catch", "老鼠": "mouse",
    "看": "watch", "家": "home",
}  # fmt: skip


EXAMPLES = {
    "pets": Example(N_("Twelve Chinese sentences about pets and computers"), "猫", english=_PETS_IN_ENGLISH),
    "pets-en": Example(N_("Twelve English sentences about pets and computers"), "cats"),
    "cherry": Example(N_("Three words counted in three contexts"), "information", documents=0, credit=_SLP),
    "shakespeare": Example(
        N_("Four words counted in four of Shakespeare's 37 plays"),
        "fool",
        documents=37,
        settings={"tf": "log1p", "idf": "classic", "log_base": "10"},
        credit=_SLP,
    ),
    "deerwester": Example(
        N_("Twelve words in the titles of nine papers, for latent semantic analysis"),
        "human computer",
        documents=0,
        settings={"svd_of": "bow"},
        credit=N_("Counts from Deerwester, Dumais, Furnas, Landauer and Harshman (1990)"),
    ),
    "tea": Example(N_("Short and long notes about drinks, with one typo"), "tea"),
    "village": Example(N_("Sentences full of function words"), "farmer"),
    "blind-spots": Example(N_("Negation, word order and a word with two meanings"), "good"),
    "apple": Example(N_("Chinese sentences in which 苹果 is a fruit and a company"), "苹果"),
    "alice": Example(
        N_("A whole novel, with a paragraph for each document"),
        "hatter",
        credit=N_("Lewis Carroll, Alice's Adventures in Wonderland (1865), which is in the public domain"),
    ),
}


def example(name: str = "pets", **reading: Any) -> Corpus:
    """A built-in corpus. `reading` takes the same keywords as `load`."""
    name = pick_name(name, EXAMPLES, N_('There is no example "{name}". Choose from: {choices}'))
    chosen = EXAMPLES[name]
    data = files("wordkin.corpus") / "data"
    if chosen.documents is None:
        corpus = from_texts((data / f"{name}.txt").read_text("utf-8").splitlines(), name=name, **reading)
    else:
        options = Reading.of(**{"documents": chosen.documents, **reading, "counts": True, "encoding": "utf-8"})
        with as_file(data / f"{name}.csv") as path:
            corpus = read_counts(File(name, path), options)
    return replace(
        corpus, presets=chosen.settings, credit=tr(chosen.credit) if chosen.credit else "", english=chosen.english
    )
