"""No command gives a misleading answer in silence."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from workbench_driver import workbench

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import workbench as workbench_module
from wordkin.tui.app.internals import without_kitty_keys
from wordkin.tui.cli import parsers
from wordkin.tui.common import shell
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.bookmark import Bookmark
from wordkin.tui.state.opened import open_state


@pytest.fixture
def speeches(write, tmp_path):
    write("s/2009-Obama.txt", "we the people"), write("s/2013-Obama.txt", "we the people agree")
    return tmp_path / "s"


@pytest.mark.parametrize("names", [("2009-Obama", "2013-Obama"), ("2009-Obama.txt", "#2"), ("1", "2013-Obama")])
def test_a_document_is_named_alike_in_cosine_and_similar(wordkin, speeches, names):
    expected = pytest.approx(3 / 12**0.5)
    assert float(wordkin("cosine", *names, speeches).column("score")[0]) == expected
    assert wordkin("similar", names[0], speeches).column("doc") == ["2"]


def test_and_in_python_and_without_a_source(wordkin, speeches):
    bench = Workbench(load(speeches))
    assert engine.compare("2009-Obama", "#2", bench).score == pytest.approx(3 / 12**0.5)
    assert engine.top_words(bench, "2013-Obama") == engine.top_words(bench, 2)
    assert [each.doc for each in engine.similar(bench, "2013-Obama")] == [1]
    assert wordkin("cosine", *sorted(speeches.iterdir())).column("score")[0].startswith("0.866")
    assert "taken as a text" in wordkin("cosine", "2009-Obama", "2014-Obama", speeches).err


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("neighbours 猫 --shift 3 --window 1", "--shift has"),
        ("neighbours 猫 --shift 1.1 --weighting ppmi", ""),
        ("neighbours 猫 --dims 3 --tf binary", "--dims, --tf have"),
        ("search 猫 --scoring bm25 --idf classic", "--idf has"),
        ("search 猫 --idf classic --log-base 2", ""),
        ("collocates 猫 --decay linear", "--decay has"),
        ("terms --phrase-count 3", "--phrase-count has"),
        ("phrases --phrase-count 3", ""),
        ("concordance 猫 --stop 吃", "--stop-words has"),
    ],
)
def test_a_setting_that_cannot_affect_the_result_says_so(wordkin, line, idle):
    said = wordkin(*line.split(), "--example", "pets").err
    assert (f"{idle} no effect" in said) if idle else ("no effect" not in said)


def test_the_svd_space_has_no_stability(wordkin, large):
    told = wordkin(
        "neighbours", "w5", large, "--space", "svd", "--stability", "--dims", "5", "--shift", "1", "--max-words", "200"
    )
    assert set(told.column("stability")) == {""} and "has no stability" in told.err


@pytest.mark.parametrize("seed", range(12))
def test_the_command_of_a_screen_gives_its_numbers_whatever_was_switched(tmp_path, seed):
    random = np.random.default_rng(seed)
    texts = ["the red cats chase new york mice", "a red cat sees new york", "the dogs chase a cat"] * 4
    corpus = from_texts(texts, language="en", fields={"n": range(12)})
    built = {"phrases": True, "phrase_count": 2, "lemmas": True, "stop_words": ["the", "a"], "by": "n:4"}
    build_index(corpus, tmp_path / "a.wk", {}, built)
    state = open_state(Opening((str(tmp_path / "a.wk"),)), "cooccurrence", "red")
    switches = [
        *({name: value} for name in ("phrases", "lemmas") for value in (False, False, True)),
        *({"stop_words": frozenset(words)} for words in ([], ["the"], ["chase"], ["a", "mice"])),
        *({"by": ""}, {"where": "n<6"}, {"where": []}, {"window": 1}, {"preset": "tuned"}, {"word_order": 0.0}),
    ]
    screen = state.request.base
    for at in random.choice(len(switches), 5):
        screen = screen.using(**switches[at])
    command = Bookmark.of(replace(state, request=replace(state.request, base=screen))).command
    reopened = parsers.opening_of(parsers.workbench_parser().parse_args(shell.split(command)[1:])).workbench()
    assert reopened.settings == screen.settings, command
    assert list(engine.terms(reopened)) == list(engine.terms(screen))


def test_two_threads_that_need_each_others_layers_both_finish(monkeypatch):
    bench = Workbench(from_texts(["new york cats"] * 20, language="en"), lemmas=True)
    inside, go_on = threading.Event(), threading.Event()
    compute = workbench_module._found_phrases.compute

    def held_back(each):
        inside.set()
        go_on.wait(0.3)  # until the other thread waits for this stage
        return compute(each)

    monkeypatch.setattr(workbench_module._found_phrases, "compute", held_back)
    jobs = lambda: engine.phrases(bench), lambda: inside.wait() and engine.neighbours(bench.using(phrases=True), "cat")
    threads = [threading.Thread(target=job, daemon=True) for job in jobs]
    for each in threads:
        each.start()
    for each in threads:
        each.join(20)
    assert not any(each.is_alive() for each in threads)


async def test_a_dialog_outlives_a_terminal_that_shrinks():
    async with workbench() as screen:
        await screen.press("ctrl+p")
        for size, shown in (((80, 6), "too small"), ((1, 1), ""), ((80, 24), "menu")):
            await screen.pilot.resize_terminal(*size)
            assert shown in await screen.settle() and screen.app.is_running


def test_no_driver_asks_for_the_kitty_keyboard_protocol():
    written = []
    driver = without_kitty_keys(type("Driver", (), {"write": lambda self, data: written.append(data)}))()
    for data in ("\x1b[?25l", "\x1b[>1u", "text"):
        driver.write(data)
    assert written == ["\x1b[?25l", "text"]
