from gettext import NullTranslations

import pytest

from wordkin.corpus import load
from wordkin.corpus.base import messages
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.engine.analyses.documents.scorings import SCORINGS, Scoring
from wordkin.engine.analyses.documents.search import Search
from wordkin.engine.analyses.words.collocates import Collocates
from wordkin.engine.tables.arguments import arguments_of
from wordkin.engine.worked.measures import MEASURES, Measure
from wordkin.tui.state.view import compute
from wordkin.tui.tabs import TABS
from wordkin.tui.views.evidence import score_page
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.pane import Area


@pytest.fixture
def pets(write):
    return Workbench(load(write("pets.txt", "the cat eats fish\nthe dog eats meat\nthe cat drinks milk\n")))


PANELS = [(tab.name, side, panel) for tab in TABS.values() for side in ["main"] for panel in tab.views]


def pane_of(bench, tab, side, panel, query="cat", **choices):
    view = compute(Request(bench, Draft(bench.corpus), query, tab, {f"{tab}.{side}": panel, **choices}))
    return view.pane


def text_of(pane):
    lines = pane.draw(Area(width=100, height=20, active=True, highlight=None, later=None))
    return "\n".join("".join(segment.text for segment in line) for line in lines)


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture
def translated(monkeypatch):
    monkeypatch.setattr(messages, "_catalogue", lambda code: Bracketed())


def test_every_panel_and_the_evidence_behind_it_has_a_translated_title(pets, translated):
    for tab, side, panel in PANELS:
        pane = pane_of(pets, tab, side, panel.name)
        assert "⟦" in pane.title, (tab, panel.name)
        item = pane.current()
        if item and item.evidence and item.word:
            assert item.evidence().title.startswith("⟦"), (tab, panel.name)


def test_a_context_can_be_followed_in_any_language_and_a_document_cannot(pets, translated):
    by_context = score_page(pets, "cat", "dog", "context")
    assert by_context.current().word in pets.corpus.ids
    by_document = score_page(pets, "cat", "the", "document")
    assert by_document.current().word is None


def test_a_new_measure_shows_with_its_own_label_and_formula(pets, monkeypatch):
    twice = Measure(
        label="Twice", definition="2O", score=lambda t: 2.0 * t.observed, formula=lambda t: f"2 × {t.observed}"
    )
    monkeypatch.setitem(MEASURES, "twice", twice)
    monkeypatch.setitem(arguments_of(Collocates)["measure"].choices, "twice", "Twice")
    bench = pets.using(min_pair_count=1)
    pane = pane_of(bench, "cooccurrence", "main", "collocates", measure="twice")
    assert "Twice" in text_of(pane)
    assert pane.current().detail()[0].startswith("Twice = 2 × ")


def test_a_new_scoring_shows_with_its_own_label_and_formula(write, monkeypatch):
    cubed = Scoring(
        definition="c³",
        label="Cubed",
        score=lambda c: c.count**3,
        steps=lambda word, c: [f"{c.count}³"],
        whole_numbers=True,
    )
    monkeypatch.setitem(SCORINGS, "cubed", cubed)
    monkeypatch.setitem(arguments_of(Search)["scoring"].choices, "cubed", "Cubed")
    bench = Workbench(load(write("a.txt", "cat cat cat\ndog\n")))
    pane = pane_of(bench, "idf", "main", "search", scoring="cubed")
    header, row = (line.split() for line in text_of(pane).splitlines())
    assert (pane.title, header[-1], row[-4]) == ("1 document by Cubed", "Cubed", "27")
    assert pane.current().evidence().current().detail()[0] == "3³"


def test_ranking_by_tf_is_explained_by_the_chosen_formula(write):
    bench = Workbench(load(write("a.txt", "cat cat dog dog\ndog\n"))).using(tf="sublinear")
    share = pane_of(bench, "idf", "main", "search", scoring="tf").current().evidence().current()
    assert share.detail()[0].startswith("tf(cat) = 1 + ln(2) = 1.6931")
    assert "count(cat) = 2 of the 4 tokens" in text_of(share.evidence())


def test_only_the_panels_that_need_text_refuse_a_table_of_counts(write):
    bench = Workbench(load(write("t.csv", "word,a,b,c\ncat,1,0,3\ndog,2,2,0\nfish,0,5,1\n"), counts=True))
    refusing = {
        (tab, panel.name)
        for tab, side, panel in PANELS
        if "needs running text" in text_of(pane_of(bench, tab, side, panel.name))
    }
    assert refusing == {
        ("corpus", "documents"),
        ("cooccurrence", "contrast"),
        ("corpus", "frequency"),
        ("corpus", "concordance"),
        ("cooccurrence", "windows"),
        ("cooccurrence", "collocates"),
        ("cooccurrence", "senses"),
        ("bow", "duplicates"),
        ("bow", "classify"),
        ("svd", "topics"),
    }


def test_a_rank_that_moved_by_thousands_is_shown_in_k(write):
    rivals = "\n".join(f"r{i:04} near" for i in range(1500))
    text = f"cat near far\n{rivals}\nant near far\n"
    bench = Workbench(load(write("a.txt", text))).using(window=2)
    # At window 1, ant ties with all the rivals, and its name puts it last. At 2 it comes first.
    before = bench.using(window=1)
    view = compute(Request(bench, Draft(bench.corpus), "cat", "cooccurrence", before=before))
    assert "▲1k" in next(line for line in text_of(view.pane).splitlines() if "ant" in line)
