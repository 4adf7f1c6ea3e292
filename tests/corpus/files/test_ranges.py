import random
import subprocess
import sys
from contextlib import nullcontext

import pytest

from wordkin.corpus.files import ranges

READER = """
import sys, threading
from wordkin.corpus.files.ranges import Ranges
with open(sys.argv[1], "rb") as file:
    reader = Ranges(file.fileno())
    asked = threading.Thread(target=sys.stdin.read)
    asked.start()
    print(flush=True)
    while asked.is_alive():
        reader.read([0] * 20, [1 << 20] * 20)
"""


@pytest.mark.parametrize("may_map", [True, False])
def test_stretches_are_those_of_slicing(write, monkeypatch, may_map):
    if not may_map:
        monkeypatch.setattr(ranges, "_without_writers", lambda descriptor: nullcontext(False))
    data = random.Random(0).randbytes(10_000)
    with write("a.bin", data).open("rb") as file:
        found = ranges.Ranges(file.fileno()).read([9000, 5, 7, 3, 9990], [9500, 20, 7, 8, 20_000])
    assert found == data[9000:9500] + data[5:20] + data[3:8] + data[9990:]


def test_a_reader_outlives_a_writer_that_cuts_the_file_short(write):
    data = bytes(1 << 20)
    path = write("a.bin", data)
    with subprocess.Popen(
        [sys.executable, "-c", READER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as reader:
        reader.stdout.readline()
        for _ in range(20):
            path.write_bytes(data)
            with pytest.raises(subprocess.TimeoutExpired):
                reader.wait(0.01)
    assert reader.returncode == 0
