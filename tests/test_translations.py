"""The catalogues are complete, and the language changes nothing that programs read."""

import re

import catalogue
import pytest
from babel.messages import Catalog

from wordkin.corpus.base.messages import locale_language
from wordkin.tui.cli.commands import COMMANDS

CHINESE = re.compile("[一-鿿]")
UNTIDY = "Export\n\nid;team;text\n1;a;red cat\n2;a;\n3;b;x;y\n4;b;red dog\n5;a;big cat\n6;b;big red dog\n"


@pytest.mark.parametrize("code", catalogue.TRANSLATED)
def test_every_message_is_translated_with_its_fields_and_compiled(code):
    """If this fails, run: python tests/catalogue.py"""
    translated = catalogue.read(code)
    assert catalogue.faults(catalogue.marked(), translated) == []
    assert catalogue.path_of(code).with_suffix(".mo").read_bytes() == catalogue.compiled(translated)


def test_a_missing_translation_or_another_field_is_a_fault():
    template, translated = Catalog(), Catalog(locale="zh")
    for message in catalogue.messages_in("""tr("{a:,} b"), N_("{c}"), f"{tr('d')}", tr("%s e"), tr("{f}")"""):
        template.add(message)
    for message, text in {"{a:,} b": "{a} 乙", "{c}": "{丙}", "%s e": "戊", "{f}": "己 {f}"}.items():
        translated.add(message, text)
    assert sorted(catalogue.faults(template, translated)) == [
        ("missing", "d"),
        *(("other fields", each) for each in ("%s e", "{a:,} b", "{c}")),
    ]


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("LANG=zh_CN.UTF-8", "zh"),
        ("LANG=de_DE.UTF-8", "en"),
        ("LANG=zh_CN.UTF-8 LC_MESSAGES=en_GB", "en"),
        ("LC_MESSAGES=en_GB LC_ALL=zh_TW", "zh"),
        ("LANG=en_US LANGUAGE=fr:zh_CN:en", "zh"),
        ("LANG=zh_CN LANGUAGE=zh LC_ALL=C", "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for each in variables.split():
        monkeypatch.setenv(*each.split("="))
    assert locale_language() == expected


def test_the_flag_wins_over_the_locale(wordkin, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh")
    monkeypatch.delenv("LC_ALL", raising=False)
    assert wordkin("terms", "--help").out.startswith("用法：")
    assert wordkin("--interface=EN", "terms", "--help").out.startswith("usage: ")
    refused = wordkin("terms", "--interface", "fr")
    assert refused.status == 2 and "不能取 'fr'" in refused.err


def test_each_flag_of_a_command_is_explained_in_chinese(wordkin, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")
    for name in COMMANDS:
        shown = wordkin(name, "--help-all", "--interface", "zh").out
        explained = re.findall(r"(?m)^(?:  -\S.*?  | {8}) *(\S.*)$", shown)
        assert len(explained) > 20 and [each for each in explained if not CHINESE.search(each)] == []


@pytest.mark.parametrize("format", ["tsv", "csv", "json"])
def test_what_programs_read_is_the_same_in_both_languages(wordkin, write, format):
    sources = write("a.csv", UNTIDY), write("b.txt", "un café très âgé, déjà\n".encode("cp1252")), write("c.txt", "")
    lines = "stats", "terms", "dimensions", "neighbours cat", "explain cat dog", "collocates red", "concordance red"
    grouped = "keywords a", "frequency red"
    for line in (*lines, "search red", "similar red", "cosine red cat", "neighbours unknown", *grouped):
        rest = [sources[0], "--by", "team"] if line in grouped else sources
        english, chinese = (
            wordkin(*line.split(), *rest, "--format", format, "--interface", code) for code in ("en", "zh")
        )
        assert (chinese.status, chinese.out) == (english.status, english.out)
        assert english.status == (line == "neighbours unknown"), english.err
        assert CHINESE.search(chinese.err) and not CHINESE.search(english.err)


def test_an_index_is_the_same_in_both_languages(wordkin, write, tmp_path):
    sources = write("a.csv", UNTIDY), write("b.pdf", b"%PDF-1.4 cut"), write("c.jsonl", '{"text": "a"}\n{\n')
    for code in ("en", "zh"):
        assert wordkin("index", *sources, "-o", tmp_path / f"{code}.wk", "--interface", code).status == 0
    assert (tmp_path / "zh.wk").read_bytes() == (tmp_path / "en.wk").read_bytes()
