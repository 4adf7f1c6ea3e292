"""A corpus with settings, and the cache that makes changing one of them cheap."""

import copy
import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from operator import attrgetter
from pathlib import PurePath
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_keywords
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.files.wordlists import read_stop_words
from wordkin.corpus.model.filtering import narrow
from wordkin.corpus.model.grouping import PARTS, documents_of_groups, find_groups, regroup
from wordkin.corpus.model.subset import take
from wordkin.engine.layers.copies import without_copies
from wordkin.engine.layers.lemmas import check_lemmas, with_lemmas
from wordkin.engine.layers.phrases import Found, Runs, find_phrases, runs_in, with_phrases
from wordkin.engine.layers.stopping import possible_phrases, stopped_ids, without_phrases
from wordkin.engine.pipeline.cache import Cache, Dependencies
from wordkin.engine.pipeline.settings import WORD_ORDER_UP_TO, Settings, with_preset
from wordkin.engine.pipeline.stored import Stored, check_stored, find_stored, stage_label, stored_label, stored_shape

SMALL_BUDGET, BUDGET = 360_000_000, 1_700_000_000  # bytes of the cache
_DEAR_BUDGET = 260_000_000

P = ParamSpec("P")
T = TypeVar("T")

_CHOOSING = (
    "where",
    "by",
    "group",
    "drop_duplicates",
)  # the settings that choose documents, which every stage depends on


