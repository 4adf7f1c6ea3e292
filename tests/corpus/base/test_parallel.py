import threading

from wordkin.corpus.base.parallel import THREADS, on_one_core


def test_on_one_core_nothing_is_begun_before_it_is_wanted():
    begun = []
    with on_one_core():
        results = THREADS.map(lambda item: begun.append((item, threading.get_ident())), range(9))
        next(results)
    assert begun == [(0, threading.get_ident())]
    assert threading.get_ident() not in set(THREADS.map(lambda _: threading.get_ident(), range(9)))
