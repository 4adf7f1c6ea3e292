"""Each kind of chart on matplotlib's axes. They are laid out in inches, and the page is cut to fit."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap, Normalize, PowerNorm
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.escaping import inert
from wordkin.corpus.base.messages import ngettext
from wordkin.corpus.model.grouping import on_a_scale
from wordkin.engine.figures import labels
from wordkin.engine.figures.charts import Bars, Chart, Curves, Grid, Points, Table

_INK = "#2f5d8a"
_MARK = "#b5432a"
_PALE = "#e3b778"  # apart from the ink in black and white too
_GREY = "#666666"
_WIDTH = 5.2  # inches, which with the labels is a page's line
_LINE = 0.18  # inches for a row of text
_TIGHT = 0.13  # and the least that keeps rows apart
_MOST_LYING = 68  # bars of a trend that can each have a row on one page
_BLUES = LinearSegmentedColormap.from_list("", ["white", _INK])
_SIGNED = LinearSegmentedColormap.from_list("", [_MARK, "white", _INK])
_TICKS = FuncFormatter(lambda value, _: f"{value:z,.10g}".replace("-", "−"))


def draw(chart: Chart) -> Figure:
    figure = Figure(dpi=72)  # so that a pixel is a printer's point
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0, 0, 1, 1))
    _draw(chart, figure, axes)
    box = axes.get_tightbbox() or axes.bbox
    left, top = max(box.x0, -72) / figure.bbox.width, box.y1 + 6
    for text, size, colour in ((chart.note, 8, _GREY), (chart.title, 10.5, "black")):
        if text:
            lines = textwrap.fill(inert(text), int(800 / size), max_lines=3, placeholder="…")
            drawn = figure.text(left, top / figure.bbox.height, lines, size=size, color=colour, va="bottom")
            top += drawn.get_window_extent().height + 4
    return figure


def _label(text: str, limit: int = 40) -> str:
    """A long name loses its middle, since names of files often differ only at the end."""
    text = inert(text)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"


def _width(texts: Sequence[str]) -> float:
    """Of the widest, in inches."""
    font = FontProperties()
    return max(text_to_path.get_text_width_height_descent(text or " ", font, False)[0] for text in texts) / 72


def _numbers(values: Sequence[float], digits: int = 3) -> list[str]:
    """All with the same decimals: enough for the largest to have `digits` digits."""
    known = [value for value in values if math.isfinite(value)]
    peak = max(map(abs, known), default=0)
    whole = all(value == round(value) for value in known)
    decimals = 0 if whole else max(0, digits - 1 - math.floor(math.log10(peak)))
    return [f"{value:z,.{decimals}f}".replace("-", "−") if math.isfinite(value) else "" for value in values]


@singledispatch
def _draw(chart: Chart, figure: Figure, axes: Axes) -> None:
    raise NotImplementedError


@_draw.register
def _bars(chart: Bars, figure: Figure, axes: Axes) -> None:
    names = [_label(name) for name in chart.labels]
    numbers = _numbers(chart.values)
    places = range(len(names))
    colours = [_MARK if value < 0 else _INK for value in chart.values]
    slot = _WIDTH / len(names)
    is_scale = bool(on_a_scale(chart.labels)) or all(name[:1].isdigit() and len(name) <= 11 for name in names)
    if chart.along and (is_scale or len(names) > _MOST_LYING):
        figure.set_size_inches(_WIDTH, 2.7)
        slots = on_a_scale(chart.labels) or list(places)
        slot = _WIDTH / (slots[-1] + 1)
        bars = axes.bar(slots, chart.values, 0.75, color=colours)
        _name_columns(axes, slots, [name.replace("..", "–") for name in names] if is_scale else names, is_scale)
        axes.set(xlim=(-0.7, slots[-1] + 0.7), xlabel=inert(chart.along), ylabel=chart.measure)
        measured: Any = axes.yaxis
        if _width(numbers) < slot:
            axes.bar_label(bars, numbers, padding=2, size=7.5, color=_GREY)
    else:
        row = min(_LINE, _TIGHT * _MOST_LYING / len(names))
        figure.set_size_inches(_WIDTH - 1, (2 * _TIGHT if chart.against else row) * (len(names) + 0.4))
        if chart.against:
            bars = axes.barh(np.array(places) - 0.2, chart.values, 0.4, color=_INK)
            others = axes.barh(np.array(places) + 0.2, chart.against, 0.4, color=_PALE)
            axes.bar_label(others, _numbers(chart.against), padding=3, size=7.5, color=_GREY)
            sides = [_label(side) for side in chart.sides]
            axes.legend([bars, others], sides, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
        else:
            bars = axes.barh(places, chart.values, 0.7, color=colours)
        axes.set_yticks(places, names)
        axes.tick_params(axis="y", length=0)
        axes.set(ylim=(len(names) - 0.3, -0.7), xlabel=chart.measure, ylabel=inert(chart.along))
        axes.margins(x=0.16)
        axes.bar_label(bars, numbers, padding=3, size=7.5, color=_GREY)
        measured = axes.xaxis
    if not any([*chart.values, *chart.against]):
        measured.set_view_interval(0, 1, ignore=True)
    whole = all(isinstance(value, int) for value in chart.values)
    measured.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole))
    measured.set_major_formatter(_TICKS)


@_draw.register
def _curves(chart: Curves, figure: Figure, axes: Axes) -> None:
    """Only a scale joins its points: nothing lies between two authors."""
    scale = on_a_scale(chart.labels)
    slots, names = scale or list(range(len(chart.labels))), [_label(name) for name in chart.labels]
    is_scale = bool(scale) or all(name[:1].isdigit() for name in names)
    figure.set_size_inches(_WIDTH, 3)
    lines = [
        axes.plot(slots[: len(values)], values, marker="os^vD+x"[i % 7], ms=3.5, lw=1.2 * is_scale, clip_on=False)[0]
        for i, values in enumerate(chart.series.values())
    ]
    _legend_beside(axes, lines, chart.series)
    _name_columns(axes, slots, [name.replace("..", "–") for name in names] if is_scale else names, is_scale)
    axes.set(xlim=(-0.7, slots[-1] + 0.7), ylim=(0, None), xlabel=inert(chart.along), ylabel=chart.measure)
    axes.yaxis.set_major_formatter(_TICKS)


def _legend_beside(axes: Axes, drawn: Sequence[Any], names: Iterable[str]) -> None:
    axes.legend(drawn, [_label(name, 44) for name in names], loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _name_columns(axes: Axes, places: list[int], names: list[str], is_scale: bool) -> None:
    """A few bars all get their names, aslant if need be. Among many, only every so many does."""
    slot = _WIDTH / (places[-1] + 1.4)
    step = math.ceil((_width(names) + 0.08 if is_scale else _LINE) / slot)
    if step > 1 and slot > 1.5 * _LINE:
        axes.set_xticks(places, names, rotation=35, ha="right", rotation_mode="anchor")
    else:
        named = [0]
        for i, place in enumerate(places):
            if place >= places[named[-1]] + step:
                named.append(i)
        axes.set_xticks([places[i] for i in named], [names[i] for i in named], rotation=0 if is_scale else 90)


@_draw.register
def _grid(chart: Grid, figure: Figure, axes: Axes) -> None:
    values = chart.values
    height, width = values.shape
    filled = np.argwhere(values).tolist()
    numbers = _numbers(values[values != 0].tolist(), 3) if filled else []
    cell = max(_LINE, _width(["0", *numbers]) * 7 / rcParams["font.size"] + 0.08)
    columns = [_label(name, 24) for name in chart.columns]
    level = max(cell, _width(columns) + 0.08)
    is_level = level * width <= _WIDTH + 1
    figure.set_size_inches(width * (level if is_level else cell), height * _LINE * 1.15)
    peak = float(np.abs(values).max()) or 1.0
    signed = values.min() < 0
    scale = Normalize(-peak, peak) if signed else PowerNorm(0.6, 0, peak)
    shades = np.abs(values / peak) if signed else np.asarray(scale(values))
    edges = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
    axes.pcolormesh(*edges, values, cmap=_SIGNED if signed else _BLUES, norm=scale, edgecolors="#e4e4e4", lw=0.3)
    for (row, column), number in zip(filled, numbers, strict=True):
        colour = "white" if shades[row, column] > 0.67 else "black"
        axes.text(column, row, number, size=7, ha="center", va="center", color=colour)
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    # Chinese is written downwards, not turned on its side.
    downwards = [not is_level and all(east_asian_width(each) == "W" for each in name) for name in columns]
    axes.set_xticks(
        range(width), ["\n".join(name) if down else name for name, down in zip(columns, downwards, strict=True)]
    )
    for label, down in zip(axes.get_xticklabels(), downwards, strict=True):
        label.set(rotation=0 if is_level or down else 90, linespacing=1)
    axes.set_yticks(range(height), [_label(name) for name in chart.rows])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@_draw.register
def _points(chart: Points, figure: Figure, axes: Axes) -> None:
    figure.set_size_inches(_WIDTH, 4)
    spots = np.array([(x, y) for _, x, y in chart.points], float)
    colours = [_MARK if i < chart.marked else _INK for i in range(len(spots))]
    if chart.curve:
        axes.loglog(*np.array(chart.curve).T, color=_INK, lw=1)
    else:
        axes.set_aspect("equal", adjustable="datalim")  # so that distances and angles are true
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(_TICKS)
        axis.set_minor_formatter(NullFormatter())
    others, groups = spots[chart.marked :], list(dict.fromkeys(chart.groups))
    kinds = []
    for i, (group, shape) in enumerate(zip(groups, "os^v+x", strict=False)):
        own = others[[each == group for each in chart.groups]]
        kinds.append(axes.scatter(own[:, 0], own[:, 1], s=14, marker=shape, color=f"C{i}", zorder=3))
    if kinds:
        _legend_beside(axes, kinds, groups)
    else:
        axes.scatter(others[:, 0], others[:, 1], s=12, color=_INK, zorder=3)
    axes.scatter(spots[: chart.marked, 0], spots[: chart.marked, 1], s=22, color=_MARK, marker="D", zorder=4)
    if chart.arrows:
        for (x, y), colour in zip(spots, colours, strict=True):
            axes.plot([0, x], [0, y], color=colour, lw=0.9)
    axes.margins(0.1)
    axes.set(xlabel=_label(chart.axes[0], 70), ylabel=_label(chart.axes[1], 60))
    figure.draw_without_rendering()
    axes.set_autoscale_on(False)
    pixels = axes.transData.transform(spots[: chart.labelled])
    names = [_label(name) for name, _, _ in chart.points[: chart.labelled]]
    sizes = [(72 * _width([name]) + 3, 1.15 * rcParams["font.size"]) for name in names]
    centres = labels.place(pixels, sizes, (axes.bbox.width, axes.bbox.height))
    for i, centre in enumerate(centres):
        if centre is None:
            continue
        colour = _MARK if i < chart.marked else "black"
        to_data = axes.transData.inverted().transform
        x, y = to_data(centre)
        axes.text(x, y, names[i], ha="center", va="center", color=colour)
        half = np.array(sizes[i]) / 2
        edge = np.clip(pixels[i], centre - half, centre + half)
        if math.dist(edge, pixels[i]) > 1.5 * labels.NEAR:
            axes.plot(*np.array([spots[i], to_data(edge)]).T, color="#aaaaaa", lw=0.4, zorder=1)
    hidden = sum(centre is None for centre in centres)
    if hidden:
        message = ngettext("{count:,} label has no room.", "{count:,} labels have no room.", hidden)
        axes.set_title(message, loc="right", size=8, color=_GREY)


def _cell(value: object, keeps_end: bool) -> str:
    if isinstance(value, float):
        return f"{value:z.4f}"
    text = "" if value is None else inert(str(value))
    return brief(text[::-1], 44)[::-1] if keeps_end else brief(text, 44)


@_draw.register
def _table(chart: Table, figure: Figure, axes: Axes) -> None:
    edge = 0.0
    for name, values in zip(chart.columns, zip(*chart.rows, strict=True), strict=True):
        cells = [name, *(_cell(value, name == "left") for value in values)]
        if not any(cells[1:]):
            continue
        width = _width(cells)
        right = name == "left" or all(isinstance(value, int | float) for value in values)
        for row, cell in enumerate(cells):
            colour = _MARK if name == "word" and row else "black"
            axes.text(edge + width if right else edge, row + 0.7, cell, ha="right" if right else "left", color=colour)
        edge += width + 0.12
    height = len(chart.rows) + 1
    figure.set_size_inches(edge, _LINE * height)
    axes.hlines([0, 1, height], 0, edge - 0.12, color="black", lw=[0.8, 0.4, 0.8], clip_on=False)
    axes.set(xlim=(0, edge), ylim=(height, 0))
    axes.set_axis_off()
