"""The settings that decide how files become documents and tokens."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from wordkin.corpus.base.errors import SettingError, brief
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import Names, check_keywords, check_options, each_name, option
from wordkin.corpus.text.old_rules import RULES, TOKENIZERS
from wordkin.corpus.text.tokenise import Tokenizer

Unit = Literal["auto", "line", "sentence", "paragraph", "file"]
CountsLayout = Literal["auto", "wide", "transposed", "long"]
TokenizerName = Literal["auto", "words", "chinese", "icu", "whitespace", "chars", "social"]
Speakers = Literal["auto", "on", "off"]

SIDE_FILES = "user_words", "fields_from"  # the settings that name a file


@dataclass(frozen=True)
class Reading:
    unit: Unit = option(
        "auto",
        N_("What a document is; auto is a line or paragraph of one file, each of several files, or a row of a table"),
    )
    tokenizer: TokenizerName = option(
        "auto",
        N_("How text is cut into words; auto segments only text that is written without spaces"),
    )
    keep_case: bool = option(False, N_("Keep upper and lower case apart"))
    token_pattern: str = option(
        "", N_(r"A regular expression for one token, such as '\w+(?:-\w+)*' to keep ERR-504"), metavar="REGEX"
    )
    user_words: str = option("", N_("A file of your own words, one a line, to keep whole"), metavar="FILE")
    encoding: str = option("", N_("The encoding of every file read, in place of the detected one"), metavar="NAME")
    text_column: Names = option(
        "", N_("The column of a table that holds the text; repeat it to join several"), metavar="NAME", repeats="union"
    )
    group_column: str = option(
        "", N_("The column of a table that sorts documents into groups"), metavar="NAME", repeats="refuse"
    )
    id_column: str = option("", N_("The column of a table that names documents"), metavar="NAME", repeats="refuse")
    counts: bool = option(False, N_("The source is a table of counts"))
    documents: int = option(0, N_("The size of the collection that a table of counts was cut from"), limits=(0, 10**12))
    read_as: str = option(
        "", N_("The format of the files, such as html or csv; text takes them just as they stand"), metavar="FORMAT"
    )
    sheet: str = option(
        "", N_("The name or number of the sheet to read, in place of the first with data"), metavar="NAME"
    )
    counts_layout: CountsLayout = option(
        "auto", N_("A row of counts is a word (wide), a document (transposed), or a word in a document (long)")
    )
    language: str = option("", N_("The language of --lemmas and of case rules, such as en or tr"), metavar="CODE")
    fields: str = option(
        "", N_(r"Fields from each file's path, as named groups: '(?P<year>\d+)-(?P<author>\w+)'"), metavar="REGEX"
    )
    fields_from: str = option("", N_("A table of fields, with a column that names files or documents"), metavar="TABLE")
    split_at: str = option(
        "", N_("Start a document at each match, and leave the match out; its named groups are fields"), metavar="REGEX"
    )
    speakers: Speakers = option(
        "auto", N_('Take labels such as "Ann:" for the field speaker; auto does in transcripts')
    )
    token_rules: int = RULES  # no flag: only an older index has other rules

    def __post_init__(self) -> None:
        check_options(self)
        object.__setattr__(self, "language", _language_code(self.language))
        if not _pattern("--fields", self.fields).groupindex and self.fields:
            raise SettingError(tr(r"--fields needs a named group for each field, such as (?P<year>\d+)"))
        _pattern("--split-at", self.split_at)
        try:
            b"\0\0\0\0".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise SettingError(
                tr('--encoding "{name}" is unknown. Try utf-8, utf-16, gbk, big5 or cp1252', name=self.encoding)
            ) from None
        if self.documents and not self.counts:
            raise SettingError(tr("--documents describes a table of counts, so it needs --counts"))
        if self.counts_layout != "auto" and not self.counts:
            raise SettingError(tr("--counts-layout describes a table of counts, so it needs --counts"))

    @classmethod
    def of(cls, **keywords: Any) -> "Reading":
        """From a caller's keywords, which may be misspelt."""
        check_keywords(cls, keywords)
        return cls(**keywords)

    def normalise(self, text: str) -> str:
        """A text spelt as the words of the corpus are."""
        return self._plain_tokenizer.normalise(text)

    @cached_property
    def _plain_tokenizer(self) -> Tokenizer:
        return self.tokenizer_named("words", ())

    def tokenizer_named(self, name: str, user_words: tuple[str, ...]) -> Tokenizer:
        return TOKENIZERS[self.token_rules](name, self.keep_case, self.token_pattern, user_words, self.language)

    @property
    def text_columns(self) -> tuple[str, ...]:
        return each_name(self.text_column)

    @property
    def keeps_own_tokens(self) -> bool:
        """Whether a tagged file's tokens stand, or the flags ask for others."""
        return self.tokenizer == "auto" and not self.token_pattern

    @property
    def finds_speakers(self) -> bool:
        """`--read-as text` takes a file just as it stands."""
        return self.speakers == "on" or (self.speakers == "auto" and self.read_as.lower() not in ("text", "txt"))

    @property
    def names_columns(self) -> bool:
        return bool(self.text_column or self.group_column or self.id_column)


def _language_code(typed: str) -> str:
    """tr for TR, tr-TR and tr_TR.UTF-8."""
    code = re.split(r"[-_]", typed.strip().lower())[0]
    if typed and not re.fullmatch("[a-z]{2,3}", code):
        message = N_('--language takes a code of two or three letters, such as tr for Turkish, not "{value}"')
        raise SettingError(tr(message, value=brief(typed)))
    return code


def _pattern(flag: str, pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise SettingError(tr("{flag} is not a regular expression: {cause}", flag=flag, cause=error)) from None
