"""HTML, XML, Markdown, subtitles, chats, and HTML in the cells of tables."""

import subprocess
import sys

import pytest

from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.text.tags import without_tags


def documents(corpus):
    """The words of each document, in order."""
    found = []
    for document in range(len(corpus.arrays["document_file"])):
        passages = corpus.passages(document)
        start, stop = corpus.arrays["passage_tokens"][[passages[0], passages[-1] + 1]]
        found.append(" ".join(corpus.words[token] for token in corpus.arrays["tokens"][start:stop]))
    return found


def lines(corpus):
    return [int(corpus.source(i).rpartition(":")[2]) for i in range(len(documents(corpus)))]


def groups(corpus):
    return [corpus.group(i) for i in range(len(documents(corpus)))]


PAGE = """<!DOCTYPE html>
<html><head><title>Site</title><style>p { color: red }</style>
<script>if (a < b) write("<p>code</p>")</script></head><body class="nav">
<nav><ul><li>Home<li>About</nav><div role="navigation">Next</div><div class="top navbar">Menu</div>
<h1>Owls <a class="headerlink">link</a></h1><!-- a
draft -->
<p>
<b>B</b>arn&nbsp;owls<br>hunt caf&eacute; mice<p hidden>secret<p>They<br><br>sleep
<table><tr><td>one<td>two</table><article><footer>signed</footer></article><footer>Imprint</footer>
"""
TEI = """<?xml version="1.0"?><!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY bird "owl">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Header</title></teiHeader><text>
<p><hi>B</hi>arn &bird;s <choice><sic>hnut</sic><corr>hunt</corr></choice><fw>12</fw> at mid-
  <lb break="no"/>night<note>late</note>in caf&eacute;s <del>not</del></p>
<lg><l>one</l><l>two</l></lg><p><w>it</w><w>is</w><pc>.</pc></p></text></TEI>
"""
MARKDOWN = """---
title: Draft
---
# Owls

They *hunt*[^1] [mice](http://a.org/b) ![photo](c.png) &amp; a <x and y> <b>v</b>oles.

```python
import code
```

| one | two |
|---|---|

[^1]: Often
"""
SRT = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Owls</i>\nhunt\n\n2\n00:00:03,000 --> 00:00:04,000\n1984\n"
VTT = """WEBVTT - Title

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000 align:start
<v.loud Ann Lee><c.red>Owls</c> &amp; <v Bo>mice

NOTE unsure

00:03.000 --> 00:04.000
sleep
"""
ROLLING = """WEBVTT

00:01.000 --> 00:02.000
\x20
owls<00:01.500><c> hunt</c>

00:02.000 --> 00:02.010
owls hunt

00:02.010 --> 00:04.000
owls hunt
at<00:03.000><c> night</c>
"""
ASS = r"""[Script Info]
Title: Draft
[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.00,Default,Ann,0,0,0,,{\i1}Owls,\Nhunt
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,unsure
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9
"""
FEED = "<?xml version='1.0'?><r>\n<a id='x'><t>Owls</t><d>&lt;p>They hunt&lt;/p></d></a>\n<t>A <k>b</k>at</t></r>"
SAMPLES = {
    "a.html": (PAGE, ["owls", "barn owls hunt café mice", "they", "sleep", "one two", "signed"], [5, 8, 8, 8, 9, 9]),
    "tei.xml": (TEI, ["barn owls hunt at midnight late in cafés", "one two", "it is"], [3, 5, 5]),
    "feed.xml": (FEED, ["owls", "they hunt", "a bat"], [2, 2, 3]),
    "rss.xml": ("<?xml version='1.0'?><rss><title>Owls</title><pubDate>Wed, 4 May</pubDate></rss>", ["owls"], [1]),
    "a.md": (MARKDOWN, ["owls", "they hunt mice a x and y voles", "one two", "often"], [4, 6, 12, 15]),
    "a.srt": (SRT, ["owls hunt", "1984"], [3, 8]),
    "a.vtt": (VTT, ["owls", "mice", "sleep"], [8, 8, 13]),
    "rolling.vtt": (ROLLING, ["owls hunt", "at night"], [5, 12]),
    "a.ass": (ASS, ["owls hunt"], [5]),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_only_the_text_is_read_and_it_keeps_its_line(write, name, encoding, ending):
    text, words, numbers = SAMPLES[name]
    corpus = load(write(name, text.replace("\n", ending).encode(encoding)))
    assert documents(corpus) == words
    assert lines(corpus) == numbers
    assert any(f"{name}: read as" in note for note in corpus.report.notes)


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"a.md"}))
def test_a_format_is_known_without_its_suffix(write, name):
    assert documents(load(write("download", SAMPLES[name][0]))) == SAMPLES[name][1]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.html", "<p>owls\n\n<a\nhref='x'>hunt</a>\nmice", [1, 3, 5]),
        ("a.xml", "<TEI><p>mid-\n<lb break='no'/>night\n\nowls</p></TEI>", [1, 4]),
        ("a.md", "\nowls\nhunt", [2, 3]),
        ("a.srt", SRT, [3, 4]),
        ("a.txt", "\u200e1/2/20, 9:59 - Ann: owls\n\nhunt", [1, 3]),
    ],
)
def test_each_line_of_a_paragraph_is_its_own_source(write, name, text, expected):
    corpus = load(write(name, text))
    assert [int(corpus.source(0, passage).rpartition(":")[2]) for passage in corpus.passages(0)] == expected


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_line_end_in_the_source_parts_no_chinese_word(write, name):
    assert "经济" in load(write(name, "我们都很关心国家的经\n济和人民的生活")).words


