import numpy as np
import pytest
import scipy.io
import scipy.sparse
from pytest import approx

from wordkin import engine
from wordkin.corpus import InputError, from_texts
from wordkin.engine import Workbench, matrix


@pytest.fixture
def gensim():
    return pytest.importorskip("gensim")


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_loads_exported_vectors(gensim, pets, tmp_path, name):
    engine.export(pets, "vectors", tmp_path / name)
    loaded = gensim.models.KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert len(loaded) == 30 and np.linalg.norm(loaded["猫"] - loaded["狗"]) == approx(0.0946, abs=5e-5)


def test_keys_with_spaces_still_load(gensim, tmp_path):
    bench = Workbench(from_texts(["new york is big", "old york is big"], token_pattern=r"new york|\w+"))
    engine.export(bench, "vectors", tmp_path / "v.txt")
    assert "new_york" in gensim.models.KeyedVectors.load_word2vec_format(tmp_path / "v.txt")


def test_projector_files_line_up_without_a_header(pets, tmp_path):
    vectors, metadata = engine.export(pets, "vectors", tmp_path / "v.tsv")
    loaded = dict(zip(metadata.read_text("utf-8").splitlines(), np.loadtxt(vectors, delimiter="\t"), strict=True))
    assert np.linalg.norm(loaded["猫"] - loaded["狗"]) == approx(0.0946, abs=5e-5)


@pytest.mark.parametrize("kind", ["bow", "tfidf", "cooccurrence", "ppmi"])
def test_scipy_and_gensim_load_exported_matrices(gensim, pets, tmp_path, kind):
    ours = matrix(pets, kind)
    market, rows, columns = engine.export(pets, kind, tmp_path / "a.mtx")
    assert [path.read_text("utf-8").splitlines() for path in (rows, columns)] == [ours.rows, ours.columns]
    by_gensim = np.zeros(ours.values.shape)
    for i, row in enumerate(gensim.corpora.MmCorpus(str(market))):
        for j, value in row:
            by_gensim[i, j] = value
    packed, sheet = (engine.export(pets, kind, tmp_path / name)[0] for name in ("b.npz", "c.csv"))
    table = np.genfromtxt(sheet, delimiter=",", encoding="utf-8-sig")[1:, 1:]
    for loaded in (scipy.io.mmread(market).toarray(), scipy.sparse.load_npz(packed).toarray(), by_gensim, table):
        assert np.array_equal(loaded, ours.values.toarray())


def test_a_large_matrix_is_refused_as_csv(tmp_path):
    with pytest.raises(InputError, match=r"\.mtx or \.npz"):
        engine.export(Workbench(from_texts([f"w{i}" for i in range(4000)])), "bow", tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())
