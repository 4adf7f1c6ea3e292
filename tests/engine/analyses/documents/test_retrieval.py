import numpy as np
import pytest
from reference import random_texts

from wordkin import engine
from wordkin.corpus import InputError, load
from wordkin.engine import Workbench

RANDOM = np.random.default_rng(0)
QUERIES = {f"q{i}": text for i, text in enumerate(random_texts(9, 8, longest=3))}
GRADES = {query: {f"D-{doc}": int(RANDOM.integers(0, 4)) for doc in RANDOM.choice(64, 15)} for query in QUERIES}


@pytest.fixture
def bench(write, monkeypatch):
    records = (
        f"<DOC>\n<DOCNO> D-{i} </DOCNO>\n<TEXT>{text}</TEXT>\n</DOC>" for i, text in enumerate(random_texts(2, 60))
    )
    monkeypatch.chdir(write("docs.xml", "\n".join(records)).parent)
    write("queries.tsv", "".join(f"{name}\t{text}\n" for name, text in QUERIES.items()))
    write("qrels.txt", "".join(f"{q} 0 {doc} {grade}\n" for q in GRADES for doc, grade in GRADES[q].items()))
    return Workbench(load("docs.xml"), dims=5)


@pytest.mark.parametrize("how", [{"scoring": "bm25"}, {"scoring": "cosine"}, {"space": "svd"}])
def test_each_query_and_the_means_are_those_of_trec_eval(bench, how):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    run = {q: {hit.id: -hit.rank for hit in engine.search(bench, text, top=None, **how)} for q, text in QUERIES.items()}
    scored = pytrec_eval.RelevanceEvaluator(GRADES, {"map", "ndcg_cut_10", "P_10"}).evaluate(run)
    expected = np.array([[scored[query][name] for name in ("map", "ndcg_cut_10", "P_10")] for query in QUERIES])
    each = engine.ask(bench, "evaluate", "qrels.txt", queries="queries.tsv", each=True, **how)
    assert np.array([row[1:4] for row in each.rows()]) == pytest.approx(expected)
    means = engine.ask(bench, "evaluate", "qrels.txt", queries="queries.tsv", **how)
    assert [(row.metric, row.score) for row in means.entries] == list(
        zip(("map", "ndcg@10", "p@10"), map(pytest.approx, expected.mean(axis=0)), strict=True)
    )


def test_queries_are_plain_text_and_files_may_be_saved_from_a_spreadsheet(bench, write):
    def scores(qrels, queries):
        asked = engine.ask(bench, "evaluate", str(write("j", qrels)), queries=str(write("q", queries)), each=True)
        return [row[:6] for row in asked.rows()]

    clean = scores("1 0 D-3 1\n2 0 D-4 1\n", "1\tw1 w2\n2\tnothing\n")
    assert clean[0][1] > 0 and clean[1][1:] == (0, 0, 0, 1, 0)
    assert scores("query-id\tcorpus-id\tscore\n1\tD-3\t1\n2\tD-4\t1", '1\t"w1* (w2|\n2\tnothing') == clean
    assert scores("My test\r\n1;0;D-3;1\r\n;;;\r\n2;0;D-4;1".encode("utf-16"), "id,text\n1,w1 w2\n\n2,nothing") == clean


@pytest.mark.parametrize("line", ["q1,D-3,1,good", "q1 0 D-3 0.5"])
def test_a_bad_first_judgement_is_not_taken_for_a_head(bench, write, line):
    with pytest.raises(InputError, match=":1 is not"):
        engine.ask(bench, "evaluate", str(write("j", f"{line}\nq2 0 D-4 1")), queries="queries.tsv").rows()


def test_queries_without_a_text_or_a_hit_are_named(bench, write):
    asked = engine.ask(bench, "evaluate", "qrels.txt", queries=str(write("q", "q0\t\nq1\tzebra\nq2\tw1")))
    assert asked.entries[0].used == 2
    assert [str(note).partition(": ")[2][:2] for note in asked.notes()[:2]] == ["q1", "q0"]


@pytest.mark.parametrize("lines", ["q1 0 D-3 1\nq1 Q0 D-4 0", "1 1 184 1\n1 1 29 2", "1\t184\t1\n1\t29\t1"])
def test_judgements_are_not_scored_as_word_pairs(bench, wordkin, write, lines):
    done = wordkin("evaluate", write("j", lines), "docs.xml")
    assert done.status == 1 and "--queries" in done.err and not done.out


def test_judgements_of_other_documents_are_refused(bench, write):
    with pytest.raises(InputError, match="No document has a name"):
        engine.ask(bench, "evaluate", str(write("j", "q1 0 7 1")), queries="queries.tsv").rows()
