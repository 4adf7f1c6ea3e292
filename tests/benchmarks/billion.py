"""An index of generated text: its build, and the first answers on it, each in a new process."""

import json
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import corpora, keys
from pseudo_terminal import F2, RIGHT, WORDKIN

QUERIES = """
import json, sys, time
from wordkin import engine
from wordkin.corpus import load
from wordkin.engine import Workbench

def timed(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began

bench = Workbench(load(sys.argv[1]), by="year")
engine.concordance(bench, "beer", top=1), engine.frequency(bench, "beer")
jobs = {
    "A trend over the years: wine": lambda: engine.frequency(bench, "wine"),
    "The same: the, which is 5% of the text": lambda: engine.frequency(bench, "the"),
    "A concordance, `--where` one year": lambda: engine.concordance(bench.using(where="year=1760"), "wine", top=40),
    "The same, ten years": lambda: engine.concordance(bench.using(where="year=1760..1769"), "wine", top=40),
    "The same, all years but one": lambda: engine.concordance(bench.using(where="year!=1760"), "wine", top=40),
    "A search": lambda: engine.search(bench, "red wine"),
}
print(json.dumps({name: timed(job) for name, job in jobs.items()}))
"""


def build(command):
    """The seconds of a process, and its peak MiB apart from mapped files."""
    began, peak = time.perf_counter(), 0
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().partition("RssAnon:")[2]
        peak = max(peak, int(status.split()[0]) if status else 0)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(process.returncode)
    return time.perf_counter() - began, peak / 1024


def measure(corpus, tokens, state):
    """The text and the index stay in the folder, and are used again if they are there."""
    from wordkin.corpus import load

    folder = corpora.generated(corpus, tokens)
    index, rows = folder.with_suffix(".wk"), {}
    if not index.exists():
        seconds, peak = build([*WORDKIN, "index", folder, "--unit", "line", "-o", index])
        rows["Building; memory apart from mapped files"] = f"{seconds / 60:.1f} min; {peak:,.0f} MiB"
    opened = load(index)
    rows["Tokens; documents; words"] = f"{opened.size:,}; {len(opened):,}; {len(opened.words):,}"
    rows["On disk"] = f"{index.stat().st_size / 2**20:,.0f} MiB, {index.stat().st_size / opened.size:.1f} bytes a token"
    del opened
    with keys.open_workbench(index, {}, state) as terminal:
        rows["From the command to the first neighbours"] = f"{terminal.wait_for(keys.title(terminal, 'beer')):.2f} s"
        keys.until_idle(terminal)
        rows["A whole new word"] = keys.queries(terminal)
        terminal.send(RIGHT)
        rows["A step: first answer"] = f"{terminal.wait_for('◀ 6 ▶', '±w5'):.2f} s"
        terminal.send(F2)
        keys.changed(terminal, " lines")
        times = []
        for word in keys.QUERIES:
            keys.until_idle(terminal)
            terminal.send(keys.CLEAR + word)
            times.append(terminal.wait_for(f"Concordance of “{word}”"))
        rows["The first screen of a concordance"] = keys.spread(times)
        rows["Peak memory of the workbench"] = keys.megabytes(terminal, "VmHWM")
    timed = json.loads(subprocess.check_output([sys.executable, "-c", QUERIES, index]))
    return rows | {name: f"{seconds:.2f} s" for name, seconds in timed.items()}
