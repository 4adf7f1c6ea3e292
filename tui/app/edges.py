"""The controls that say where they stand: the views on a pane's edge, and the dials."""

from collections.abc import Sequence

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.tui.views.request import Dial, Request
from wordkin.tui.widgets.buttons import Choose, Press, button
from wordkin.tui.widgets.style import BOLD, DIM, TITLE, Line, span, width_of

View = tuple[str, Choose]  # its label, and what a click on it chooses


def name_views(key: str, views: Sequence[View], chosen: int, active: bool, hidden: int = 0) -> Line:
    """The chosen view in brackets, among the others. The `hidden` ones that it would reach last are only counted."""
    style = TITLE if active else BOLD
    if len(views) == 1:
        return [span(views[0][0], style)]
    line = button([span(key, TITLE)], Press(key))
    for index, (label, choice) in enumerate(views):
        if index == chosen:
            line += [span(" "), span(f"[{label}]", style)]
        elif (index - chosen) % len(views) < len(views) - hidden:
            line += [span(" "), *button([span(label)], choice)]
    if hidden:
        line += [span(" "), *button([span(f"+{hidden}", DIM)], Press(key))]
    return line


def fitting_views(key: str, views: Sequence[View], chosen: int, active: bool, width: int) -> Line:
    lines = [name_views(key, views, chosen, active, hidden) for hidden in range(len(views))]
    return next((line for line in lines if width_of(line) <= width), lines[-1])


def show_dials(dials: Sequence[Dial], request: Request, width: int) -> Line:
    """Each with its value, and with its label too where there is room. Two that turn one number are shown as one."""
    for labelled in (True, False):
        line: Line = []
        for dial in dials:
            opposite = next((each for each in dials if each.name == dial.name and each.step < dial.step), None)
            if dial.step < 0:
                continue
            key = dial.key.upper()
            value = span(brief(dial.shown(request), 16), BOLD)
            label = [span(f"{tr(dial.label)} ", DIM)] if opposite or (labelled and not dial.names) else []
            line.append(span("  "))
            if opposite:
                back = opposite.key.upper()
                line += [*label, *button([span(f"{back} ◀ ", TITLE)], Press(back)), value]
                line += button([span(f" ▶ {key}", TITLE)], Press(key))
            else:
                line += button([span(f"{key} ", TITLE), *label, value], Press(key))
        if width_of(line) <= width:
            break
    return line
