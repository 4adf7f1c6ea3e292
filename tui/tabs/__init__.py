"""The five tabs. Each panel is a pure function from a request to a pane."""

from wordkin.tui.tabs import bow, cooccurrence, corpus, idf, svd

TABS = {module.TAB.name: module.TAB for module in (corpus, bow, idf, cooccurrence, svd)}
