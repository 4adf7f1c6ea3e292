import numpy as np
import pytest
from workbench_driver import workbench


@pytest.fixture
def tickets(write):
    rows = [
        "T1,billing,my bill is wrong",
        "T2,billing,the bill is late",
        "T3,web,login is slow",
        "T4,web,Login is slow!",
    ]
    path = write("tickets.csv", "\n".join(["id,team,text", *rows]))
    return workbench(path, size=(120, 30), reading={"group_column": "team", "id_column": "id"})


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """240,000 tokens with Zipf's distribution, so that the corner of the matrix is full."""
    words = np.random.default_rng(0).zipf(1.2, (20_000, 12)) % 5000
    path = tmp_path_factory.mktemp("large") / "large.txt"
    path.write_text("\n".join(" ".join(f"w{word}" for word in row) for row in words.tolist()))
    return path
