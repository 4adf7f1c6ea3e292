"""The views that the state of version 1 names, as today's. It had two panes, `main` and `list`."""

from collections.abc import Sequence

# What each became. A choice that is not here is the same today.
SUCCESSORS = {
    "corpus.main=rank-frequency": ["corpus.main=words"],
    "corpus.list=concordance": ["corpus.main=concordance"],
    "corpus.list=forms": ["corpus.main=words", "words=forms"],
    "corpus.list=phrases": ["corpus.main=words", "words=phrases"],
    "bow.main=around": ["bow.main=matrix", "documents=around"],
    "bow.main=matrix": ["bow.main=matrix", "documents=whole"],
    "bow.list=documents": [],
    "bow.list=similar": ["bow.main=similar"],
    "bow.list=neighbours": ["cooccurrence.main=neighbours", "neighbours=documents"],
    "idf.main=around": ["idf.main=search"],
    "idf.main=words": ["idf.main=words", "terms=count"],
    "idf.main=phrases": ["idf.main=keywords", "key=phrases"],
    "idf.list=search": ["idf.main=search"],
    "cooccurrence.main=around": ["cooccurrence.main=neighbours"],
    "cooccurrence.main=matrix": ["cooccurrence.main=matrix", "contexts=whole"],
    "cooccurrence.main=axes": ["cooccurrence.main=neighbours", "neighbours=axes"],
    "cooccurrence.main=groups": ["cooccurrence.main=collocates"],
    "cooccurrence.main=changes": ["cooccurrence.main=contrast", "usage=all"],
    "cooccurrence.list=neighbours": ["cooccurrence.main=neighbours"],
    "cooccurrence.list=collocates": ["cooccurrence.main=collocates"],
    "cooccurrence.list=senses": ["cooccurrence.main=senses"],
    "svd.main=plot": ["svd.main=neighbours"],
    "svd.main=around": ["svd.main=vectors", "vectors=around"],
    "svd.main=vectors": ["svd.main=vectors", "vectors=whole"],
    "svd.list=neighbours": [],
}
_COMPANIONS = ("around", "matrix", "documents", "plot")  # main panes that a chosen list wins over


def migrated(tab: str, views: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The tab and the choices. Of the two panes, the one that was chosen with more intent stays on screen."""

    def weight(view: str) -> int:
        name, _, value = view.partition("=")
        if name.endswith(".main"):
            return 0 if value in _COMPANIONS else 2
        return 1 if name.endswith(".list") else 3

    pairs = (each.partition("=") for view in sorted(views, key=weight) for each in SUCCESSORS.get(view, [view]))
    choices = {name: value for name, _, value in pairs}
    if tab == "bow" and "bow.list=neighbours" in views:
        tab = "cooccurrence"
        choices |= {"cooccurrence.main": "neighbours", "neighbours": "documents"}
    return tab, tuple(f"{name}={value}" for name, value in choices.items())
