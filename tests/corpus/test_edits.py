import random

import pytest
from reference import documents_of, random_texts

from wordkin.corpus import InputError, example, from_texts, load
from wordkin.corpus.edits import Draft
from wordkin.corpus.text.tokenise import Tokenizer
from wordkin.engine import Workbench, concordance, neighbours


@pytest.mark.parametrize("seed", range(15))
def test_an_edited_corpus_equals_the_same_text_loaded_afresh(seed, tmp_path):
    chance, original = random.Random(seed), random_texts(seed, 12)
    draft, texts, muted = Draft(from_texts(original)), list(original), set()
    for new in random_texts(seed + 99, 10, 40):
        row, action = chance.randrange(len(texts)), chance.choice(["add", "edit", "mute", "restore"])
        if action == "mute":
            draft, muted = draft.toggle_mute(row), muted ^ {row}
        elif action == "restore":
            draft, muted = draft.restore(row), muted - {row}
            texts[row] = original[row] if row < len(original) else texts[row]
        else:
            row = len(texts) if action == "add" else row
            draft, texts[row : row + 1] = draft.write(row, new), [new]
    draft.save(tmp_path / "saved.txt")
    edited = draft.corpus
    for fresh in (from_texts(text for row, text in enumerate(texts) if row not in muted), load(tmp_path / "saved.txt")):
        assert (edited.words, edited.counts.tolist()) == (fresh.words, fresh.counts.tolist())
        assert documents_of(edited) == documents_of(fresh)
        assert neighbours(Workbench(edited), "w0", top=99) == neighbours(Workbench(fresh), "w0", top=99)
        assert [line.right for line in concordance(Workbench(edited), "w0")] == [
            line.right for line in concordance(Workbench(fresh), "w0")
        ]


def test_an_edit_tokenises_only_the_changed_document(monkeypatch):
    draft, seen, cut = Draft(example()), [], Tokenizer.cut
    monkeypatch.setattr(Tokenizer, "cut", lambda self, text: seen.append(text) or cut(self, text))
    assert len(draft.write(12, "猫 讨厌 水").toggle_mute(0).corpus) == 12
    assert [text.strip() for text in seen] == ["猫 讨厌 水"]


def test_saving_never_replaces_a_source(write):
    path = write("a.txt", "one two")
    with pytest.raises(InputError, match="never modified"):
        Draft(load(path)).write(0, "three").save(path, force=True)
    assert path.read_text() == "one two"


def test_json_lines_keep_groups_and_ids(write, tmp_path):
    columns = {"id_column": "id", "group_column": "group"}
    Draft(load(write("a.csv", "id,group,text\nT1,web,one\nT2,app,two\n"), **columns)).write(1, "new").save(
        tmp_path / "b.jsonl"
    )
    saved = load(tmp_path / "b.jsonl", **columns)
    assert (saved.title(1), saved.group(1), saved.text(1)) == ("T2", "app", "new")
