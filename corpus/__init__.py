"""Files and strings to an immutable corpus of tokens."""

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.examples import example
from wordkin.corpus.loading import from_texts, load
from wordkin.corpus.model.corpus import Corpus

__all__ = ["Corpus", "InputError", "example", "from_texts", "load"]
