"""What a search and a list of similar documents share."""

from typing import Protocol, TypeVar

from wordkin.engine.analyses.documents.latent import DocumentSpace
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.parts import Shares


class Explaining(Protocol):
    def steps(self, document: int) -> list[str]: ...

    def evidence(self, document: int) -> Shares: ...


class Numbered(Protocol):
    @property
    def doc(self) -> int: ...


T = TypeVar("T", bound=Numbered)


class RankedDocuments(Analysis[T]):
    """Its scorer explains each document's score. In the space svd, the SVD is that of the documents."""

    space: DocumentSpace

    @property
    def scorer(self) -> Explaining:
        raise NotImplementedError

    def counted(self) -> Workbench:
        return reduction.of_documents(self.bench) if self.space == "svd" else self.bench

    def legend(self) -> list[str]:
        return []

    def steps(self, each: T) -> list[str]:
        return self.scorer.steps(each.doc - 1)

    def evidence(self, each: T) -> Shares:
        return self.scorer.evidence(each.doc - 1)
