"""The completion scripts, in the shells that are installed."""

import shutil
import subprocess

import pytest

# zsh completes only in a terminal, so one zsh types into another. ctrl+t reports the line as it then stands.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -D -u; eval "$(<script)"; bindkey -e'
zpty -w shell 'report() { print -r -- $BUFFER >> lines; BUFFER= }; zle -N report; bindkey "^T" report; echo re""ady'
zpty -r shell seen '*ready*'
for line in "$@"; zpty -wn shell "$line"$'\t\C-t'
zpty -w shell 'echo fini""shed'
zpty -r shell seen '*finished*'
cat lines
"""
LINES = {
    "wordkin nov": "novel.txt",
    "wordkin novel.txt poe": "poems.txt",
    "wordkin --window 3 nov": "novel.txt",
    "wordkin --stop-words poe": "poems.txt",
    "wordkin novel.txt --wind": "--window",
    "wordkin colloc": "collocates",
    "wordkin stats novel.txt poe": "poems.txt",
    "wordkin search cat nov": "novel.txt",
    "wordkin search cat novel.txt --scoring b": "bm25",
}


@pytest.fixture
def run(wordkin, write, tmp_path):
    def call(shell, *arguments):
        if not shutil.which(shell):
            pytest.skip(f"{shell} is not installed")
        write("novel.txt", "")
        write("poems.txt", "")
        write("script", wordkin("completion", shell).out)
        done = subprocess.run([shell, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=30)
        return done.stdout.splitlines()

    return call


def test_zsh_completes_files_commands_and_flags(run):
    assert [line.split()[-1] for line in run("zsh", "-fc", ZSH, "zsh", *LINES)] == list(LINES.values())


def test_fish_completes_files_commands_and_flags(run):
    script = "source script; for line in $argv; complete -C $line | head -n 1; end"
    assert [line.split()[0] for line in run("fish", "--no-config", "-c", script, *LINES)] == list(LINES.values())