def test_the_speakers_of_subtitles_are_groups(write):
    assert groups(load(write("a.vtt", VTT))) == ["Ann Lee", "Bo", "a.vtt"]
    assert groups(load(write("a.ass", ASS))) == ["Ann"]


@pytest.mark.parametrize(
    ("start", "encoding", "word"),
    [
        ('<meta charset="koi8-r">', "koi8-r", "я"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">', "iso-8859-2", "łza"),
        ('<!-- <meta charset="koi8-r"> --><meta charset=gb2312>', "gbk", "镕"),
        ('<?xml version="1.0" encoding="ISO-8859-7"?>', "iso-8859-7", "ω"),
        ('<meta charset="iso-8859-1">', "utf-8", "café"),
    ],
)
def test_a_page_is_read_in_its_declared_encoding_unless_it_is_unicode(write, start, encoding, word):
    corpus = load(write("a.html", f"{start}<p>{word}</p>".encode(encoding)))
    assert corpus.words == [word]
    assert not any("guessed" in note for note in corpus.report.notes)


def test_faulty_xml_is_read_whole_with_a_note(write):
    corpus = load(write("a.xml", "<post>owls</post>\n<post>cats & <![CDATA[dogs]]></post><post>cut"))
    assert documents(corpus) == ["owls", "cats dogs", "cut"]
    assert "line 2 is not well-formed" in corpus.report.notes[0]


def test_an_entity_never_reads_a_file(write):
    other = write("other.txt", "private")
    corpus = load(write("a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>owls &e;</a>'))
    assert corpus.words == ["owls"]
    assert "other files were left out" in corpus.report.notes[0]


@pytest.mark.parametrize("body", ["<a>&e9;</a>", "<a>&e4;</a>", '<a b="&e9;">owls</a>'])
def test_entities_expand_only_so_far(write, body):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    with pytest.raises(InputError, match="entities expand"):
        load(write("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "{"ha " * 30}">{entities}]>{body}'))


@pytest.mark.parametrize("name", ["a.html", "a.xml"])
def test_deep_nesting_is_read_up_to_its_limit(write, name):
    assert load(write(name, "<div>" * 5000 + "owls" + "</div>" * 5000)).words == ["owls"]
    with pytest.raises(InputError, match="nested more than 10,000"):
        load(write(name, "<div>" * 10_001 + "owls" + "</div>" * 10_001))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<script>app()</script>", "no text outside its scripts"),
        ("a.xml", "<a text='owls'/>", "no text between its tags"),
        ("a.srt", "owls", "no subtitles"),
        ("a.ass", "Dialogue: owls", "no subtitles|not a valid line"),
    ],
)
def test_a_file_without_text_says_why(write, name, text, cause):
    with pytest.raises(InputError, match=cause):
        load(write(name, text))


@pytest.mark.parametrize(
    "stamp",
    [
        "12/31/20, 9:59\u202fPM - ",
        "31.12.20, 23:59 - ",
        "31/12/2020 à 23:59 - ",
        "31/12/20, 9:59 p. m. - ",
        "31.12.2020 klo 23.59 - ",
        "2020/12/31 下午9:59 - ",
        "2020. 12. 31. 오후 9:59 - ",
        "[31/12/2020, 23:59:01] ",
        "\u200e[2020-12-31, 9:59:01 PM] ",
        "[23:59, 31/12/2020] ",
    ],
)
def test_a_chat_has_its_messages_by_speaker(write, stamp):
    entries = [
        "Messages and calls are end-to-end encrypted.",
        'Ann changed the subject to "birds: all"',
        "Ann Lee: owls: they hunt\n\nat night",
        "+44 7700 900123: <Medien ausgeschlossen>",
        "Bo: \u200eimage omitted",
        "Bo: IMG-20201231-WA0001.jpg (file attached)\nlook",
        "Bo: This message was deleted",
        "Ann Lee:\u00a0nice <This message was edited>",
    ]
    corpus = load(write("export.txt", "".join(f"{stamp}{entry}\n" for entry in entries)))
    assert documents(corpus) == ["owls they hunt at night", "look", "nice"]
    assert groups(corpus) == ["Ann Lee", "Bo", "Ann Lee"]
    assert lines(corpus) == [3, 9, 11]
    assert "6 notices" in corpus.report.notes[1]


@pytest.mark.parametrize(
    "line", ["[2020-12-31 23:59:01] sshd: closed", "31/12/2020 23:59 - ERROR: closed", "31/12/2020 23:59 - we closed"]
)
def test_a_log_is_no_chat(write, line):
    assert load(write("a.txt", f"{line}\n" * 3)).report.files[0].format == "text"


def test_cells_lose_their_html_but_strings_do_not(write):
    corpus = load(write("a.csv", "id,text\n1,<p>owls<br />hunt</p>\n2,caf&eacute;&amp;nbsp;mice\n3,a <x and y> b\n"))
    assert documents(corpus) == ["owls hunt", "café mice", "a x and y b"]
    assert "in 2 cells" in corpus.report.notes[0]
    assert "br" in from_texts(["owls<br>hunt"]).words


@pytest.mark.parametrize("text", ["a <b and c> d", "1 < 2 > 0", "AT&T; R&D;", "a.org?b=1&copy=2", "<unk> I <3 it"])
def test_what_only_looks_like_html_stays(text):
    assert without_tags(text) == text


def test_plain_text_imports_no_parser(write):
    code = "import sys, wordkin.corpus as c; c.load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, write("a.txt", "owls")], text=True).split()
    assert {"lxml", "markdown_it", "pysubs2", "webencodings"}.isdisjoint(modules)


def test_lines_before_the_first_message_are_kept(write):
    corpus = load(write("_chat.txt", "Our trip\n\n31/12/2020, 23:59 - Ann: owls hunt\n"))
    assert (documents(corpus), groups(corpus)) == (["our trip", "owls hunt"], ["(none)", "Ann"])


def test_a_chat_without_any_mark_of_whatsapp_loses_no_line(write):
    said = ["Ann: one", "Bo: two", "we left", "Ann: three", "Bo: four"]
    corpus = load(write("a.txt", "".join(f"3/1/21, 9:00 - {each}\n" for each in said)))
    assert documents(corpus) == ["one", "two", "3 1 21 9 00 we left", "three", "four"]


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("POLL:\nTea or coffee?\nOPTION: tea (2 votes)\nOPTION: coffee (1 vote)", "tea or coffee tea coffee"),
        ("\u200eUMFRAGE:\nTee?\n\u200eOPTION: ja (1 Stimme)\n\u200eOPTION: nein (0 Stimmen)", "tee ja nein"),
        ("Diese Nachricht wurde gelöscht.\ngut", "gut"),
        ("Vertrag.pdf (Datei angehängt)\ngut", "gut"),
        ("bueno <Se editó este mensaje.>", "bueno"),
        ("Plan:\nshop: milk (2 litres)\nshop: eggs (6)", "plan shop milk 2 litres shop eggs 6"),
    ],
)
def test_only_what_people_wrote_in_a_chat_is_counted(write, message, words):
    assert documents(load(write("_chat.txt", f"31/12/2020, 23:59 - Ann: {message}\n"))) == [words]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("a <app><rdg>grey</rdg><rdg>gray</rdg></app> cat", "a grey cat"),
        ("a <app><lem>grey</lem><rdgGrp><rdg>gray</rdg></rdgGrp></app> cat", "a grey cat"),
        ("<app><rdgGrp><rdg>one</rdg><rdg>two</rdg></rdgGrp><rdgGrp><rdg>three</rdg></rdgGrp></app>", "one"),
        ("yes<pause/>no<vocal><desc>laughs</desc></vocal>well", "yes no well"),
    ],
)
def test_tei_keeps_one_reading_and_parts_words_at_a_pause(write, body, words):
    assert documents(load(write("a.xml", f"<TEI><text><p>{body}</p></text></TEI>"))) == [words]


def test_a_cue_may_have_tabs_around_its_arrow(write):
    text = "WEBVTT\n\n00:01.000\t-->\t00:02.000\nowls\n\n00:02.000 --> 00:03.000\nhunt\n"
    assert documents(load(write("a.vtt", text))) == ["owls", "hunt"]
