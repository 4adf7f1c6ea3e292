"""The language of queries: whale*, love|loved, "not funny" and the * whale."""

import re
from itertools import chain, groupby, pairwise, product
from math import prod

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.text.tokenise import Tokenizer

ANY = "*"
MOST_PHRASES = 64


class Glob(str):
    """A spelling in which * stands for any characters. In a plain string, it is itself."""


Slot = tuple[str, ...]  # the spellings that one token may have
Phrase = tuple[Slot, ...]

_SIGNS = str.maketrans("“”„＂＊｜", '""""*|')
_COMMA = re.compile(r'["“][^"”]*["”]?|\d[,，]\d{3}(?:[,，]\d{3})*(?!\d)|(?P<comma>[,，、])')
_SYNTAX = re.compile(r'["*|]')
_PART = re.compile(r'(?:"[^"]*"|[^\s"|]+)(?:\|(?:"[^"]*"|[^\s"|]+))*')
_CHOICE = re.compile(r'"[^"]*"|[^"|]+')
_AROUND_BAR = re.compile(r"\s*\|\s*")
_REGEX_IN_WORD = re.compile(r"(?i)[a-z]\?+[a-z]|[a-z]\[[a-z-]+\]|\[[a-z-]+\][a-z]|\\[bdsw]\b|\\w[+*]")
_REGEX_IN_PATTERN = re.compile(r"[][(){}?^\\]|\.\*")


def is_pattern(corpus: Corpus, text: str) -> bool:
    """Whether a text has wildcards, alternatives or quotes. A word of the corpus is always itself."""
    return bool(_SYNTAX.search(_plain_signs(text))) and not _is_word(corpus, text)


def commas(corpus: Corpus, text: str) -> list[int]:
    """Where those stand that part two queries: not in a number, in quotes or in a word of the corpus."""
    return [] if _is_word(corpus, text) else [found.start() for found in _COMMA.finditer(text) if found["comma"]]


def listed(corpus: Corpus, text: str) -> list[str]:
    """The distinct queries that commas part."""
    edges = pairwise([-1, *commas(corpus, text), len(text)])
    return list(dict.fromkeys(filter(None, (text[start + 1 : stop].strip() for start, stop in edges))))


def parts(corpus: Corpus, text: str) -> list[str]:
    """What stands side by side in a query, with each quotation whole."""
    if not is_pattern(corpus, text):
        refuse_regex(corpus, text)
        return text.split()
    plain = _AROUND_BAR.sub("|", _plain_signs(text))
    if plain.count('"') % 2:
        raise _refusal(N_("A quotation mark is not closed in {query}"), text)
    if _PART.sub("", plain).strip():
        raise _refusal(N_("A | needs a word on each side, as in love|loved, and one is missing in {query}"), text)
    return _PART.findall(plain)


def phrases(corpus: Corpus, text: str) -> list[Phrase]:
    """The runs of tokens that a query matches. There are several if its alternatives are phrases."""
    if not is_pattern(corpus, text):
        refuse_regex(corpus, text)
        found = [_literal(corpus, text)]
    else:
        _refuse_loose_alternatives(corpus, text)
        found = _expand(corpus, text)
    if not all(found):
        raise no_word(text)
    if any(all(map(is_gap, phrase)) for phrase in found):
        raise _refusal(N_("A lone * is any word, so {query} needs a word beside it, as in: the * whale"), text)
    return found


def _refuse_loose_alternatives(corpus: Corpus, text: str) -> None:
    """In war|civil rights|peace, the space may part two words of one alternative, or two places of a phrase."""
    for before, after in pairwise(parts(corpus, text)):
        if "|" in before and "|" in after and not (before.endswith('"') or after.startswith('"')):
            plain = _AROUND_BAR.sub("|", _plain_signs(text)).strip()
            either = "|".join(f'"{each}"' if " " in each and '"' not in each else each for each in plain.split("|"))
            message = N_(
                '{query} can be read in two ways. For any of them write {either}, and for one phrase "{query}".'
            )
            raise InputError(tr(message, query=brief(plain, 80), either=brief(either, 80)))


