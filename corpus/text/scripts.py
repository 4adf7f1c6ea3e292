"""The scripts that are written without spaces, and the several ways to write one Chinese character."""

import re
from functools import cache
from typing import Any

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Thai, Lao, Myanmar, Khmer and kana, which only ICU can segment.
OTHERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"

# PDFs often hold a radical in place of the character that looks like it. NFKC folds only the Kangxi radicals.
_LOOK_ALIKES = (
    "⺁厂 ⺅亻 ⺆冂 ⺇几 ⺉刂 ⺊卜 ⺋㔾 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺔彑 ⺕彐 ⺖忄 ⺘扌 ⺙攵 ⺛旡 "
    "⺜日 ⺝月 ⺞歺 ⺠民 ⺡氵 ⺢氺 ⺣灬 ⺤爫 ⺥爫 ⺦丬 ⺧牛 ⺨犭 ⺩王 ⺪疋 ⺫目 ⺬示 ⺭礻 ⺮竹 ⺯糹 ⺰纟 "
    "⺱罓 ⺲罒 ⺶羊 ⺹耂 ⺺肀 ⺻聿 ⺼肉 ⺽臼 ⺾艹 ⺿艹 ⻀艹 ⻁虎 ⻂衤 ⻃覀 ⻄西 ⻅见 ⻆角 ⻈讠 ⻉贝 ⻊足 "
    "⻋车 ⻌辶 ⻍辶 ⻎辶 ⻏阝 ⻐钅 ⻑長 ⻒镸 ⻓长 ⻔门 ⻕阜 ⻖阝 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻟飠 "
    "⻠饣 ⻡首 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 "
)
_CHARACTERS = {pair[0]: pair[1] for pair in _LOOK_ALIKES.split()}
_RADICAL = re.compile("[\u2e80-\u2ef3]")
_VARIANTS = str.maketrans("著妳牠", "着你它")  # function words as Taiwan writes them


def fold_radicals(text: str) -> str:
    return _RADICAL.sub(lambda radical: _CHARACTERS.get(radical[0], radical[0]), text)


def is_traditional(text: str) -> bool:
    """Most text is all within GB 2312, which settles it without the converter's tables."""
    if text.encode("gb2312", "replace").count(b"?") == text.count("?"):
        return False
    return _only_traditional().search(text) is not None


def simplify(text: str) -> str:
    """The text in simplified characters, one for one."""
    simple: str = _converter("tw2s").convert(text)
    return simple if len(simple) == len(text) else text


def in_either_script(word: str) -> str:
    """One spelling for the simplified and the traditional form of a word."""
    return word.translate(_simplified()).translate(_VARIANTS)


@cache
def _converter(rules: str) -> Any:
    from opencc_pyo3 import OpenCC

    return OpenCC(rules)


@cache
def _simplified() -> dict[int, str]:
    """Not by Taiwan's rules, which take the simplified 么 for a variant of 幺."""
    codes = range(0x3400, 0xA000)
    converted = _converter("t2s").convert("\n".join(map(chr, codes))).split("\n")
    return {code: simple for code, simple in zip(codes, converted, strict=True) if simple != chr(code)}


@cache
def _only_traditional() -> re.Pattern[str]:
    """Without those that simplified text uses too, such as 乾 and 著."""
    characters = (character for character in map(chr, _simplified()) if not character.encode("gb2312", "ignore"))
    return re.compile(f"[{''.join(characters)}]")
