"""From a key to the bytes that paint its result, in the real workbench under a pseudo-terminal."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from pseudo_terminal import DOWN, F2, F3, F4, F6, LEFT, RIGHT, Terminal

from wordkin.engine.formulas.notation import unquoted

QUERIES = ("wine", "horse", "the", "music", "king", "water", "ship")
PATTERNS = ("whale*", "*ing", "*graph*", "love|loved", '"red wine"', '"of the"', "the * of", "a * horse")
TABS = {"Corpus": (F2, " lines"), "Bag-of-Words": (F3, "zeros"), "IDF": (F4, "idf ="), "SVD": (F6, "overlap")}
PAUSE = 0.5  # seconds
CLEAR = "\x15"
INEXACT = "not yet exact"


def version(checkout=None):
    """The environment that runs another checkout's code, or by default the installed code."""
    return {"PYTHONPATH": str(checkout.resolve() / ".typing")} if checkout else {}


def megabytes(terminal, field):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return f"{int(status.split(f'{field}:')[1].split()[0]) / 1024:,.0f} MiB"


def spread(seconds):
    return f"{statistics.median(seconds) * 1000:,.0f} ms (slowest {max(seconds) * 1000:,.0f})"


def until_idle(terminal, patience=20):
    """Wait until the process has used next to no CPU for a moment."""

    def ticks():
        return sum(map(int, Path(f"/proc/{terminal.process.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]))

    deadline, before = time.monotonic() + patience, -2
    while (now := ticks()) > before + 1 and time.monotonic() < deadline:
        before = now
        time.sleep(0.15)
    terminal.until_quiet(0.01)


def open_workbench(source, env, state, *flags):
    sys.setswitchinterval(0.0005)  # so that the thread that timestamps output is not kept waiting
    terminal = Terminal(source, "--query", "beer", *flags, size=(120, 40), env={"WORDKIN_STATE": state, **env})
    terminal.is_current = not env
    return terminal


def title(terminal, word):
    """That of a word's neighbours, as the version in this terminal has it."""
    return f"Neighbours of “{unquoted(word)}”" if terminal.is_current else f"neighbours of {word}"


def queries(terminal, asked=QUERIES):
    """Each is timed from the key that clears the last one."""
    times = []
    for word in asked:
        terminal.until_quiet(PAUSE / 2)
        terminal.send(CLEAR + word)
        times.append(terminal.wait_for(title(terminal, word)))
    return spread(times)


def step(terminal, key, window):
    """The seconds to the first answer, and to the exact one."""
    shown = f"◀ {window} ▶", f"±w{window - 1 if key == RIGHT else window + 1}"
    terminal.send(key)
    first = terminal.wait_for(*shown)
    return first, max(first, terminal.wait_for(*shown, without=INEXACT))


def sweep(terminal):
    """From window 1 up to 10, each key following the last exact answer at once."""
    first, exact = zip(*(step(terminal, RIGHT, window) for window in range(2, 11)), strict=True)
    return {
        "Step with no pause, 1 to 10: first answer": spread(first),
        "The same step: exact answer": spread(exact),
        "Memory after that, apart from mapped files": megabytes(terminal, "RssAnon"),
    }


def tabs(terminal):
    rows = {}
    for name, (key, text) in TABS.items():
        terminal.until_quiet(PAUSE / 2)
        terminal.send(key)
        rows[f"First paint of {name}"] = f"{changed(terminal, text) * 1000:,.0f} ms"
    return rows


def changed(terminal, text):
    """The seconds until the panes differ from those before the key, hold a text, and are up to date."""

    def panes():
        return terminal.text.split("\n")[3]

    before, seconds = panes(), 0
    while panes() == before:
        seconds = terminal.next_output()
    return max(seconds, terminal.wait_for(text))


def moves(terminal):
    times = []
    for rank in range(2, 10):
        terminal.until_quiet(0.1)
        terminal.send(DOWN)
        times.append(terminal.wait_for(f"▶{rank:2} "))
    return spread(times)


def paused_steps(terminal):
    """From window 5 down to 2, and back."""
    times, sizes = [], []
    for key, window in [*((LEFT, each) for each in (4, 3, 2)), *((RIGHT, each) for each in (3, 4, 5))]:
        until_idle(terminal, 2 * PAUSE)
        before = len(terminal.output)
        times.append(step(terminal, key, window)[1])
        terminal.until_quiet(0.2)
        sizes.append(len(terminal.output) - before)
    return {"Step after a pause": spread(times), "Bytes for a step, at most": f"{max(sizes):,}"}


def svd_tab(source, env, *flags):
    """The seconds to its first paint, at once after the neighbours and after a pause, and to a step straight after."""
    with tempfile.TemporaryDirectory() as state, open_workbench(source, env, state, *flags) as terminal:
        rows = {"First neighbours": terminal.wait_for(title(terminal, "beer"))}
        terminal.send(F6)
        rows["First paint of SVD, at once"] = changed(terminal, "overlap")
        terminal.send(RIGHT)
        first = terminal.wait_for("◀ 6 ▶", "window 5" if terminal.is_current else "±w5", timeout=60)
        exact = terminal.wait_for("◀ 6 ▶", "overlap", without=INEXACT, timeout=60)
        rows |= {"A step there: first answer": first, "Its exact answer": max(first, exact)}
    with tempfile.TemporaryDirectory() as state, open_workbench(source, env, state, *flags) as terminal:
        terminal.wait_for(title(terminal, "beer"))
        began = time.monotonic()
        until_idle(terminal)
        rows["From the neighbours until idle"] = time.monotonic() - began
        terminal.send(F6)
        rows["First paint of SVD, once idle"] = changed(terminal, "overlap")
    return rows


def measure(source, env):
    """An index gets fewer tests than a text, since it is ten times as large."""
    is_text = source.suffix != ".wk"
    with tempfile.TemporaryDirectory() as state, open_workbench(source, env, state) as terminal:
        rows = {"First neighbours": f"{terminal.wait_for(title(terminal, 'beer')):.2f} s"}
        until_idle(terminal, 20 if is_text else 10)
        rows["A whole new word"] = queries(terminal)
        rows["Cursor move"] = moves(terminal)
        if is_text:
            rows["A whole new pattern"] = queries(terminal, PATTERNS)
            queries(terminal, QUERIES[-1:])
            rows |= paused_steps(terminal)
        else:
            for window in (4, 3, 2, 1):
                step(terminal, LEFT, window)
            rows |= sweep(terminal)
            terminal.send(LEFT * 5)
            terminal.wait_for("◀ 5 ▶", "±w")
        queries(terminal, ["beer"])  # a new word ends the comparison with the last window
        rows |= tabs(terminal)
        rows["Peak memory"] = megabytes(terminal, "VmHWM")
    if is_text:  # anew, since a text's windows stay in the cache
        with tempfile.TemporaryDirectory() as state, open_workbench(source, env, state, "--window", "1") as terminal:
            terminal.wait_for(title(terminal, "beer"))
            until_idle(terminal)
            rows |= sweep(terminal)
    return rows
