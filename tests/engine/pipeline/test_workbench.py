import pytest
from reference import documents_of, random_texts

from wordkin import engine
from wordkin.corpus import InputError, example, from_texts, load
from wordkin.engine import Workbench


def test_auto_preset_turns_at_20000_tokens_and_a_flag_overrides_it():
    small, large = (from_texts(["a b"] * 9999 + [last]) for last in ("a", "a b"))
    assert [Workbench(corpus).settings.preset for corpus in (small, large)] == ["textbook", "tuned"]
    settings = Workbench(large, window=9).settings
    assert (settings.window, settings.weighting) == (9, "ppmi")


def test_a_group_filter_equals_reading_only_that_group(write):
    paths = [write(f"{name}.txt", "\n".join(random_texts(seed))) for seed, name in enumerate("ab")]
    filtered, alone = Workbench(load(*paths, unit="line"), group="b"), Workbench(load(paths[1]))
    assert documents_of(filtered.corpus) == documents_of(alone.corpus)
    assert engine.neighbours(filtered, "w1", "svd") == engine.neighbours(alone, "w1", "svd")


def test_views_that_need_running_text_say_so():
    for view in (engine.concordance, engine.collocates):
        with pytest.raises(InputError, match="needs running text"):
            view(Workbench(example("cherry")), "cherry")
