"""Vectors and matrices in the formats that other tools read. The file's extension picks the format."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Concatenate, Generic, Literal, ParamSpec, get_args

import numpy as np

from wordkin.corpus.base.errors import InputError, SettingError
from wordkin.corpus.base.escaping import inert, spreadsheet_lines
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.atomic import check_target, writing_all
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import dense_row
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.matrices import Labelled, matrix, sheet
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench

Export = Literal["vectors", "bow", "tfidf", "cooccurrence", "ppmi", "reconstruction", "similarity"]
EXPORTS: tuple[Export, ...] = get_args(Export)
CSV_CELLS, CSV_COLUMNS = 10_000_000, 16_383  # spreadsheets stop at 16,384 columns

P = ParamSpec("P")
Files = list[IO[bytes]]


@dataclass(frozen=True)
class Writer(Generic[P]):
    write: Callable[Concatenate[Files, P], None]
    companions: tuple[str, ...] = ()  # the endings of the files beside the main one, where {} is its extension


def export(
    bench: Workbench, what: Export, path: str | os.PathLike[str], force: bool = False, top: int | None = None
) -> list[Path]:
    """Write vectors (.txt, .vec, .bin, .tsv) or a matrix (.mtx, .npz, .csv), and return the files written.

    `top` keeps only the vectors of the most frequent words.
    """
    paths = export_paths(what, Path(path), force, bench.whole.paths)
    suffix = paths[0].suffix.lower()
    if what == "vectors":
        vectors = reduction.vectors(bench)
        rows = np.flatnonzero(vectors.any(axis=1))[:top].tolist()
        if not rows:
            raise InputError(" ".join([tr("There are no vectors to export."), why_no_pairs(bench)]))
        names = vocabulary(bench).first(len(vectors))
        words = [inert(names[row]) for row in rows]
        with writing_all(paths, force, bench.whole.paths) as files:
            _VECTORS[suffix].write(files, words, [vectors[row] for row in rows])
    else:
        height, width = sheet(bench, what).values.shape
        if suffix == ".csv" and (height * width > CSV_CELLS or width > CSV_COLUMNS):
            raise InputError(
                tr(
                    "CSV is for small matrices, up to {cells:,} cells and {columns:,} columns, and this one "
                    "is {height:,} × {width:,}. Export it as .mtx or .npz",
                    cells=CSV_CELLS,
                    columns=CSV_COLUMNS,
                    height=height,
                    width=width,
                )
            )
        with writing_all(paths, force, bench.whole.paths) as files:
            _MATRICES[suffix].write(files, matrix(bench, what))
    return paths


def export_paths(what: Export, path: Path, force: bool, sources: Sequence[Path] = ()) -> list[Path]:
    """The files that an export writes, checked before any work is done."""
    if what not in EXPORTS:
        raise SettingError(tr('Export one of {choices}, not "{what}"', choices=", ".join(EXPORTS), what=what))
    writers = _VECTORS if what == "vectors" else _MATRICES
    if path.suffix.lower() not in writers:
        raise SettingError(
            tr(
                "The extension picks the format of {what}: end {path} in one of {extensions}",
                what=what,
                path=path,
                extensions=", ".join(writers),
            )
        )
    companions = writers[path.suffix.lower()].companions
    paths = [path, *(path.with_suffix(ending.format(path.suffix)) for ending in companions)]
    for each in paths:
        check_target(each, force, sources)
    return paths


def _lines(file: IO[bytes], lines: Iterable[str]) -> None:
    file.writelines(f"{line}\n".encode() for line in lines)


def _keys(words: list[str]) -> list[str]:
    """word2vec's formats end a key at the first space."""
    return [word if word.isalnum() else re.sub(r"\s", "_", word) for word in words]


def _numbers(vectors: list[Array], separator: str) -> Iterable[str]:
    pattern = separator.join(["%.9g"] * len(vectors[0]))
    return (pattern % tuple(vector.tolist()) for vector in vectors)


def _word2vec_text(files: Files, words: list[str], vectors: list[Array]) -> None:
    rows = map(" ".join, zip(_keys(words), _numbers(vectors, " "), strict=True))
    _lines(files[0], chain([f"{len(words)} {len(vectors[0])}"], rows))


def _word2vec_binary(files: Files, words: list[str], vectors: list[Array]) -> None:
    _lines(files[0], [f"{len(words)} {len(vectors[0])}"])
    rows = (vector.astype("<f4").tobytes() for vector in vectors)
    files[0].writelines(b"%b %b\n" % (word.encode(), row) for word, row in zip(_keys(words), rows, strict=True))


def _projector(files: Files, words: list[str], vectors: list[Array]) -> None:
    """Metadata of one column must have no header."""
    _lines(files[0], _numbers(vectors, "\t"))
    _lines(files[1], words)


def _labels(files: Files, labelled: Labelled) -> None:
    _lines(files[1], map(inert, labelled.rows))
    _lines(files[2], map(inert, labelled.columns))


def _matrix_market(files: Files, labelled: Labelled) -> None:
    """gensim reads only `real general`, and SciPy would choose `symmetric` where it can."""
    from scipy.io import mmwrite

    mmwrite(files[0], labelled.values.astype(float), field="real", symmetry="general")
    _labels(files, labelled)


def _npz(files: Files, labelled: Labelled) -> None:
    from scipy.sparse import save_npz

    save_npz(files[0], labelled.values, compressed=False)
    _labels(files, labelled)


def _csv(files: Files, labelled: Labelled) -> None:
    def row(i: int) -> list[object]:
        return [labelled.rows[i], *(int(v) if v.is_integer() else v for v in dense_row(labelled.values, i).tolist())]

    rows: Iterable[Sequence[object]] = chain([["", *labelled.columns]], map(row, range(len(labelled.rows))))
    files[0].writelines(text.encode() for text in chain("\ufeff", spreadsheet_lines(rows)))


_LABELS = ("{}.rows.txt", "{}.columns.txt")  # with the extension, or m.mtx and m.npz would share them
_VECTORS: dict[str, Writer[[list[str], list[Array]]]] = {
    ".txt": Writer(_word2vec_text),
    ".vec": Writer(_word2vec_text),
    ".bin": Writer(_word2vec_binary),
    ".tsv": Writer(_projector, companions=(".metadata.tsv",)),
}
_MATRICES: dict[str, Writer[[Labelled]]] = {
    ".mtx": Writer(_matrix_market, companions=_LABELS),
    ".npz": Writer(_npz, companions=_LABELS),
    ".csv": Writer(_csv),
}
