"""The controls that say where they stand: the views on a pane's edge, and the dials."""

from collections.abc import Sequence

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.tui.views.declaring import Dial, Tab, View
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.buttons import Choose, Press, button
from wordkin.tui.widgets.style import BOLD, DIM, TITLE, Line, span, width_of


def name_views(tab: Tab, chosen: View) -> Line:
    """The chosen view in brackets, among the others, and between the keys that step through them."""
    line = button([span("^l", TITLE), span(" ‹", DIM)], Press("^l"))
    for view in tab.views:
        label = span(f"[{tr(view.label)}]", TITLE) if view is chosen else span(f" {tr(view.label)} ")
        line += button([label], Choose(f"{tab.name}.main", view.name))
    return line + button([span("› ", DIM), span("^n", TITLE)], Press("^n"))


def show_dials(dials: Sequence[Dial], request: Request, width: int) -> Line:
    """Each with its value, and with its label too where there is room. Two that turn one number are shown as one."""
    for labelled in (True, False):
        line: Line = []
        for dial in dials:
            opposite = next((each for each in dials if each.name == dial.name and each.step < dial.step), None)
            if dial.step < 0 or not dial.key:
                continue
            key = dial.key.upper()
            value = span(brief(dial.shown(request), 24), BOLD)
            label = (
                [span(f"{tr(dial.label)} ", DIM)]
                if opposite or (labelled and not dial.says and dial.value(request) not in dial.names)
                else []
            )
            line.append(span("  "))
            if opposite:
                line += [*label, *button([span("◀ ", TITLE)], Press(opposite.key)), value]
                line += button([span(f" ▶ {key}", TITLE)], Press(key))
            else:
                line += button([span(f"{key} ", TITLE), *label, value], Press(key))
        if width_of(line) <= width:
            break
    return line
