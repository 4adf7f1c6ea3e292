from queue import Queue

from workbench_driver import Gate

from wordkin.tui.state.workers import SupersededError, Worker


def finish(worker, posted):
    while worker.jobs:
        posted.get(timeout=5)()


def test_superseded_work_is_stopped_and_only_the_newest_result_arrives():
    posted = Queue()
    results = []
    slow = Gate(lambda: "old", "counting")
    worker = Worker(posted.put, lambda: None)
    worker.submit(slow, results.append)
    posted.get(timeout=5)  # its first report
    worker.submit(lambda: "skipped", results.append)
    worker.submit(lambda: "new", results.append)
    for _ in range(20):
        if worker.jobs:
            posted.get(timeout=5)()
    slow.opened.set()
    assert results == ["new"]
    assert [type(error) for error in slow.stopped] == [SupersededError]


def test_cancelling_drops_the_result_of_that_worker_alone():
    posted = Queue()
    results = []
    first, second = (Worker(posted.put, lambda: None) for _ in range(2))
    first.submit(lambda: "first", results.append)
    second.submit(lambda: "second", results.append)
    first.cancel()
    finish(first, posted)
    finish(second, posted)
    assert results == ["second"]
