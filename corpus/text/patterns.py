"""What a token is, as patterns for the regex package. None of them reaches across white space."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.text.user_words import OPEN

if TYPE_CHECKING:
    import regex

_IN_WORD = r"[\p{L}\p{N}\p{M}]"
_DECIMAL = r"[0-9]++(?:,[0-9]{3})+(?![0-9A-Za-z_])(?:\.[0-9]+)?|\d++(?:\.\d+)+"
_DIGITS = rf"(?=\p{{N}})(?:{_DECIMAL}|[0-9]++|\p{{N}})"

_DEGREE = r"(?i:(?:ph|ed|psy)\.d|ll\.[bdm]|[bdm]\.(?:sc|ed|eng|phil|tech))"
_DOTTED = rf"(?:{_DEGREE}|\p{{LC}}(?:\.\p{{LC}})+)(?:\.?'[sS])?"  # the last dot may end the sentence, so it stays out
_AMPERSAND = r"(?:\p{LC}{1,3}&\p{LC}|\p{LC}&(?!(?:lt|gt|amp);)\p{LC}{2,3})(?:'?[sS])?"
ABBREVIATION = rf"(?=\p{{LC}}{{1,3}}[.&])(?:{_DOTTED}|{_AMPERSAND})(?!{_IN_WORD}|'\p{{L}})"

# Signs that stand inside a word: German and French forms for all genders, Catalan's l·l, and Hebrew's acronyms.
INSIDE = (
    rf"(?<=\p{{L}}{{3}})(?:\*(?i:innen)|(?:[:_](?i:innen)|\*in)(?!{_IN_WORD}))"
    rf"|(?<=[lL])·[lL]|(?<=\p{{Ll}})·(?:s|(?:e|ne|le|te|se|euse|t?rice)s?)(?!{_IN_WORD})|״\p{{L}}"
)
IN_GERMAN = rf"(?<=er|or|[ae]nt|ist|eur|und|eg|rzt)[:_]in(?!{_IN_WORD})"  # in English, a space is missing there

# A link does not end in punctuation, and holds brackets only in pairs.
_IN_LINK = r"[\p{L}\p{N}\p{M}._~:/?#@!$&'*+,;=%|-]"
_BRACKETS = rf"\({_IN_LINK}*+\)"
_LINK = rf"(?:[A-Za-z]++:///?|[Ww]{{3}}\.)(?:{_IN_LINK}|{_BRACKETS})*(?:[\p{{L}}\p{{N}}\p{{M}}/=]|{_BRACKETS})"
_ADDRESS = r"(?:mailto:)?[\p{L}\p{N}]++(?:[._%+'-][\p{L}\p{N}]++){0,64}+@(?:[\p{L}\p{N}-]++\.)+\p{L}{2,}"
LINKS = f"{_LINK}|{_ADDRESS}"
MAY_HOLD_A_LINK = re.compile(r"@[^\s@]+\.|://|[Ww]{3}\.")

_PICTURE = r"\p{Extended_Pictographic}\p{Emoji_Modifier}?[\U000e0020-\U000e007f]*"
SOCIAL = (
    rf"(?<!{_IN_WORD}|&)[#@](?=[\p{{N}}_]*+\p{{L}})[\p{{L}}\p{{N}}\p{{M}}_]++"
    rf"|(?<=[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}])#[\p{{L}}\p{{N}}\p{{M}}_]++(?=#)"
    rf"|\p{{Regional_Indicator}}{{2}}|(?![©®]){_PICTURE}(?:\u200d{_PICTURE})*"
)
SIMPLE = {"whitespace": r"\P{White_Space}+", "chars": r"[\p{L}\p{N}]\p{M}*"}

_ELIDED = (
    "[cdjlmnstv]|ç|qu|jusqu|lorsqu|puisqu|quoiqu|"
    "(?:a|co|da|de|ne|su|be|que)ll|(?:a|da|de|ne|su)?gl|(?:ness|ciasc|alc)?un|"
    "quest|quant|tutt|sant|senz|anch|neanch|ch|com|cos|dov|quand|mezz|buon|grand|nient|vent|trent"
)
_AFTER_ELISION = r"[aeiouhàâäæéèêëìíîïòóôöœùúûü]|y(?:(?![0-9a-z_])|eux|[^aeo])"
# The apostrophe before a vowel or h, but not in d'you or d'ye, nor in a link or at the start of a user's word.
ELISION = rf"'(?i:(?={_AFTER_ELISION})(?<=(?<![\p{{L}}\p{{N}}\p{{M}}/_{OPEN}])(?:{_ELIDED})'))"


_SPELT_OTHERWISE = {"(?-u:": "(?a:", "(?-u)": "(?a)", r"\<": r"\m", r"\>": r"\M"}


def word(inside: str = "") -> str:
    """It starts with a letter or digit, or the marks of an emoji would be invisible tokens."""
    joined = f"|(?=[:*_·״])(?:{inside})" if inside else ""
    return rf"(?:\p{{L}}++|{_DIGITS})(?:[\p{{L}}\p{{M}}]++|{_DIGITS}|['\u200c\u200d]\p{{L}}{joined})*+"


@lru_cache(64)
def compiled(pattern: str) -> "regex.Pattern[str]":
    import regex

    return regex.compile(pattern)


def users_pattern(pattern: str, keep_case: bool) -> str:
    """--token-pattern, with the few things that Rust's regex crate spells in its own way."""
    import regex

    def respell(found: re.Match[str]) -> str:
        if found["code"]:
            return rf"\U{found['code'].zfill(8)}"
        if found["posix"]:
            return rf"[[:{found['posix']}:]&&[\x00-\x7f]]"
        return _SPELT_OTHERWISE.get(found[0], found[0])

    spelt = re.sub(r"\\[xuU]\{(?P<code>[0-9a-fA-F]{1,8})\}|\\.|\[:(?P<posix>[a-z]+):\]|\(\?-u[:)]", respell, pattern)
    repeats = 1
    for count in re.findall(r"\{(\d{1,9})", re.sub(r"\\.(?:\{\w*\})?", "", pattern)):
        repeats *= max(1, int(count))
    if repeats > 100_000:  # each is unrolled
        raise SettingError(tr("--token-pattern is not usable: too large"))
    flagged = f"(?V1)(?{'' if keep_case else 'i'}-f){spelt}"
    try:
        compiled(flagged)
    except (regex.error, RecursionError, OverflowError, KeyError, ValueError) as error:
        raise SettingError(tr("--token-pattern is not usable: {cause}", cause=getattr(error, "msg", error))) from None
    return flagged
