"""Each document that copies an earlier one, and what differs between the two."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.naming import document_name
from wordkin.engine.analyses.documents.search import TEXT_LIMIT
from wordkin.engine.layers.copies import RUN, THRESHOLD, Copies, find_copies
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_range
from wordkin.engine.tables.parts import InText, Note, Plot, Shown

_COMPARED = 20_000  # tokens of each; difflib takes time that grows faster than that
_AROUND = 4  # tokens beside a difference


@dataclass(frozen=True)
class Duplicate:
    doc: int  # from 1
    original: int
    score: float
    source: str
    text: str


@stage()
def _copies(bench: Workbench, threshold: float) -> Copies:
    bench.corpus.need_running_text(N_("Finding copies needs running text, and {name} is a table of counts."))
    return find_copies(bench.documents, threshold)


def _tokens(bench: Workbench, doc: int) -> list[str]:
    return bench.documents.words_between(*bench.documents.offsets[doc - 1 : doc + 1].tolist())


@dataclass(frozen=True)
class Duplicates(Analysis[Duplicate]):
    threshold: float = in_range(THRESHOLD, N_("threshold"), N_("The least share of 5-token runs in common"), (0.5, 1))

    name = "duplicates"
    help = N_("List each later copy of a document, exact or near.")
    examples = "duplicates news/", "duplicates reviews.csv --threshold 1 --top 0"
    columns = "doc", "original", "score", "source", "text"
    top = 100
    returns = Duplicate
    plot = Plot(("source",), "score", N_("Jaccard"))

    def __post_init__(self) -> None:
        """A copy's original may be in any group, so these are what --drop-duplicates leaves out, whatever the group."""
        super().__post_init__()
        object.__setattr__(self, "bench", self.bench.using(group=""))

    def settings_used(self) -> set[str]:
        return super().settings_used() - {"group"}

    def compute(self) -> Sequence[Duplicate]:
        corpus, found = self.bench.documents, _copies(self.bench, self.threshold)

        def make(i: int) -> Duplicate:
            document = int(found.documents[i])
            text, original = corpus.text(document, TEXT_LIMIT), int(found.originals[i])
            return Duplicate(document + 1, original + 1, float(found.scores[i]), corpus.source(document), text)

        return Lazy(len(found.documents), make)

    def title(self) -> str:
        return tr("Copies of earlier documents")

    def procedure(self) -> str:
        message = N_(
            "A copy has the tokens of an earlier document, or a Jaccard index of {least:g} with its {run}-token runs."
        )
        return tr(message, least=self.threshold, run=RUN)

    def caveats(self) -> list[Note]:
        text = tr("Below .8, rewritten texts mix with those that only follow one form.")
        return [Note(text)] if self.threshold < THRESHOLD else []

    def why_empty(self) -> Note:
        return Note(tr("no document copies an earlier one"))

    def shown(self) -> list[Shown]:
        return [
            Shown("doc", tr("doc"), "document"),
            Shown(lambda each: document_name(self.bench.corpus, each.original - 1), tr("copies"), "figure"),
            Shown("score", tr("Jaccard"), "score"),
            Shown(lambda each: " ".join(each.text[:200].split()), "", "text"),
        ]

    def legend(self) -> list[str]:
        return [tr("Jaccard: the share of their 5-token runs that both have")]

    def steps(self, each: Duplicate) -> list[str]:
        tokens = [_tokens(self.bench, doc) for doc in (each.doc, each.original)]
        if tokens[0] == tokens[1]:
            return [tr("The two have the very same tokens.")]
        ours, theirs = (set(zip(*(words[i:] for i in range(RUN)), strict=False)) for words in tokens)
        formula = N_("Jaccard = {both:,} runs in both / {either:,} in either = {score:.4f}")
        return [tr(formula, both=len(ours & theirs), either=len(ours | theirs), score=each.score)]

    def evidence(self, each: Duplicate) -> "Differences":
        return Differences(self.bench, each.doc, each.original)


@dataclass(frozen=True)
class Edit:
    doc: int
    before: str  # the tokens that lead up to it
    original: str
    copy: str
    position: int


@dataclass(frozen=True)
class Differences(Analysis[Edit]):
    doc: int
    original: int

    name = ""
    columns = "before", "original", "copy"

    def compute(self) -> list[Edit]:
        old, new = (_tokens(self.bench, doc)[:_COMPARED] for doc in (self.original, self.doc))
        start = int(self.bench.documents.offsets[self.doc - 1])
        return [
            Edit(self.doc, " ".join(new[max(0, c - _AROUND) : c]), " ".join(old[a:b]), " ".join(new[c:d]), start + c)
            for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
            if kind != "equal"
        ]

    def title(self) -> str:
        original, copy = (document_name(self.bench.corpus, doc - 1) for doc in (self.original, self.doc))
        return tr("From {original} to {copy}", original=original, copy=copy)

    def caveats(self) -> list[Note]:
        is_cut = max(len(_tokens(self.bench, doc)) for doc in (self.original, self.doc)) > _COMPARED
        return [Note(tr("Only the first {count:,} tokens are compared.", count=_COMPARED))] if is_cut else []

    def why_empty(self) -> Note:
        return Note(tr("The two have the very same tokens."))

    def shown(self) -> list[Shown]:
        return [
            Shown("before", tr("after"), "name"),
            Shown(lambda each: each.original or "·", tr("the original has"), "text"),
            Shown(lambda each: each.copy or "·", tr("the copy has"), "text"),
        ]

    def steps(self, each: Edit) -> list[str]:
        return [f"− {each.original[:300]}", f"+ {each.copy[:300]}"]

    def evidence(self, each: Edit) -> InText:
        return InText(self.bench, each.doc, each.position if self.bench.corpus is self.bench.documents else None)
