import numpy as np
import pytest
from reference import random_texts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_sample_weight
from workbench_driver import menu, workbench

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.analyses.groups import classifier


def planted(kinds):
    labels = [kinds[i % 5 % len(kinds)] for i in range(60)]
    return [
        f"{text} {label}1 {label}{i % 3}"
        for i, (text, label) in enumerate(zip(random_texts(1, 60), labels, strict=True))
    ], labels


@pytest.mark.parametrize("kinds", ["ab", "abc"])
def test_the_scores_are_those_of_scikit_learn_without_the_tested_fold(kinds):
    texts, labels = map(np.array, planted(kinds))
    bench = Workbench(from_texts(texts.tolist(), fields={"kind": labels.tolist()}), by="kind")
    folds, scores = classifier.folds(bench).folds, classifier.decisions(bench).scores
    for fold in range(5):
        vectorizer, taught = TfidfVectorizer(sublinear_tf=True).fit(texts[folds != fold]), labels[folds != fold]
        x = np.c_[vectorizer.transform(texts).toarray(), np.ones(60)]
        targets = 2.0 * (taught[:, None] == list(kinds)) - 1
        fitted = Ridge(fit_intercept=False).fit(x[folds != fold], targets, compute_sample_weight("balanced", taught))
        assert scores[folds == fold] == pytest.approx(fitted.predict(x[folds == fold]), abs=1e-4)


def test_a_wrong_label_comes_first_and_text_without_one_gets_one():
    texts, labels = planted("ab")
    labels[7], labels[8] = "b", ""
    bench = Workbench(from_texts(texts, fields={"kind": labels}), by="kind")
    asked = engine.ask(bench, "classify", each=True)
    assert [row[:3] for row in asked.rows()][::59] == [[8, "b", "a"], [9, "(none)", "b"]]
    right = [sum(each.group == each.predicted == kind for each in asked.entries) for kind in "ab"]
    taken = [sum(each.predicted == kind for each in asked.entries[:59]) for kind in "ab"]
    assert [row[1:] for row in engine.ask(bench, "classify").rows()] == [
        [own, good, good / all_taken, good / own] for own, good, all_taken in zip((35, 24), right, taken, strict=True)
    ]
    assert f"Accuracy {sum(right) / 59:.3f} on 59 documents; guessing the largest group gives 0.593" in str(
        asked.notes()[0]
    )
    constant = float(asked.evidence(asked.entries[0]).lead.split()[-2])
    lead = np.ptp(classifier.decisions(bench).scores[7])
    assert sum(asked.evidence(asked.entries[0]).shares.values()) + constant == pytest.approx(lead, abs=1e-4)


def test_the_passages_of_a_file_stay_in_one_fold_and_too_few_are_refused(write):
    for i in range(12):
        folder = write(f"texts/{'ab'[i % 2]}/{i}.txt", "\n".join(random_texts(i, 4))).parents[1]
    bench = Workbench(load(folder, unit="line"))
    assert len(set(zip(bench.corpus.arrays["document_file"], classifier.folds(bench).folds, strict=True))) == 12
    with pytest.raises(InputError, match="Too few"):
        engine.ask(bench.using(where="file!=1*"), "classify").rows()


async def test_a_cell_of_the_confusion_matrix_leads_to_documents_and_words(write):
    texts, labels = planted("ab")
    labels[7] = "b"
    path = write("a.csv", "kind,text\n" + "\n".join(map(",".join, zip(labels, texts, strict=True))))
    async with workbench(path, settings={"by": "kind"}) as screen:
        assert "1 of the 25 documents of b were taken for a" in await screen.press(*menu("classify"), "down")
        assert "▶ 8 b a" in await screen.press("enter")
        assert "a1: its value here × the gap" in await screen.press("enter")


def test_copies_do_not_give_each_other_away_and_unknown_words_decide_nothing():
    texts, labels = random_texts(3, 100, words=400, longest=30), list("ab" * 50)
    bench = Workbench(from_texts([*texts * 3, "bonjour"], fields={"kind": [*labels * 3, ""]}), by="kind")
    assert np.trace(classifier.confusion(bench)) < 0.65 * 300
    assert engine.ask(bench, "classify", each=True).entries[-1].confidence == 0.5