class Workbench:
    """A corpus under one choice of settings, such as `Workbench(corpus, window=3)`.

    The keywords are the settings' flags with underscores. `stop_words` takes words, a file name,
    "english" or "chinese", and adds them to those stored in an index.
    Nothing is computed until it is asked for.
    """

    def __init__(self, corpus: Corpus, **settings: Any) -> None:
        if not isinstance(corpus, Corpus):
            raise InputError(tr("A Workbench takes a Corpus: wrap a path in load(), or strings in from_texts()"))
        check_stored(corpus)
        self.runner: Runner = THREADS
        self._tokens = corpus.token_count  # which choose the preset, so that no edit changes it
        self.cache = Cache(SMALL_BUDGET if corpus.token_count <= WORD_ORDER_UP_TO else BUDGET)
        self.dear = Cache(_DEAR_BUDGET)  # for what takes seconds, and must not make way for its own ingredients
        self._last_arranged: tuple[Hashable, Corpus] = (
            None,
            corpus,
        )  # it outlasts the cache, as stages are kept under it
        self._configure(corpus, settings)
        stored = corpus.presets.get("stop_words")
        if stored:
            self._configure(corpus, {**self.chosen, "stop_words": self.settings.stop_words.union(stored)})
        if corpus.stages and any(map(corpus.presets.get, ("stop_words", "where", "group"))) and not self._stages_fit():
            self._configure(replace(corpus, stages={}), self.chosen)

    def _stages_fit(self) -> bool:
        """A stored stop list or filter may match more than it did in the release that counted the stages."""
        built = copy.copy(self)
        try:
            built._configure(self.source, {})
        except InputError:
            return False
        corpus = built.corpus
        words = len(corpus.words) - len(set(stopped_ids(corpus, built.settings.stop_words)))
        return stored_shape(self.source) == (len(corpus), words)

    def using(self, corpus: Corpus | None = None, **settings: Any) -> "Workbench":
        """Another workbench with some settings changed, sharing all that has been computed."""
        other = copy.copy(self)
        for derived in ("corpus", "layered", "documents"):
            other.__dict__.pop(derived, None)
        other._configure(self.source if corpus is None else corpus, {**self.chosen, **settings})
        return other

    @cached_property
    def corpus(self) -> Corpus:
        """The documents in use, with the tokens of stop phrases set apart."""
        return _without_phrases(self) if self.stop_phrases else self.layered

    @cached_property
    def layered(self) -> Corpus:
        """The documents in use, as lemmas and phrases if those are on."""
        if self.settings.phrases:
            return _with_phrases(_bare(self, phrases=True))
        return (
            _with_lemmas(_bare(self, phrase_count=None, phrase_score=None)) if self.settings.lemmas else self.documents
        )

    @property
    def lexicon(self) -> Corpus:
        """The corpus that cuts typed text into words."""
        return self.layered if self.settings.lemmas or self.settings.phrases else self.whole

    @cached_property
    def documents(self) -> Corpus:
        """The documents in use: those of the chosen group, or all."""
        return _group(self) if self.settings.group else self.whole

    def __repr__(self) -> str:
        return f"<Workbench on {self.whole.name}, preset {self.settings.preset}>"

    def _configure(self, corpus: Corpus, chosen: dict[str, Any]) -> None:
        if chosen.get(PARTS.name) is not None:
            chosen = {**chosen, "by": f"{PARTS.name}:{chosen[PARTS.name]}"}
        chosen = {name: value for name, value in chosen.items() if name != PARTS.name}
        check_keywords(Settings, chosen)
        self.source = corpus  # as it was read
        chosen = {name: value for name, value in chosen.items() if value is not None}
        if isinstance(chosen.get("stop_words"), str | PurePath):
            chosen["stop_words"] = read_stop_words(str(chosen["stop_words"]), corpus.reading.encoding)
        self.chosen = chosen
        values = with_preset(chosen, corpus.presets, self._tokens)
        values["stop_words"] = frozenset(map(corpus.reading.normalise, values.get("stop_words", ())))
        values["log_base"] = str(values.get("log_base", "e"))
        asked = Settings(**{name: values[name] for name in _CHOOSING if name in values})
        self.whole = self._arranged(asked.conditions, asked.drop_duplicates, asked.by)
        values["group"] = find_groups(self.whole, asked.groups) if asked.groups else ()
        self.settings = Settings(**values)
        if self.settings.lemmas:
            check_lemmas(corpus)
        if self.settings.phrases:
            corpus.need_running_text(N_("Phrases need running text, and {name} is a table of counts."))
        self.stop_phrases = possible_phrases(corpus, self.settings.stop_words)

    def _arranged(self, conditions: tuple[str, ...], drop_duplicates: bool, by: str) -> Corpus:
        """The documents that meet `where`, perhaps without their copies, in the groups of `by`."""
        corpus = self.source
        if not (conditions or drop_duplicates or by):
            return corpus
        key = corpus.identity, conditions, drop_duplicates, by
        if key != self._last_arranged[0]:
            corpus.need_running_text(
                N_("--by and --where need running text, and {name} is a table of counts.")
                if conditions or by
                else N_("Finding copies needs running text, and {name} is a table of counts.")
            )
            met = self.cache.get(key[:2], lambda: narrow(corpus, conditions)) if conditions else corpus
            kept = self.cache.get(key[:3], lambda: without_copies(met)) if drop_duplicates else met
            self._last_arranged = key, self.cache.get(key, lambda: regroup(kept, by)) if by else kept
        return self._last_arranged[1]


