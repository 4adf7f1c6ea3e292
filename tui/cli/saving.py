"""Writing a command's figure."""

from argparse import Namespace

from wordkin.corpus.base.messages import tr
from wordkin.engine.figures import saving
from wordkin.engine.figures.charts import Chart
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.tui.cli.console import say


def save_chart(chart: Chart, bench: Workbench, args: Namespace) -> None:
    warning = saving.save(chart, args.figure, args.force, bench.whole.paths)
    say(warning or tr("the figure is in {path}", path=args.figure))
