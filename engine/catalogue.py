"""Every analysis, and how to ask for one by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wordkin.corpus.base.errors import InputError, SettingError, pick_name
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.documents.compare import Cosine
from wordkin.engine.analyses.documents.duplicates import Duplicates
from wordkin.engine.analyses.documents.retrieval import EachQuery, Retrieval
from wordkin.engine.analyses.documents.search import Search
from wordkin.engine.analyses.documents.similar import Similar
from wordkin.engine.analyses.documents.top_words import TopWords
from wordkin.engine.analyses.documents.topics import Topics, TopicsOfDocuments, TopicTrend
from wordkin.engine.analyses.groups.changes import Changes
from wordkin.engine.analyses.groups.classify import Classify, EachDecision
from wordkin.engine.analyses.groups.contrast import UsageContrast
from wordkin.engine.analyses.groups.frequency import Trend
from wordkin.engine.analyses.groups.keywords import Keywords
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst
from wordkin.engine.analyses.groups.word_lists import ListTrend
from wordkin.engine.analyses.text.concordance import Concordance
from wordkin.engine.analyses.text.forms import Forms
from wordkin.engine.analyses.text.ngrams import Ngrams
from wordkin.engine.analyses.text.phrases import Phrases
from wordkin.engine.analyses.text.stats import Stats
from wordkin.engine.analyses.text.terms import Terms
from wordkin.engine.analyses.words.collocates import Collocates
from wordkin.engine.analyses.words.dimensions import Dimensions
from wordkin.engine.analyses.words.evaluate import Evaluate
from wordkin.engine.analyses.words.explain import Explain
from wordkin.engine.analyses.words.neighbours import Neighbours
from wordkin.engine.analyses.words.plot_words import PlotWords
from wordkin.engine.analyses.words.senses import LinesWithSenses, Senses
from wordkin.engine.analyses.words.stability import Stability
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import Argument, arguments_of

# In the order of --help. Of several with one name, the first is the usual one.
ANALYSES: list[type[Analysis[Any]]] = [
    Stats,
    Terms,
    Dimensions,
    Neighbours,
    Stability,
    Explain,
    Collocates,
    CollocatesAgainst,
    Concordance,
    Forms,
    LinesWithSenses,
    Senses,
    Phrases,
    Ngrams,
    Evaluate,
    Retrieval,
    EachQuery,
    PlotWords,
    Search,
    Similar,
    TopWords,
    Cosine,
    Duplicates,
    Topics,
    TopicsOfDocuments,
    TopicTrend,
    Classify,
    EachDecision,
    Keywords,
    Trend,
    ListTrend,
    UsageContrast,
    Changes,
]


def named(name: str) -> list[type[Analysis[Any]]]:
    missing = N_('There is no analysis "{name}". Choose from: {choices}')
    name = pick_name(name, dict.fromkeys(each.name for each in ANALYSES), missing)
    return [each for each in ANALYSES if each.name == name]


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
    for each in ANALYSES:
        if each.returns == kind:
            return each, each.rows_of(result)
    raise InputError(tr("This takes a matrix, or a result such as those of ask(), neighbours() and frequency()"))
