"""A pad for one's own sentences, one to a line, which shows the words of each as it is typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.tui.widgets.dialogs.asking import Dialog
from wordkin.tui.widgets.editor import LONGEST, Editor
from wordkin.tui.widgets.pane import follow
from wordkin.tui.widgets.style import ACCENT, CHOSEN, DIM, PLAIN, Line, fit, span, spread, width_of

MOST_LINES = 200
MOST_CHARACTERS = 5 * LONGEST
_SHOWN = 6  # lines


@dataclass(frozen=True)
class Use:
    """Something that the sentences can be used for."""

    label: str
    cut: Callable[[Sequence[str]], list[list[str]]]  # the words that each line would have
    run: Callable[[list[str]], None]


class Pad(Dialog):
    takes_lines = True

    def __init__(self, lines: list[str], uses: Sequence[Use], stay: Callable[[Dialog], None]) -> None:
        """`lines` is edited in place, so that it outlives the dialog. `stay` keeps the dialog open after enter."""
        lines[:] = lines or [""]
        super().__init__(tr("your own sentences"), lines[-1], selected=False)
        self.lines = lines
        self.uses = uses
        self.stay = stay
        self.use = 0
        self.row = len(lines) - 1
        self.top = 0
        self._shown = 0
        self._words: tuple[object, list[list[str]]] = (None, [])

    def keys(self) -> list[tuple[str, str]]:
        enter = self.uses[self.use].label if self._finishes else tr("new line")
        switch = [("tab", self.uses[self.use - 1].label)] if len(self.uses) > 1 else []
        return [("enter", enter), *switch, ("esc", tr("close"))]

    @property
    def _finishes(self) -> bool:
        return self.row == len(self.lines) - 1 and not self.editor.text.strip()

    def press(self, key: str, text: str) -> None:
        self.error = ""
        if "\n" in text and not self.editor.text[self.editor.caret :]:
            self._insert(text + "\n")  # so that one enter finishes after a paste
        elif text:
            self._insert(text)
        else:
            self.key(key)
        self.lines[self.row] = self.editor.text

    def _insert(self, text: str) -> None:
        editor = self.editor
        after = editor.text[editor.caret :]
        new = (editor.text[: editor.caret] + text + after).split("\n")
        new[:-1] = [line for line in new[:-1] if line.strip()]
        lines = [*self.lines[: self.row], *new, *self.lines[self.row + 1 :]]
        too_many = sum(1 for line in lines if line) > MOST_LINES
        if too_many or sum(map(len, lines)) > MOST_CHARACTERS or max(map(len, new)) > LONGEST:
            self.error = tr(
                "The pad holds {lines:,} lines of up to {each:,} characters, and {all:,} in all. Open more as a file.",
                lines=MOST_LINES,
                each=LONGEST,
                all=MOST_CHARACTERS,
            )
            return
        self.lines[:] = lines
        self._go(self.row + len(new) - 1, len(new[-1]) - len(after))

    def key(self, key: str) -> None:
        editor = self.editor
        steps = {"up": -1, "down": 1, "pageup": -_SHOWN, "pagedown": _SHOWN}
        if key in steps:
            self._go(self.row + steps[key], LONGEST)
        elif key == "tab":
            self.use = (self.use + 1) % len(self.uses)
        elif key == "backspace" and editor.caret == 0 and self.row > 0:
            self._join(self.row - 1)
        elif key == "delete" and editor.caret == len(editor.text) and self.row < len(self.lines) - 1:
            self._join(self.row)
        else:
            editor.key(key)

    def _join(self, row: int) -> None:
        caret = len(self.lines[row])
        self.lines[row] += self.lines.pop(row + 1)
        self._go(row, caret)

    def _go(self, row: int, caret: int) -> None:
        self.row = max(0, min(len(self.lines) - 1, row))
        self.editor = Editor(self.lines[self.row], selected=False)
        self.editor.caret = min(caret, len(self.editor.text))

    def click(self, y: int) -> bool:
        use = y - 2 * self._shown - 1
        if 0 <= use < len(self.uses):
            self.use = use
            if self.lines[-1].strip():
                self.lines.append("")
            self._go(len(self.lines), 0)
            return True
        if 0 <= y < 2 * self._shown:
            self._go(self.top + y // 2, LONGEST)
        return False

    def accept(self) -> None:
        if not self._finishes:
            if self.editor.text.strip():
                self._insert("\n")
            else:
                self._go(self.row + 1, LONGEST)
            self.stay(self)
            return
        sentences = [line.strip() for line, words in zip(self.lines, self.words, strict=True) if words]
        if not sentences:
            raise InputError(tr("Type or paste a sentence first."))
        self.uses[self.use].run(sentences)

    @property
    def words(self) -> list[list[str]]:
        asked = (self.use, tuple(self.lines))
        if self._words[0] != asked:
            self._words = asked, self.uses[self.use].cut(self.lines) if any(self.lines) else [[]] * len(self.lines)
        return self._words[1]

    def draw(self, width: int, room: int) -> list[Line]:
        notes = self._notes(tr("One sentence to a line. Enter on an empty line finishes."), width)
        self._shown = max(1, min(_SHOWN, (room - len(self.uses) - len(notes) - 1) // 2))
        self.top = follow(self.top, self.row, self._shown, len(self.lines))
        drawn: list[Line] = []
        for row in range(self.top, min(len(self.lines), self.top + self._shown)):
            text = self.editor.draw(width - 6, True) if row == self.row else fit([span(self.lines[row])], width - 6)
            drawn += [[span(f"{row + 1:4} ", DIM), *text], [span(" " * 5), *self._preview(row, width - 6)]]
        drawn += [[]] * (2 * self._shown + 1 - len(drawn))
        for number, use in enumerate(self.uses):
            chosen = number == self.use
            label = [span(" ▶ " if chosen else "   ", ACCENT), span(use.label, CHOSEN if chosen else PLAIN)]
            drawn.append(spread(label, [span(self._sizes() if chosen else "", DIM), span(" ")], width))
        return [*drawn, *notes][:room]

    def _preview(self, row: int, width: int) -> Line:
        if self.lines[row].strip() and not self.words[row]:
            return [span(tr("This line has no words, so it is left out."), DIM)]
        line = [part for word in self.words[row][:width] for part in (span(" · ", DIM), span(word, ACCENT))][1:]
        return fit(line, min(width, width_of(line)))

    def _sizes(self) -> str:
        documents = sum(1 for words in self.words if words)
        tokens = [word for words in self.words for word in words]
        sizes = (
            ngettext("{count:,} document", "{count:,} documents", documents),
            ngettext("{count:,} token", "{count:,} tokens", len(tokens)),
            ngettext("{count:,} word", "{count:,} words", len(set(tokens))),
        )
        return " · ".join(sizes)
