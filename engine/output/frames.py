"""Any result as a data frame."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, get_type_hints

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.options import check_choice
from wordkin.engine.catalogue import tabulated
from wordkin.engine.pipeline.matrices import Labelled


def frame(result: object, library: Literal["polars", "pandas"] = "pandas") -> Any:
    """What an analysis returned, with the columns of its command. A `matrix` has a row for each non-zero cell."""
    check_choice("library", library, ("polars", "pandas"))
    columns, types = _cells(result) if isinstance(result, Labelled) else _columns(result)
    if find_spec(library) is None:
        raise InputError(tr("{library} is not installed. Install it with: pip install {library}", library=library))
    tables = import_module(library)
    if library == "polars":
        return tables.DataFrame([tables.Series(name, _plain(each), types.get(name)) for name, each in columns.items()])
    return tables.DataFrame({name: tables.Series(each, dtype=types.get(name)) for name, each in columns.items()})


def _columns(result: object) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """The values of each column and, if there are none to show it, its type."""
    kind, lazy = tabulated(result)
    rows = list(lazy)
    columns = {name: [row[i] for row in rows] for i, name in enumerate(kind.columns)}
    hints = get_type_hints(kind.returns) if isinstance(kind.returns, type) and not rows else {}
    return columns, {name: hint for name, hint in hints.items() if hint in (int, float, str, bool)}


def _cells(matrix: Labelled) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    cells = matrix.values.tocoo()
    rows, columns = [matrix.rows[i] for i in cells.row], [matrix.columns[i] for i in cells.col]
    return {"row": rows, "column": columns, "value": cells.data.tolist()}, {"row": str, "column": str}


def _plain(values: Sequence[Any]) -> Sequence[Any]:
    """A column of polars has one type. Words with their shares become a list of pairs."""
    if any(isinstance(value, dict) for value in values):
        return [[{"word": word, "value": share} for word, share in value.items()] for value in values]
    if any(isinstance(value, str) for value in values):
        return [None if value is None else str(value) for value in values]
    return values
