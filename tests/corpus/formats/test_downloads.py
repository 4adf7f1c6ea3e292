import gzip
from email.message import EmailMessage

import pytest

from wordkin.corpus import load
from wordkin.engine import Workbench

REFS = "Lee A, 1999, JOURNAL OF LONG NAMES; " * 9
EXPORTS = {
    "savedrecs.txt": f'PT\tAU\tTI\tAB\tCR\tPY\nJ\tNg, B; Lee, A\tMoss\t"Wet" moss grows\t{REFS}\t2001\t\n'
    f"J\tLee, A\tFern\tFerns spread\t{REFS}\t2002\t\n".encode("utf-16"),
    "scopus.csv": f'Authors,Title,Year,Abstract,References\n"Ng, B; Lee, A",Moss,2001,Wet moss grows,"{REFS}"\n'
    f'"Lee, A",Fern,2002,Ferns spread,"{REFS}"\nX,None,2003,[No abstract available],\n',
    "refs.ris": "TY  - JOUR\nAU  - Ng, B\nAU  - Lee, A\nT1  - Moss\nY1  - 2001/05/04/\nN2  - Wet moss\ngrows\n"
    "ER  - \n\nTY  - JOUR\r\nAU  - Lee, A\r\n"
    "TI  - Fern\r\nDP  - JSTOR\r\nDA  - 2002/01/01\r\nAB  - Ferns spread\r\nER  -\r\n",
    "pubmed.txt": "PMID- 1\nDP  - 2001 May\nTI  - Moss\nAB  - Wet moss\n      grows\nAU  - Ng, B\nAU  - Lee, A\n\n"
    "PMID- 2\nDP  - 2002\nTI  - Fern\nAB  - Ferns spread\nAU  - Lee, A\n",
    "plain.txt": "FN Clarivate\nVR 1.0\nPT J\nAU Ng, B\n   Lee, A\nTI Moss\nAB Wet moss\n   grows\nPY 2001\nER\n\n"
    "PT J\nAU Lee, A\nTI Fern\nAB Ferns spread\nPY 2002\nER\n\nEF\n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_of_papers_is_a_table_of_abstracts(write, name):
    path = write(name, EXPORTS[name])
    corpus = load(path)
    assert corpus.words == ["wet", "moss", "grows", "ferns", "spread"]
    assert Workbench(corpus, by="year").whole.groups == ["2001", "2002"]
    assert len(Workbench(corpus, where=f"{'authors' if 'csv' in name else 'author'}=Lee, A").corpus) == 2
    assert "fern" in load(path, text_column="title,abstract").words


@pytest.mark.parametrize("ending", ["\t", "\t\t\t"])
def test_rows_that_end_in_separators_do_not_hide_their_header(write, ending):
    corpus = load(write("a.tsv", f"who\tsaid\tyear\nAnn\tgood day to you\t1{ending}\nBo\tand to you\t2{ending}\n"))
    assert (corpus.size, corpus.report.columns) == (7, ["who", "year"])


def letter(text, sender="Zoë <ZOE@example.org>", **how):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = sender, "Thé news", "Mon, 04 May 2020 23:00:00 -0500"
    message.set_content(text, **how)
    return message


@pytest.mark.parametrize(
    "message",
    [
        letter("Très bien", charset="latin-1", cte="quoted-printable"),
        letter("Très bien\n\nOn 3 May 2020, Bo <\nbo@example.org> wrote:\n\n> old\n>> older\n", cte="base64"),
        letter("> old\nTrès\n> older\nbien\n"),
        letter("Très bien\n\n-----Original Message-----\nFrom: Bo\n\nold"),
        letter("Très bien\n\nFrom: Bo\nSent: Sunday\nTo: Zoë\n\nold"),
        letter("<p>Très bien</p><hr><p><b>From:</b> Bo<br><b>Sent:</b> Sunday<br>To: Zoë</p>old", subtype="html"),
        letter(
            '<p>Tr&egrave;s bien</p><div class="gmail_quote">Bo wrote:<blockquote>old</blockquote></div>',
            subtype="html",
        ),
    ],
)
@pytest.mark.parametrize("name", ["a.eml", "1588.M1"])
def test_a_mail_is_what_its_sender_wrote(write, message, name):
    corpus = load(write(name, bytes(message)))
    assert corpus.words == ["très", "bien"]
    for field, value in {"sender": "zoe@example.org", "date": "2020-05-04", "subject": "Thé news"}.items():
        assert Workbench(corpus, by=field).whole.groups == [value]


def test_an_mbox_has_a_document_for_each_message_and_none_for_an_attachment(write):
    first = letter("plain\n>From here on")
    first.add_alternative("<b>rich</b>", subtype="html")
    first.add_attachment("attached", filename="a.txt")
    start = b"From - Mon May  4 10:00:00 2020\n"
    data = start + bytes(first) + b"\n" + start + bytes(letter("你好", "bo@example.org", charset="gb2312"))
    corpus = load(write("Inbox.gz", gzip.compress(data)))
    assert [corpus.text(each) for each in range(len(corpus))] == ["plain\nFrom here on", "你好"]


def test_a_memo_is_no_mail(write):
    assert "ann" in load(write("memo.txt", "From: Ann\nDate: 4 May\n\nhello")).words


def test_twitters_archive_is_json(write):
    tweet = '{"tweet": {"source": "Twitter for a very fine telephone", "lang": "en", "full_text": "%s"}}'
    corpus = load(write("tweets.js", f"window.YTD.tweets.part0 = [\n{tweet % 'hi all'},\n{tweet % 'bye'}\n]"))
    assert (corpus.words, corpus.report.columns) == (["hi", "all", "bye"], ["source", "lang"])


@pytest.mark.parametrize("text", ["My trip.\nFrom: Ely\nDate: 5 May\nBring boots.", "On Friday we sold 30 hats."])
def test_what_only_looks_like_the_start_of_a_reply_stays(write, text):
    assert load(write("a.eml", bytes(letter(text + "\nBo wrote:\n> old")))).text(0) == text
