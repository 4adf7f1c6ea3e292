import csv
import io
import os
import uuid
from dataclasses import dataclass

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles the source again
os.environ.pop("TERM_PROGRAM", None)  # the hints differ in VS Code
os.environ["LANGUAGE"] = "en"  # whatever the developer's locale

import pytest
from hypothesis import HealthCheck, settings

from wordkin.corpus import example
from wordkin.corpus.base.messages import set_language
from wordkin.engine import Workbench
from wordkin.tui.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t", quoting=csv.QUOTE_NONE))

    def column(self, name):
        return [row[name] for row in self.rows]


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory):
    """Each test has its own recent corpora and unsaved edits, and none sees the user's."""
    path = tmp_path_factory.getbasetemp() / f"state-{uuid.uuid4().hex}"
    os.environ["WORDKIN_STATE"] = str(path)
    return path


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


@pytest.fixture
def wordkin(capsys):
    """Run a command in this process, as TSV unless another format is given."""

    def call(*arguments):
        words = [str(argument) for argument in arguments]
        try:
            status = run(words if "--format" in words or words[0] == "completion" else [*words, "--format", "tsv"])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call


@pytest.fixture
def pets():
    return Workbench(example("pets"))


@pytest.fixture(autouse=True)
def _keys_wait_for_their_view(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr("wordkin.tui.app.keyboard.PATIENCE", 20)
