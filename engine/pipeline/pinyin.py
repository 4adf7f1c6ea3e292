"""Chinese words by their pinyin, for a terminal without an input method."""

import re
from functools import cache
from typing import TYPE_CHECKING

from wordkin.corpus import Corpus
from wordkin.corpus.text.scripts import HAN, is_traditional, simplify
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

if TYPE_CHECKING:
    import polars as pl

_SAMPLE = 2000  # words that tell whether a corpus has Chinese


def has_chinese(corpus: Corpus) -> bool:
    """Judged from words spread over the vocabulary, so it is quick enough for every key."""
    step = len(corpus.words) // _SAMPLE + 1
    return bool(re.search(f"[{HAN}]", "".join(corpus.words[::step])))


def by_pinyin(bench: Workbench, typed: str, limit: int = 50) -> list[str]:
    """Words spelled so in full, then by their initials, then those that begin so; in each kind, frequent ones first."""
    import polars as pl

    letters = re.sub("['’ ]", "", typed.lower()).replace("ü", "v")
    letters = re.sub("(?<=[ln])ue", "ve", letters)
    if not letters or not has_chinese(bench.corpus):
        return []
    kinds = (
        pl.col("full") == letters,
        pl.col("others").str.contains(f",{letters},", literal=True),
        (pl.col("initials") == letters) | (pl.col("long_initials") == letters),
        pl.col("full").str.starts_with(letters),
        pl.col("initials").str.starts_with(letters),
    )
    leading = pl.concat([pl.col("word").filter(kind).head(limit) for kind in kinds])
    found = lookup(bench).select(leading).to_series().to_list()
    return list(dict.fromkeys(found))[:limit]


def prepare_pinyin(bench: Workbench) -> None:
    if has_chinese(bench.corpus):
        lookup(bench)


@stage(vocabulary)
def lookup(bench: Workbench) -> "pl.DataFrame":
    """The Chinese words, most frequent first, with the ways to type them.

    The longest phrase of the dictionary decides a reading, so 银行 is yinhang and 行走 xingzou.
    A character on its own also has its other readings.
    """
    import polars as pl

    words = pl.Series("word", vocabulary(bench).words, dtype=pl.String)
    words = words.filter(words.str.contains(f"[{HAN}]"))
    simple = pl.Series([simplify(word) if is_traditional(word) else word for word in words.to_list()], dtype=pl.String)
    characters = pl.Series(list(set("".join(simple.to_list()))), dtype=pl.String).implode()
    text = pl.col("text")
    known = _dictionary().filter(text.str.head(1).is_in(characters), text.str.tail(1).is_in(characters))
    syllables = simple
    if known.height:
        syllables = simple.str.replace_many(known["text"].to_list(), known["syllables"].to_list(), leftmost=True)
    columns = {
        "full": syllables.str.replace_all(r"[\W_]", ""),
        "initials": syllables.str.replace_all(r"<(\w)\w*>|[\W_]", "$1"),
        "long_initials": syllables.str.replace_all(r"<([zcs]h|\w)\w*>|[\W_]", "$1"),
        "others": simple.replace_strict(known["text"], known["others"], default="", return_dtype=pl.String),
    }
    return pl.DataFrame({"word": words, **columns}).rechunk()


@cache
def _dictionary() -> "pl.DataFrame":
    """pypinyin's phrases, longest first, and its characters, without tones: 银行 has the syllables <yin><hang>.

    Applying them to all words at once is many times quicker than calling pypinyin for each.
    """
    import polars as pl
    from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

    phrases = sorted(PHRASES_DICT, key=len, reverse=True)
    readings = ["><".join([each[0] for each in PHRASES_DICT[phrase]]) for phrase in phrases]
    table = pl.DataFrame({"text": [*phrases, *map(chr, PINYIN_DICT)], "all": [*readings, *PINYIN_DICT.values()]})
    plain = pl.col("all").str.normalize("NFD").str.replace_all("u\u0308", "v").str.replace_all(r"\p{Mn}", "")
    return table.with_columns(plain).select(
        "text", syllables="<" + pl.col("all").str.replace(",.*", "") + ">", others="," + pl.col("all") + ","
    )