def is_gap(slot: Slot) -> bool:
    return any(isinstance(spelling, Glob) and spelling == ANY for spelling in slot)


def refuse_regex(corpus: Corpus, text: str) -> None:
    """The tokeniser would drop the signs of colou?r or gr[ae]y, and look for something else."""
    for chunk in text.split():
        if _REGEX_IN_WORD.search(chunk) and "/" not in chunk and not _is_word(corpus, chunk):
            raise _not_understood(chunk)
        _refuse_social(corpus, chunk)


def _refuse_social(corpus: Corpus, text: str) -> None:
    """Other tokenisers would take #win for win, and find nothing in an emoji."""
    reading = corpus.reading
    if text[:1].isalnum() or reading.tokenizer in ("social", "whitespace") or reading.token_pattern:
        return
    first = next(iter(Tokenizer("social").cut(text.replace(ANY, "a"))), "a")
    if not first[0].isalnum() and not _is_word(corpus, text):
        message = N_("{query} needs --tokenizer social: these words were cut without #tags, @names and emoji.")
        raise _refusal(message, text)


def no_word(text: str) -> InputError:
    return InputError(tr('"{text}" holds no word.', text=brief(text)))


def _plain_signs(text: str) -> str:
    """With the signs of an input method in ASCII, and without the inch mark of a 12" pizza."""
    text = text.translate(_SIGNS)
    return re.sub(r'(?<=\d)"', " ", text) if text.count('"') == 1 else text


def _expand(corpus: Corpus, text: str) -> list[Phrase]:
    steps: list[list[Phrase]] = []
    for special, run in groupby(parts(corpus, text), lambda part: part == ANY or is_pattern(corpus, part)):
        if special:
            steps += [_choices(corpus, part) for part in run]
        else:
            words = " ".join(run)
            refuse_regex(corpus, words)
            steps.append([_literal(corpus, words)])
    if prod(map(len, steps)) > MOST_PHRASES:
        raise InputError(
            tr("{query} stands for more than {most} phrases. Ask for fewer.", query=brief(text), most=MOST_PHRASES)
        )
    return [tuple(chain(*each)) for each in product(*steps)]


def _choices(corpus: Corpus, part: str) -> list[Phrase]:
    """The alternatives of one part. Those of a single token share a slot."""
    found: list[Phrase] = []
    for choice in _CHOICE.findall(part):
        if choice.startswith('"'):
            inner = choice[1:-1]
            found += _expand(corpus, inner) if is_pattern(corpus, inner) else [_literal(corpus, inner)]
        elif choice != ANY and _is_word(corpus, choice):
            found.append(_literal(corpus, choice))
        elif _REGEX_IN_PATTERN.search(choice):
            raise _not_understood(part)
        elif ANY in choice:
            _refuse_social(corpus, choice)
            found.append(((Glob(re.sub(r"\*+", ANY, corpus.reading.normalise(choice))),),))
        else:
            _refuse_social(corpus, choice)
            found.append(_literal(corpus, choice))
    if not all(found):
        raise no_word(part)
    single = tuple(dict.fromkeys(spelling for phrase in found if len(phrase) == 1 for spelling in phrase[0]))
    longer = [phrase for phrase in found if len(phrase) > 1]
    return [(single,), *longer] if single else longer


def _literal(corpus: Corpus, text: str) -> Phrase:
    return tuple((word,) for word in corpus.cut(text))


def _is_word(corpus: Corpus, text: str) -> bool:
    return corpus.reading.normalise(text).strip() in corpus.ids


def _not_understood(text: str) -> InputError:
    return _refusal(
        N_('{query} is not understood. A query takes * and | and quotes, as in whale*, love|loved and "not funny".'),
        text,
    )


def _refusal(message: str, text: str) -> InputError:
    return InputError(tr(message, query=brief(text.strip())))
