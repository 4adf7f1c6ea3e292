"""Vectors and matrices in the formats that other tools read. The file's extension picks the format."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Literal, get_args

import numpy as np

from wordkin.corpus.base.errors import InputError, SettingError
from wordkin.corpus.base.escaping import inert, spreadsheet_lines
from wordkin.corpus.files.atomic import check_target, writing_all
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import dense_row
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.matrices import Labelled, matrix, sheet
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench

Export = Literal["vectors", "bow", "tfidf", "cooccurrence", "ppmi"]
EXPORTS: tuple[Export, ...] = get_args(Export)
CSV_CELLS, CSV_COLUMNS = 10_000_000, 16_383  # spreadsheets stop at 16,384 columns

Files = list[IO[bytes]]


def export(
    bench: Workbench, what: Export, path: str | os.PathLike[str], force: bool = False, top: int | None = None
) -> list[Path]:
    """Write vectors (.txt, .vec, .bin, .tsv) or a matrix (.mtx, .npz, .csv), and return the files written.

    `top` keeps only the vectors of the most frequent words.
    """
    paths = export_paths(what, Path(path), force, bench.whole.paths)
    suffix = paths[0].suffix.lower()
    if what == "vectors":
        vectors = stages.vectors(bench)
        rows = np.flatnonzero(vectors.any(axis=1))[:top]
        if not len(rows):
            raise InputError(f"There are no vectors to export. {why_no_pairs(bench)}")
        words = [inert(vocabulary(bench).words[row]) for row in rows]
        with writing_all(paths, force) as files:
            _VECTORS[suffix][0](files, words, vectors[rows])
    else:
        height, width = sheet(bench, what).values.shape
        if suffix == ".csv" and (height * width > CSV_CELLS or width > CSV_COLUMNS):
            raise InputError(
                f"CSV is for small matrices, up to {CSV_CELLS:,} cells and {CSV_COLUMNS:,} columns, and this one "
                f"is {height:,} × {width:,}. Export it as .mtx or .npz"
            )
        with writing_all(paths, force) as files:
            _MATRICES[suffix][0](files, matrix(bench, what))
    return paths


def export_paths(what: Export, path: Path, force: bool, sources: Sequence[Path] = ()) -> list[Path]:
    """The files that an export writes, checked before any work is done."""
    if what not in EXPORTS:
        raise SettingError(f'Export one of {", ".join(EXPORTS)}, not "{what}"')
    labels = {suffix: each[1] for suffix, each in (_VECTORS if what == "vectors" else _MATRICES).items()}
    if path.suffix.lower() not in labels:
        raise SettingError(f"The extension picks the format of {what}: end {path} in one of {', '.join(labels)}")
    paths = [path, *(path.with_suffix(ending.format(path.suffix)) for ending in labels[path.suffix.lower()])]
    for each in paths:
        check_target(each, force, sources)
    return paths


def _lines(file: IO[bytes], lines: Iterable[str]) -> None:
    file.writelines(f"{line}\n".encode() for line in lines)


def _keys(words: list[str]) -> list[str]:
    """word2vec's formats end a key at the first space."""
    return [re.sub(r"\s", "_", word) for word in words]


def _numbers(vectors: Array, separator: str) -> Iterable[str]:
    pattern = separator.join(["%.9g"] * vectors.shape[1])
    return (pattern % tuple(vector.tolist()) for vector in vectors)


def _word2vec_text(files: Files, words: list[str], vectors: Array) -> None:
    rows = map(" ".join, zip(_keys(words), _numbers(vectors, " "), strict=True))
    _lines(files[0], chain([f"{len(words)} {vectors.shape[1]}"], rows))


def _word2vec_binary(files: Files, words: list[str], vectors: Array) -> None:
    _lines(files[0], [f"{len(words)} {vectors.shape[1]}"])
    rows = zip(_keys(words), vectors.astype("<f4"), strict=True)
    files[0].writelines(word.encode() + b" " + vector.tobytes() + b"\n" for word, vector in rows)


def _projector(files: Files, words: list[str], vectors: Array) -> None:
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
_VECTORS: dict[str, tuple[Callable[[Files, list[str], Array], None], tuple[str, ...]]] = {
    ".txt": (_word2vec_text, ()),
    ".vec": (_word2vec_text, ()),
    ".bin": (_word2vec_binary, ()),
    ".tsv": (_projector, (".metadata.tsv",)),
}
_MATRICES: dict[str, tuple[Callable[[Files, Labelled], None], tuple[str, ...]]] = {
    ".mtx": (_matrix_market, _LABELS),
    ".npz": (_npz, _LABELS),
    ".csv": (_csv, ()),
}
