"""The state of version 1 opens whole."""

import hashlib
import json

import pytest
from workbench_driver import workbench

from wordkin.corpus import InputError
from wordkin.tui.state import memory
from wordkin.tui.state.choices import parse_choices
from wordkin.tui.state.old_views import migrated

FIRST = {
    "corpus.main": "documents report rank-frequency frequency",
    "corpus.list": "concordance forms phrases",
    "bow.main": "around matrix axes",
    "bow.list": "documents similar neighbours",
    "idf.main": "around words keywords phrases",
    "idf.list": "search",
    "cooccurrence.main": "around matrix windows axes groups contrast changes",
    "cooccurrence.list": "neighbours collocates senses",
    "svd.main": "plot energy around vectors",
    "svd.list": "neighbours",
}
DIALS = "concordance=left", "values=TF", "terms=df", "scoring=bm25", "measure=t", "against=a", "like=2", "keywords=b"


@pytest.mark.parametrize("view", [f"{name}={value}" for name, values in FIRST.items() for value in values.split()])
def test_every_old_view_has_a_successor_and_its_dials_stay(view):
    _, views = migrated(view.partition(".")[0], [view, *DIALS])
    assert parse_choices(views).items() >= parse_choices(DIALS).items()


def test_a_name_that_went_is_refused_with_the_valid_ones():
    with pytest.raises(InputError, match="neighbours, matrix, windows"):
        parse_choices(["cooccurrence.main=around"])
    with pytest.raises(InputError, match=r"cooccurrence\.main"):
        parse_choices(["cooccurrence.list=senses"])
    assert parse_choices(["corpus.main=trend"]) == {"corpus.main": "frequency"}


async def test_a_recent_corpus_and_unsaved_edits_of_version_one_open(write, state_folder):
    source = write("a.txt", "red wine\ndry wine\n")
    opening = {"sources": [str(source)], "example": "pets", "reading": {}, "settings": {"window": 3}, "stop_lists": []}
    views = ["cooccurrence.main=matrix", "cooccurrence.list=collocates", "measure=pmi"]
    bookmark = {"opening": opening, "tab": "cooccurrence", "query": "wine", "views": views}
    fingerprint = hashlib.sha256(b'[2, ["red wine", 2]]').hexdigest()
    edits = {"bookmark": bookmark, "texts": {"2": "old wine"}, "muted": [0], "fingerprint": fingerprint}
    state_folder.mkdir()
    (state_folder / "recent.json").write_text(json.dumps({"version": 1, "corpora": [bookmark]}))
    (state_folder / "edits-1.json").write_text(json.dumps({"version": 1, **edits}))
    assert memory.recent()[0].open().request.choices["measure"] == "pmi"
    async with workbench() as screen:
        text = await screen.press("enter")
        assert (
            all(part in text for part in ("[collocates]", "F9 PMI", "◀ 3 ▶", "old 1", "dry 1")) and "red 1" not in text
        )


async def test_opening_a_corpus_without_flags_keeps_its_study(write):
    source = write("a.txt", "red wine\ndry wine\n")
    for keys in (["right"], []):
        async with workbench(source) as screen:
            await screen.press(*keys)
            screen.app.ui.keep_journal()
            screen.app.ui.journal.close(keep_edits=False)
    assert [each.opening.settings.get("window") for each in memory.recent()] == [None, 3]


@pytest.mark.parametrize(
    ("old", "title"),
    [("corpus.list=forms", "Forms of"), ("idf.list=search", "documents by"), ("bow.list=similar", "Documents like")],
)
async def test_an_old_list_opens_as_the_same_list(old, title):
    tab, views = migrated(old.partition(".")[0], [old])
    async with workbench(tab=tab, views=views) as screen:
        assert title in screen.text
