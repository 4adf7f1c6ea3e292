"""--figure: the list of a command, or the main pane of the workbench without opening it."""

from argparse import Namespace

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.tui.cli.commands.running import warn
from wordkin.tui.cli.saving import save_chart


def draw_view(args: Namespace) -> None:
    from wordkin.tui.state.choices import parse_choices
    from wordkin.tui.state.opened import open_state
    from wordkin.tui.state.view import compute
    from wordkin.tui.views.figures import chart_maker

    request = open_state(args.opening, args.tab, args.query, parse_choices(args.view)).request
    bench = request.bench
    if not bench.whole.report.from_index:
        warn(bench.whole)
    view = compute(request, offering=False)
    if view.refusal:
        raise view.refusal
    make = chart_maker(view.pane)
    if make is None:
        raise InputError(tr("This view has no plot, list or matrix to draw. Choose another --tab or --view"))
    save_chart(make(), bench, args)
