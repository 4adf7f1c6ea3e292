import json
import zipfile
from gettext import NullTranslations

import pytest

from wordkin.corpus import InputError, load
from wordkin.corpus.base import messages
from wordkin.corpus.files.index_file import MANIFEST, write_index
from wordkin.corpus.model import report

UNTIDY = "Export\n\nid,text\n1,one\n2,\n3,a,b\n4,a,b,c\n5,two\n6,three\n7,four\n8,five\n"


class Marked(NullTranslations):
    """A language whose messages differ from English, and have other punctuation."""

    def gettext(self, message):
        return "»" + message.replace(": ", "：")


def test_skips_past_the_listed_ones_are_counted_by_kind_in_any_language(write, monkeypatch):
    monkeypatch.setattr(report, "LISTED", 1)
    path = write("a.csv", UNTIDY)
    assert load(path).report.unlisted == {"empty row": 1, "too many cells": 2}
    monkeypatch.setattr(messages, "_catalogue", lambda code: Marked())
    assert load(path).report.unlisted == {"»empty row": 1, "»too many cells": 2}


def test_a_title_is_not_blamed_for_an_unusable_table_in_any_language(write, monkeypatch):
    monkeypatch.setattr(messages, "_catalogue", lambda code: Marked())
    with pytest.raises(InputError, match="4: »empty row"):
        load(write("a.csv", "Export\n\nid,text\n1,\n2,\n"))


def test_an_index_stores_skips_with_the_fields_of_version_1(write, tmp_path):
    corpus = load(write("a.csv", UNTIDY))
    path = tmp_path / "a.wk"
    with path.open("wb") as file:
        write_index(file, corpus, corpus.tokens.argsort(kind="stable"), {}, {})
    with zipfile.ZipFile(path) as archive:
        stored = json.loads(archive.read(MANIFEST))["report"]["skips"]
    assert stored[0] == {"file": str(tmp_path / "a.csv"), "line": 1, "cause": "above the header"}
    assert load(path).report.rows() == corpus.report.rows()
