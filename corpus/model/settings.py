"""The settings that decide how files become documents and tokens."""

from dataclasses import dataclass

from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.options import check_options, option


@dataclass(frozen=True)
class Reading:
    unit: str = option(
        "auto",
        "What a document is; auto is a line of one text file, each of several files, or a row of a table",
        choices=("auto", "line", "sentence", "paragraph", "file"),
    )
    tokenizer: str = option(
        "auto",
        "How text is cut into words; auto segments only text that is written without spaces",
        choices=("auto", "words", "chinese", "icu", "whitespace", "chars"),
    )
    keep_case: bool = option(False, "Keep upper and lower case apart")
    token_pattern: str = option(
        "", r"A regular expression for one token, such as '\w+(?:-\w+)*' to keep ERR-504", metavar="REGEX"
    )
    user_words: str = option("", "A file of your own Chinese words, one a line, to keep whole", metavar="FILE")
    encoding: str = option("", "The encoding of every file read, in place of the detected one", metavar="NAME")
    text_column: str = option("", "The column of a table that holds the text", metavar="NAME")
    group_column: str = option("", "The column of a table that sorts documents into groups", metavar="NAME")
    id_column: str = option("", "The column of a table that names documents", metavar="NAME")
    counts: bool = option(False, "The source is a table of counts, with words as rows")
    documents: int = option(0, "The size of the collection that a table of counts was cut from", limits=(0, 10**12))

    def __post_init__(self) -> None:
        check_options(self)
        try:
            b"\0\0\0\0".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise SettingError(
                f'--encoding "{self.encoding}" is unknown. Try utf-8, utf-16, gbk, big5 or cp1252'
            ) from None
        if self.documents and not self.counts:
            raise SettingError("--documents describes a table of counts, so it needs --counts")
