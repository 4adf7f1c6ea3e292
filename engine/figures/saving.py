"""A chart as an SVG, PDF or PNG file."""

import logging
import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from wordkin.corpus.base.errors import InputError, SettingError, some
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.process import quiet
from wordkin.corpus.files.atomic import check_target, writing
from wordkin.engine.catalogue import tabulated
from wordkin.engine.figures.charts import Chart, for_print, of_analysis, of_matrix, of_rows
from wordkin.engine.pipeline.matrices import Labelled
from wordkin.engine.tables.analysis import Analysis

# Without a date, the same figure is the same file.
FORMATS: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": {}}
_STYLE = {
    "text.parse_math": False,  # users' $ is a dollar sign
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "wordkin",
    "font.size": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


def check_figure(path: Path, force: bool, sources: Sequence[Path] = ()) -> None:
    """Refuse, before any work is done, a figure that cannot be written."""
    if path.suffix.lower() not in FORMATS:
        raise SettingError(tr("{path}: the name of a figure ends in .svg, .pdf or .png", path=path))
    if find_spec("matplotlib") is None:
        raise InputError(tr("Figures need the figures extra. Install it with: pip install matplotlib"))
    check_target(path, force, sources)


def save(chart: Chart, path: Path, force: bool, sources: Sequence[Path] = ()) -> str:
    """Write the figure, and return a warning if it is not intact."""
    check_figure(path, force, sources)
    # Its remarks would land on the workbench's screen.
    with _ONE_AT_A_TIME, quiet("matplotlib", logging.ERROR):
        return _save(chart, path, force, sources)


def _save(chart: Chart, path: Path, force: bool, sources: Sequence[Path]) -> str:
    from matplotlib import style

    from wordkin.engine.figures.drawing import draw
    from wordkin.engine.figures.fonts import fonts_for

    suffix = path.suffix.lower()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        fonts = fonts_for(repr(chart))
        # A reader of the SVG may lack these fonts, and should then fall back on a like one.
        chosen = {"font.family": [*fonts.families, "sans-serif"], "pdf.fonttype": 42 if fonts.truetype else 3}
        with style.context(["default", _STYLE, chosen]), writing(path, force, sources) as file:
            drawn = draw(for_print(chart))
            drawn.savefig(file, format=suffix[1:], dpi=300, bbox_inches="tight", metadata=FORMATS[suffix])
    if not fonts.missing:
        return ""
    return tr(
        "No installed font has {characters}, so {path} may show boxes for them. Install one that does, "
        "such as Noto Sans CJK for Chinese, and draw it again.",
        characters=some(fonts.missing, 4),
        path=path,
    )


def figure(result: object, path: str | Path, title: str = "", force: bool = False) -> Path:
    """Draw what an analysis returned, or a `matrix`, as .svg, .pdf or .png."""
    chart: Chart
    if isinstance(result, Labelled):
        chart = of_matrix(result.values, (result.rows, result.columns))
    elif isinstance(result, Analysis):
        chart = of_analysis(result)
    else:
        kind, rows = tabulated(result)
        chart = of_rows(kind.columns, rows, kind.plot, kind.spare)
    sources = result.bench.whole.paths if isinstance(result, Analysis) else ()
    warning = save(replace(chart, title=title or chart.title), Path(path), force, sources)
    if warning:
        warnings.warn(warning, stacklevel=2)
    return Path(path)
