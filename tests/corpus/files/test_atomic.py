import os
import stat
import subprocess
import sys

import pytest
from pseudo_terminal import posix

from wordkin.corpus import from_texts
from wordkin.corpus.files.atomic import writing
from wordkin.engine.output.index import build_index

WRITER = """
import sys, pathlib
from wordkin.corpus.files.atomic import writing
with writing(pathlib.Path(sys.argv[1]), False) as file:
    print(flush=True)
    sys.stdin.read()
"""


def save(path):
    with writing(path, force=True) as file:
        file.write(b"new\n")


def another_group():
    groups = {1} if os.getuid() == 0 else set(os.getgroups()) - {os.getgid()}
    if not groups:
        pytest.skip("this user has only one group")
    return min(groups)


def test_the_next_write_removes_what_a_killed_one_left_but_spares_a_live_one(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "a.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        save(tmp_path / "b.txt")
        assert len(list(tmp_path.glob(".*/*.part"))) == 1
        writer.kill()
    save(tmp_path / "b.txt")
    assert list(tmp_path.iterdir()) == [tmp_path / "b.txt"]


def test_a_disk_without_locks_can_be_written_to(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_bytes() == b"new\n"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_group(write, mode):
    path = write("a.txt", "old")
    path.chmod(mode)
    os.chown(path, -1, another_group())
    save(path)
    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_gid) == (mode, another_group())


@posix
def test_files_take_the_group_of_a_setgid_folder(tmp_path):
    os.chown(tmp_path, -1, another_group())
    tmp_path.chmod(0o2770)
    save(tmp_path / "a.txt")
    build_index(from_texts(["a b c"]), tmp_path / "a.wk", {}, {})
    assert [path.stat().st_gid for path in tmp_path.iterdir()] == [another_group()] * 2


def test_a_pipe_is_read_without_dev_fd_and_its_copy_is_removed(tmp_path):
    code = (
        "from wordkin.corpus import load; from wordkin.corpus.files import sources; "
        "sources._NAMELESS_FILES = False; corpus = load('-'); print(corpus.size, corpus.paths[0])"
    )
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    out = subprocess.check_output([sys.executable, "-c", code], input="a b c", text=True, env=environment)
    assert out.startswith(f"3 {tmp_path}") and not list(tmp_path.iterdir())
