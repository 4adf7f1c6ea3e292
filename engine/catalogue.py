"""Every analysis, and how to ask for one by name."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

from wordkin.corpus.base.errors import InputError, SettingError, pick_name
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import Argument, arguments_of

# By subject and name, in the order of --help: the classes, as they are found in `analyses`. The first is the usual one.
SUBJECTS = {
    N_("a word"): {
        "neighbours": "words.neighbours.Neighbours words.stability.Stability",
        "explain": "words.explain.Explain",
        "collocates": "words.collocates.Collocates groups.side_by_side.CollocatesAgainst",
        "concordance": "text.concordance.Concordance text.forms.Forms words.senses.LinesWithSenses",
        "senses": "words.senses.Senses",
    },
    N_("the corpus"): {
        "stats": "text.stats.Stats",
        "terms": "text.terms.Terms",
        "phrases": "text.phrases.Phrases",
        "ngrams": "text.ngrams.Ngrams",
        "topics": "documents.topics.Topics documents.topics.TopicsOfDocuments documents.topics.TopicTrend",
        "duplicates": "documents.duplicates.Duplicates",
    },
    N_("documents"): {
        "search": "documents.search.Search",
        "similar": "documents.similar.Similar",
        "top-words": "documents.top_words.TopWords",
        "cosine": "documents.compare.Cosine",
    },
    N_("groups"): {
        "frequency": "groups.frequency.Trend groups.word_lists.ListTrend",
        "keywords": "groups.keywords.Keywords",
        "contrast": "groups.contrast.UsageContrast",
        "changes": "groups.changes.Changes",
        "classify": "groups.classify.Classify groups.classify.EachDecision",
    },
    N_("vectors"): {
        "dimensions": "words.dimensions.Dimensions",
        "plot-words": "words.plot_words.PlotWords",
        "evaluate": "words.evaluate.Evaluate documents.retrieval.Retrieval documents.retrieval.EachQuery",
    },
}
ANALYSES = {name: classes.split() for names in SUBJECTS.values() for name, classes in names.items()}


def named(name: str) -> list[type[Analysis[Any]]]:
    name = pick_name(name, ANALYSES, N_('There is no analysis "{name}". Choose from: {choices}'))
    places = (each.rsplit(".", 1) for each in ANALYSES[name])
    return [getattr(import_module(f"wordkin.engine.analyses.{module}"), kind) for module, kind in places]


def every_analysis() -> list[type[Analysis[Any]]]:
    return [each for name in ANALYSES for each in named(name)]


def arguments_for(name: str) -> dict[str, Argument]:
    """Those of all analyses with this name."""
    return {key: argument for each in named(name) for key, argument in arguments_of(each).items()}


def ask(bench: Workbench, name: str, /, *positional: str, **arguments: Any) -> Analysis[Any]:
    """What the command of this name does, with its arguments: ask(bench, "collocates", "wine", measure="t").

    The answer has `entries`, `columns`, `rows()`, `notes()` and `method()`, and `frame` and `figure` take it.
    """
    known = arguments_for(name)
    arguments |= zip((key for key, each in known.items() if each.is_positional), positional, strict=False)
    kind = variant(name, arguments)
    needed = {key for key, argument in arguments_of(kind).items() if argument.is_positional}
    if len(positional) > len(needed) or not needed <= arguments.keys() <= known.keys():
        raise SettingError(tr("{name} takes these arguments: {names}", name=name, names=", ".join(known)))
    return kind(bench, **{key: value for key, value in arguments.items() if key in arguments_of(kind)})


def variant(name: str, arguments: Mapping[str, Any]) -> type[Analysis[Any]]:
    """The analysis of this name that the arguments choose."""
    (usual, *others), known = named(name), arguments_for(name)
    chosen = [each for each in others if any(map(arguments.get, each.chosen_by))]
    # One that also takes the other's argument is the more special of the two.
    chosen = [
        each for each in chosen if all(set(other.chosen_by) <= arguments_of(each).keys() for other in chosen)
    ] or chosen
    if len(chosen) > 1:
        first, second = (known[each.chosen_by[0]].option.flag for each in chosen[:2])
        raise SettingError(tr("{first} and {second} give different rows. Leave one out.", first=first, second=second))
    return chosen[0] if chosen else usual


def tabulated(result: object) -> tuple[type[Analysis[Any]], Iterable[Sequence[Any]]]:
    """The analysis behind what `ask` or another public function returned, and its rows."""
    if isinstance(result, Analysis):
        return type(result), result.rows()
    if isinstance(result, Sequence) and not len(result):
        raise InputError(tr("The list is empty, so its columns are not known. Those of ask() always are."))
    entry = result[0] if isinstance(result, Sequence) else result
    kind = (tuple, type(entry[0])) if isinstance(entry, tuple) and entry else type(entry)
    for each in every_analysis():
        if each.returns == kind:
            return each, each.rows_of(result)
    raise InputError(tr("This takes a matrix, or a result such as those of ask(), neighbours() and frequency()"))
