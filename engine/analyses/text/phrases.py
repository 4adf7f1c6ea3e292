"""The list of phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.layers.phrases import Found, spread_of
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.workbench import Workbench, found_phrases, phrase_runs, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import typed
from wordkin.engine.tables.parts import Lines, Note, Plot, Shown


@dataclass(frozen=True)
class Phrase:
    phrase: str
    count: int
    documents: int
    score: float
    joined: int  # how many of `count` become one word: the rest overlap a better phrase
    found: Found


def phrases(bench: Workbench, top: int | None = 10) -> Sequence[Phrase]:
    """The phrases that the setting `phrases` makes words of, most frequent first."""
    found = _phrases(bench.using(phrases=True, stop_words=()))
    return first(len(found), found.__getitem__, top)


@stage()
def _phrases(bench: Workbench) -> list[Phrase]:
    found, layer = found_phrases(bench), bench.layered
    apart = bench.using(phrases=False).layered
    counts, documents = spread_of(apart, phrase_runs(bench), found)
    listed = [
        Phrase(
            phrase=each.name,
            count=count,
            documents=spread,
            score=each.score,
            joined=int(layer.counts[layer.ids[each.name]]),
            found=each,
        )
        for each, count, spread in zip(found, counts.tolist(), documents.tolist(), strict=True)
        if count and each.name in layer.ids
    ]
    return sorted(listed, key=lambda each: -each.count)


def why_no_phrases(settings: Settings) -> Note:
    text = tr(
        "No phrase with an NPMI of {score:g} has a count of {count:,}",
        count=settings.phrase_count,
        score=settings.phrase_score,
    )
    return Note(text, "phrase_count")


@dataclass(frozen=True)
class Phrases(Analysis[Phrase]):
    query: str = typed("WORD", N_("List first the phrases that hold this"), default="")

    name = "phrases"
    help = N_('List the phrases that --phrases joins, such as "united states".')
    examples = "phrases corpus.txt --top 50", "phrases corpus.txt --phrase-count 3 --phrase-score 0.7"
    columns = "phrase", "count", "documents", "score"
    returns = Phrase
    plot = Plot(("phrase",), "score", N_("NPMI"))

    def compute(self) -> Sequence[Phrase]:
        asked = self._asked()
        return sorted(phrases(self.bench, None), key=lambda each: not any(map(set(each.found.words).issuperset, asked)))

    def _asked(self) -> list[list[str]]:
        """A form of several words is looked for whole, or its "of" would bring in every phrase with one."""
        apart = self.bench.using(phrases=False)
        try:
            return [apart.corpus.words_in(form) for form, _ in places(apart, self.query).forms[:2]]
        except InputError:
            return []

    def title(self) -> str:
        return tr("Phrases")

    def reads(self) -> list[object]:
        return ["phrase_count", "phrase_score"]

    def procedure(self) -> str:
        return tr(
            "A phrase is two words a and b, side by side or linked by of, and, the or for. Among N tokens, its NPMI is "
            "ln(n(ab)·N/(n(a)·n(b))) / −ln(n(ab)/N)."
        )

    def why_empty(self) -> Note:
        return why_no_phrases(self.bench.settings)

    def shown(self) -> list[Shown]:
        return [
            Shown("phrase", tr("phrase"), "name"),
            Shown("count", tr("count"), "count"),
            Shown("documents", tr("docs"), "count"),
            Shown("score", tr("NPMI"), "score"),
            Shown("count", "", "bar"),
        ]

    def steps(self, each: Phrase) -> list[str]:
        found = each.found
        steps = [
            f"NPMI({brief(each.phrase)}) = ln({found.together}·{found.size} / ({found.first}·{found.last}))"
            f" / −ln({found.together}/{found.size}) = {found.score:.4f}"
        ]
        if each.joined < each.count:
            overlap = N_("Of its {count:,} uses, {joined:,} become one word. The rest overlap a better phrase.")
            steps.append(tr(overlap, count=each.count, joined=each.joined))
        return steps

    def evidence(self, each: Phrase) -> Lines:
        return Lines(self.bench.using(phrases=True), each.phrase, self.steps(each))
