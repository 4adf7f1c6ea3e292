"""A list as a chart, titled alike whether a command draws it or the workbench."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.paths import without_folders
from wordkin.engine import Workbench
from wordkin.engine.analyses.search import SCORINGS
from wordkin.engine.figures.charts import MOST_ROWS, Bars, Chart, of_rows
from wordkin.engine.worked.measures import MEASURES
from wordkin.tui.common.formats import Result

# A command that is not here is titled by its name and arguments.
_TITLES = {
    "terms": N_("Words"),
    "neighbours": N_("Neighbours of “{query}”"),
    "collocates": N_("Collocates of “{query}”"),
    "concordance": N_("Concordance of “{query}”"),
    "senses": N_("Senses of “{query}”"),
    "frequency": N_("Frequency of “{query}”"),
    "keywords": N_("Keywords of {query}"),
    "contrast": N_("Contrast of {query}"),
    "changes": N_("Changes in {query}"),
    "search": N_("Documents for “{query}”"),
    "similar": N_("Documents like {query}"),
    "explain": N_("Contributions to the score of {query}"),
}
_SCORES = {"keywords": N_("keyness (G²)"), "similar": N_("cosine"), "neighbours": N_("cosine"), "phrases": N_("NPMI")}


def unquoted(query: str) -> str:
    """A quoted phrase without its marks, for a title that adds its own."""
    phrase = re.fullmatch(r'["“]([^"“”]+)["”]', query.strip())
    return phrase[1] if phrase else query


def list_chart(
    result: Result, bench: Workbench | None, words: Sequence[str], flags: Mapping[str, str], most: int = MOST_ROWS
) -> Chart:
    """`words` are a command's name and arguments, and `flags` its own choices, such as {"--space": "svd"}."""
    name, *arguments = words
    if "“{query}”" in _TITLES.get(name, ""):
        arguments = [unquoted(each) for each in arguments]
    query = ", ".join(brief(each, 60) for each in without_folders(arguments))
    title = tr(_TITLES[name], query=query) if name in _TITLES else f"{name.capitalize()} {query}".strip()
    against = flags.get("--against")
    if against:
        title = tr("{title}, against {group}", title=title, group=against)
    kept = [i for i, column in enumerate(result.columns) if column not in result.spare]
    rows = ([row[i] for i in kept] for row in result.rows)
    measure = "stability" if "--stability" in flags else flags.get("--sort", "")
    chart = replace(of_rows([result.columns[i] for i in kept], rows, measure, most), title=title)
    if bench is None or not isinstance(chart, Bars):
        return chart
    if chart.against:
        group = flags.get("--group") or ", ".join(bench.settings.groups) or tr("the rest")
        chart = replace(chart, sides=(group, against or tr("the rest")))
    if chart.along and "group" in result.columns:
        return replace(chart, along=bench.settings.by.partition(":")[0] or chart.along)
    scored = "score" in result.columns and measure != "stability"
    return replace(chart, measure=_score(name, flags, bench)) if scored else chart


def _score(name: str, flags: Mapping[str, str], bench: Workbench) -> str:
    labels = {("--measure", key): each.label for key, each in MEASURES.items()}
    labels |= {("--scoring", key): each.label for key, each in SCORINGS.items()}
    if bench.settings.metric == "euclidean":
        labels["--space", "svd"] = N_("Euclidean distance")
    return tr(next((labels[each] for each in flags.items() if each in labels), _SCORES.get(name, N_("score"))))
