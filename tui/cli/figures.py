"""--figure: the list of a command, or the main pane of the workbench without opening it."""

from argparse import Namespace
from dataclasses import replace

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.figures import saving
from wordkin.engine.figures.charts import Chart
from wordkin.tui.cli.commands.declaration import Command
from wordkin.tui.cli.commands.running import warn
from wordkin.tui.cli.console import say
from wordkin.tui.common.figures import list_chart
from wordkin.tui.common.formats import Result


def draw_result(name: str, result: Result, args: Namespace) -> Result:
    """Returns the result, with rows that can still be printed."""
    command: Command = args.command
    result = replace(result, rows=list(result.rows))
    names = [each.names[0] for each in command.arguments]
    given = {each: getattr(args, each.lstrip("-").replace("-", "_"), None) for each in names}
    flags = {flag: str(value) for flag, value in given.items() if flag.startswith("-") and value}
    words = [str(value) for each, value in given.items() if not each.startswith("-") and value]
    _save(list_chart(result, args.bench, [name, *words], flags), args.bench, args)
    return result


def draw_view(args: Namespace) -> None:
    from wordkin.tui.panels.charts import chart_maker
    from wordkin.tui.state.opened import open_state
    from wordkin.tui.state.view import compute
    from wordkin.tui.tabs import parse_choices
    from wordkin.tui.widgets.pane import Note

    request = open_state(args.opening, args.tab, args.query, parse_choices(args.view)).request
    bench = request.bench
    if not bench.whole.report.from_index:
        warn(bench.whole)
    view = compute(request, offering=False)
    if view.refusal:
        raise view.refusal
    make = chart_maker(view.main, bench)
    if make is None:
        said = view.main.paragraphs[-1] if isinstance(view.main, Note) else ""
        why = said if isinstance(said, str) else "".join(each.text for each in said)
        raise InputError(why or tr("This view has no plot, list or matrix to draw. Choose another --tab or --view"))
    _save(make(), bench, args)


def _save(chart: Chart, bench: Workbench | None, args: Namespace) -> None:
    warning = saving.save(chart, args.figure, args.force, bench.whole.paths if bench else ())
    say(warning or tr("the figure is in {path}", path=args.figure))
