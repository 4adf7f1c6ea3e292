"""What is kept from one run to the next: recent corpora, typed sentences, and edits that were never saved.

It all lies in one folder that only the user can read. The workbench goes on without a file that is damaged,
of another version, or impossible to write.
"""

import hashlib
import json
import os
import secrets
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.edits import Draft
from wordkin.corpus.files.atomic import explained, writing
from wordkin.corpus.model.corpus import Corpus
from wordkin.tui.state.bookmark import Bookmark
from wordkin.tui.state.opened import State

VERSION = 2  # version 1 differs only in the names of the views
RECENT = 20  # corpora
_FAULTS = (OSError, InputError, ValueError, TypeError, LookupError, AttributeError, RecursionError)

T = TypeVar("T")


def folder() -> Path:
    from platformdirs import user_state_path

    return Path(os.environ.get("WORDKIN_STATE") or user_state_path("wordkin", appauthor=False))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writing(path, force=True) as file:
        os.chmod(file.name, 0o600)  # noqa: PTH101
        file.write(content)


def _store(path: Path, **fields: Any) -> None:
    _write(path, json.dumps({"version": VERSION, **fields}).encode())


def _read(path: Path, parse: Callable[[Any], T]) -> T | None:
    with suppress(*_FAULTS):
        data = json.loads(path.read_bytes())
        if data["version"] in (1, VERSION):
            return parse(data)
    return None


def recent() -> list[Bookmark]:
    """The latest first."""

    def parse(data: Any) -> list[Bookmark]:
        return [Bookmark.from_data(each, data["version"]) for each in data["corpora"]]

    return _read(folder() / "recent.json", parse) or []


def remember(*states: State) -> None:
    """Put these corpora at the head of the recent ones, the last first.

    Each takes the place of the study that it was opened as. Other studies of the same sources stay.
    """
    with suppress(*_FAULTS):
        files = [state for state in reversed(states) if state.opening.sources and "-" not in state.opening.sources]
        if not files:
            return
        began = {Bookmark(state.opening, state.request.tab).absolute().study for state in files}
        others = (each for each in recent() if each.study not in began)
        latest: dict[str, Bookmark] = {}
        for each in [*(Bookmark.of(state).absolute() for state in files), *others]:
            latest.setdefault(each.study, each)
        _store(folder() / "recent.json", corpora=[each.to_data() for each in latest.values()][:RECENT])


def keep_sentences(lines: Sequence[str]) -> Path:
    """Typed sentences become an ordinary file, so that a command can name them.

    It is JSON Lines, since plain lines with commas in them might be read as a table.
    """
    content = "".join(json.dumps({"text": line}, ensure_ascii=False) + "\n" for line in lines).encode(errors="replace")
    try:
        names = (folder() / f"sentences-{number}.jsonl" for number in count(1))
        path = next(each for each in names if not each.exists() or each.read_bytes() == content)
        _write(path, content)
    except (OSError, InputError):
        with explained(folder()):
            path = Path(tempfile.mkdtemp(prefix="wordkin-")) / "sentences.jsonl"
            _write(path, content)
    return path


@dataclass(frozen=True)
class Edits:
    """What a run left unsaved."""

    path: Path
    bookmark: Bookmark
    texts: dict[int, str]  # by row
    muted: frozenset[int]
    fingerprint: str

    def applied_to(self, state: State) -> State | None:
        """None if the rows are no longer the documents that were edited."""
        draft = state.request.draft
        if _fingerprint(draft.original, {*self.texts, *self.muted}) != self.fingerprint:
            return None
        for row, text in sorted(self.texts.items()):
            draft = draft.write(min(row, len(draft)), text)
        draft = replace(draft, muted=self.muted)
        return replace(state, request=replace(state.request, draft=draft))

    def discard(self) -> None:
        _remove(self.path)


def _fingerprint(corpus: Corpus, rows: set[int]) -> str:
    touched = [corpus.text(row, 1000) if 0 <= row < len(corpus) else row for row in sorted(rows)]
    return hashlib.sha256(json.dumps([len(corpus), touched]).encode()).hexdigest()


def _lock(path: Path) -> Any:
    """The run that writes a file of edits holds this, and the system frees it however that run ends."""
    from filelock import FileLock

    return FileLock(path.with_suffix(".lock"), timeout=0, mode=0o600)


def abandoned() -> list[Edits]:
    """The unsaved edits of runs that have ended, the latest first."""

    def parse(path: Path) -> Edits | None:
        return _read(
            path,
            lambda data: Edits(
                path=path,
                bookmark=Bookmark.from_data(data["bookmark"], data["version"]),
                texts={int(row): str(text) for row, text in data["texts"].items()},
                muted=frozenset(map(int, data["muted"])),
                fingerprint=data["fingerprint"],
            ),
        )

    found = []
    with suppress(OSError):
        for path in sorted(folder().glob("edits-*.json"), key=os.path.getmtime, reverse=True):
            if not _in_use(path):
                found.append(parse(path))
    return [each for each in found if each]


def _in_use(path: Path) -> bool:
    try:
        with _lock(path):
            pass
        path.with_suffix(".lock").unlink(missing_ok=True)
    except OSError as error:
        return isinstance(error, TimeoutError)  # any other means a disk without locks
    return False


class Journal:
    """Keeps a file for each draft that is unsaved, for as long as it is."""

    def __init__(self) -> None:
        self._files: dict[Draft, ExitStack] = {}  # closing one removes its file
        self._remembered: Corpus | None = None
        self._last: State | None = None
        self._writer = ThreadPoolExecutor(1)  # so that no key waits for the list of recent corpora
        self.has_edits = False  # the latest ones are on disk

    def note(self, states: Sequence[State]) -> bool:
        """Catch up with what is open, the user's own corpus first. False if new edits could not be kept."""
        own = states[0]
        if own.request.base.source is not self._remembered:
            left = [self._last] if self._last else []  # with the view in which it was left
            self._writer.submit(remember, *left, own)
            self._remembered = own.request.base.source
        self._last = own
        unsaved = {state.request.draft: state for state in states if state.unsaved}
        kept = [self._keep(state) for draft, state in unsaved.items() if draft not in self._files]
        for draft in self._files.keys() - unsaved.keys():
            self._files.pop(draft).close()
        if kept or not unsaved:
            self.has_edits = bool(kept) and all(kept)
        return all(kept)

    def close(self, keep_edits: bool) -> None:
        if self._last:
            self._writer.submit(remember, self._last).result()
        while self._files and not keep_edits:
            self._files.popitem()[1].close()

    def _keep(self, state: State) -> bool:
        draft = state.request.draft
        path = folder() / f"edits-{secrets.token_hex(6)}.json"
        stack = self._files[draft] = ExitStack()
        stack.callback(_remove, path, path.with_suffix(".lock"))
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(OSError):  # a disk without locks can still be written to
                stack.enter_context(_lock(path))
            texts = {row: document.text(0) for row, document in draft.changed}
            _store(
                path,
                bookmark=Bookmark.of(state).absolute().to_data(),
                texts=texts,
                muted=sorted(draft.muted),
                fingerprint=_fingerprint(draft.original, {*texts, *draft.muted}),
            )
        except (OSError, InputError):
            return False
        return True


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
