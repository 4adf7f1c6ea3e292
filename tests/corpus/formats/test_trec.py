import pytest

from wordkin.corpus import load
from wordkin.engine import Workbench

RECORDS = """<DOC>
<DOCNO> AP-1 </DOCNO>
<HEAD>Oil &amp; gas</HEAD>
<TEXT><P>Prices rose</P><P>at R&D, x < y</P></TEXT>
<TEXT>again</TEXT>
</DOC>
<doc><docno>AP-2</docno><head>Only a
title</head></doc><doc><docno>AP-3</docno><text>never closed
"""


@pytest.mark.parametrize("name", ["ap.xml", "ap880212", "ap.txt", "ap.trec"])
def test_each_record_is_a_document_with_its_other_elements_as_fields(write, name):
    corpus = load(write(name, RECORDS))
    assert [corpus.title(i) for i in range(3)] == ["AP-1", "AP-2", "AP-3"]
    texts = [" ".join(corpus.text(i).split()) for i in range(3)]
    assert texts == ["Prices rose at R&D, x < y again", "Only a title", "never closed"]
    assert corpus.source(1).endswith(":7")
    assert Workbench(corpus, by="head").whole.groups[:2] == ["Oil & gas", "Only a title"]


def test_other_xml_with_doc_elements_stays_xml(write):
    assert load(write("a.xml", "<doc><p>one</p><p>two</p></doc>")).report.files[0].format == "xml"
