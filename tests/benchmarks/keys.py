"""From a key to the bytes that paint its result, in the real workbench under a pseudo-terminal."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from pseudo_terminal import DOWN, LEFT, RIGHT, Terminal

QUERIES = ("wine", "horse", "the", "music", "king", "water", "red", "ship", "love", "iron")
PATTERNS = ("whale*", "*ing", "*graph*", "love|loved", '"red wine"', '"of the"', "the * of", "a * horse")
PAUSE = 1.0  # seconds
CLEAR = "\x15"
STATE = tempfile.TemporaryDirectory()  # in place of the user's recent corpora


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def spread(seconds):
    return f"{statistics.median(seconds) * 1000:.0f} ms (slowest {max(seconds) * 1000:.0f})"


def open_workbench(source, *flags):
    sys.setswitchinterval(0.0005)  # so that the thread that timestamps output is not kept waiting
    return Terminal(source, "--query", "beer", *flags, size=(120, 40), env={"WORDKIN_STATE": STATE.name})


def queries(terminal, asked=QUERIES):
    times = []
    for word in asked:
        terminal.send(CLEAR + word[:-1])
        terminal.until_quiet(PAUSE)
        terminal.send(word[-1])
        times.append(terminal.wait_for(f"neighbours of {word}]"))
    return times


def step(terminal, key, window):
    terminal.send(key)
    return terminal.wait_for(f"◀ {window} ▶", f"±w{window - 1 if key == RIGHT else window + 1}")


def measure(source):
    rows = {}
    with open_workbench(source) as terminal:
        rows["First paint"] = f"{terminal.wait_for('Wordkin', without=None):.2f} s"
        rows["First neighbours"] = f"{terminal.wait_for('neighbours of beer'):.2f} s"
        time.sleep(2 * PAUSE)
        rows["New query"] = spread(queries(terminal))
        rows["New pattern"] = spread(queries(terminal, PATTERNS))
        moves, sizes = [], []
        for rank in range(2, 12):
            terminal.until_quiet(0.2)
            terminal.send(DOWN)
            moves.append(terminal.wait_for(f"▶{rank:2} "))
        rows["Cursor move"] = spread(moves)
        terminal.send(CLEAR + "wine")
        terminal.wait_for("cos(wine, beer)")
        terminal.until_quiet(PAUSE)
        terminal.send("\x05")
        rows["Evidence for wine and beer"] = f"{terminal.wait_for('why wine and beer', ' adds') * 1000:.0f} ms"
        terminal.send("\x1b")
        steps = []
        for key, window in [*((LEFT, w) for w in (4, 3, 2, 1)), *((RIGHT, w) for w in range(2, 11))]:
            terminal.until_quiet(PAUSE)
            before = len(terminal.output)
            steps.append(step(terminal, key, window))
            terminal.until_quiet(0.2)
            sizes.append(len(terminal.output) - before)
        rows["Window step after a pause"] = spread(steps)
        rows["Bytes for a window step, at most"] = f"{max(sizes):,}"
        rows["Peak memory, windows 1 to 10"] = f"{peak_megabytes(terminal.process):.0f} MiB"
    with open_workbench(source) as terminal:
        terminal.wait_for("neighbours of beer")
        rows["Cold window step, 5 to 6"] = f"{step(terminal, RIGHT, 6) * 1000:.0f} ms"
    with open_workbench(source, "--window", "1") as terminal:
        terminal.wait_for("neighbours of beer")
        cold = [step(terminal, RIGHT, window) for window in range(2, 11)]
        rows["Window step with no pause, 1 to 10"] = spread(cold)
        rows["Peak memory with no pause"] = f"{peak_megabytes(terminal.process):.0f} MiB"
    return rows


def measure_index(index):
    with open_workbench(index) as terminal:
        opened = terminal.wait_for("neighbours of beer")
        time.sleep(20)  # the windows side by side fill in
        return {"First neighbours in the workbench": f"{opened:.2f} s", "New query": spread(queries(terminal))}
