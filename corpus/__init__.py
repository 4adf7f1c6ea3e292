"""Files and strings to an immutable corpus of tokens."""

from wordkin.corpus.corpus import Corpus
from wordkin.corpus.errors import InputError
from wordkin.corpus.examples import example
from wordkin.corpus.loading import from_texts, load

__all__ = ["Corpus", "InputError", "example", "from_texts", "load"]