class Stage(Generic[P, T]):
    """A step of the pipeline, cached under its arguments and just the settings that it reads."""

    def __init__(
        self, compute: Callable[Concatenate[Workbench, P], T], reads: tuple[Any, ...], stored: Stored[T] | None
    ) -> None:
        self.compute = compute
        self.stored = stored
        self.__doc__ = compute.__doc__
        self._signature = inspect.signature(compute)
        self.reads = Dependencies(*reads, "lemmas", "phrases", "phrase_count", "phrase_score", *_CHOOSING)

    def __call__(self, bench: Workbench, *args: P.args, **kwargs: P.kwargs) -> T:
        arguments = self._positional(bench, args, kwargs)

        def run() -> T:
            if self.stored:
                reads = self._stored_under(bench, arguments)
                arrays = find_stored(bench.source, self.stored.label, arguments, reads, bench.settings)
                if arrays:
                    whole = arrays if self.stored.in_parts else {name: np.asarray(arrays[name]) for name in arrays}
                    return self.stored.restore(whole)
            return self.compute(bench, *args, **kwargs)

        return self._cache(bench).get(self._key(bench, arguments), run)

    def _cache(self, bench: Workbench) -> Cache:
        return bench.dear if self.stored and self.stored.is_dear else bench.cache

    def give(self, bench: Workbench, result: T, *args: Any) -> None:
        """A result that was computed in another way."""
        self._cache(bench).get(self._key(bench, args), lambda: result)

    def ready(self, bench: Workbench, *args: P.args, **kwargs: P.kwargs) -> bool:
        return self._key(bench, self._positional(bench, args, kwargs)) in self._cache(bench)

    def at_hand(self, bench: Workbench, *args: Any) -> bool:
        """Whether the result is cached, or stored in the index."""
        return self._key(bench, args) in self._cache(bench) or self.in_index(bench, *args) is not None

    def in_index(self, bench: Workbench, *args: Any) -> Mapping[str, Any] | None:
        """The arrays that the index has for the result, unread and unchecked."""
        if not self.stored:
            return None
        label = stored_label(bench.source, self.stored.label, args, self._stored_under(bench, args), bench.settings)
        return bench.source.stages.get(label)

    def label(self, bench: Workbench, *args: Any) -> str:
        """The name of this result in a saved index."""
        assert self.stored
        return stage_label(self.stored.label, args, self._stored_under(bench, args), bench.settings)

    def _stored_under(self, bench: Workbench, args: tuple[Any, ...]) -> set[str]:
        """No stored stage reads the groups, so `by` matters only if one of them is chosen."""
        return self.settings(bench, args) - (set() if bench.settings.group else {"by"})

    def settings(self, bench: Workbench, args: tuple[Any, ...] = ()) -> set[str]:
        return set(self.reads.names(bench.settings, args))

    def _positional(self, bench: Workbench, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> tuple[Any, ...]:
        """The arguments after the workbench, the same whether they were named, given by position or left out."""
        if not kwargs and len(args) + 1 == len(self._signature.parameters):
            return args
        bound = self._signature.bind(bench, *args, **kwargs)
        bound.apply_defaults()
        return tuple(bound.arguments.values())[1:]

    def _key(self, bench: Workbench, args: tuple[Any, ...]) -> Hashable:
        values = attrgetter(*self.reads.names(bench.settings, args))(bench.settings)
        return self, bench.whole.identity, bench.stop_phrases, args, values


def stage(
    *reads: Any, stored: Stored[Any] | None = None
) -> Callable[[Callable[Concatenate[Workbench, P], T]], Stage[P, T]]:
    """Declare a stage by what it reads: settings by name, and other stages.

    A mapping gives what is read for each value of the first argument.
    """

    def declare(compute: Callable[Concatenate[Workbench, P], T]) -> Stage[P, T]:
        return Stage(compute, reads, stored)

    return declare


@stage()
def _group(bench: Workbench) -> Corpus:
    whole = bench.whole
    whole.need_running_text(N_("--group needs running text, and {name} is a table of counts."))
    return take(whole, documents_of_groups(whole, bench.settings.groups))


@stage()
def _without_phrases(bench: Workbench) -> Corpus:
    return without_phrases(bench.layered, bench.stop_phrases)


def _bare(bench: Workbench, **settings: Any) -> Workbench:
    """Layers lie under the stop words, so that stopping a word makes none of them anew."""
    return bench.using(**{"stop_words": (), "phrases": False, **settings})


@stage()
def _with_lemmas(bench: Workbench) -> Corpus:
    return with_lemmas(bench.documents)


@stage()
def _runs(bench: Workbench) -> Runs:
    return runs_in(bench.layered)


def phrase_runs(bench: Workbench) -> Runs:
    return _runs(_bare(bench, phrase_count=None, phrase_score=None))


@stage()
def _found_phrases(bench: Workbench) -> list[Found]:
    return find_phrases(bench.layered, phrase_runs(bench), bench.settings.phrase_count, bench.settings.phrase_score)


def found_phrases(bench: Workbench) -> list[Found]:
    """They are found in all groups together, so that groups have the same words and can be compared."""
    return _found_phrases(_bare(bench, group=""))


@stage()
def _with_phrases(bench: Workbench) -> Corpus:
    return with_phrases(_bare(bench).layered, phrase_runs(bench), found_phrases(bench))
