"""The corpora that the benchmark runs on. They have licences of their own, so they stay out of the repository."""

import gzip
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from wordkin.corpus import load


def dictionary(name, folder):
    """Debian's dict-NAME, a paragraph a line, without pronunciations and bracketed notes."""
    path = folder / f"{name}.txt"
    if not path.exists():
        packed = Path(f"/usr/share/dictd/{name}.dict.dz")
        with tempfile.TemporaryDirectory() as scratch:
            if not packed.exists():
                subprocess.run(
                    f"apt-get download -qq dict-{name} && dpkg -x *.deb .", shell=True, cwd=scratch, check=True
                )
                packed = Path(scratch + str(packed))
            text = gzip.decompress(packed.read_bytes()).decode("cp1252", "replace")
        # WordNet's entries have no blank line between them, so each sense is taken as a paragraph.
        breaks = r"\n\s*\n" if name == "gcide" else r"\n(?=\S|\s+(?:[a-z]+ )?(?!1:)\d+:)"
        lines = (" ".join(re.sub(r"\\[^\\\n]*\\|\[[^\]]*\]", " ", each).split()) for each in re.split(breaks, text))
        path.write_text("\n".join(filter(None, lines)) + "\n", "utf-8")
    return path


def wikipedia(folder):
    """The hundred or so English articles in gensim's test data, an article a line."""
    from gensim.corpora import WikiCorpus
    from gensim.test.utils import datapath

    path = folder / "wikipedia.txt"
    if not path.exists():
        dump = datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")
        path.write_text("".join(" ".join(each) + "\n" for each in WikiCorpus(dump, dictionary={}).get_texts()), "utf-8")
    return path


def prose(folder):
    """NLTK's movie_reviews and gutenberg as one corpus, if the folder has both."""
    path, parts = folder / "prose", ("movie_reviews", "gutenberg")
    if not all((folder / name).is_dir() for name in parts):
        return None
    if not path.exists():
        for name in parts:
            shutil.copytree(folder / name, path / name)
    return path


def tenfold(source):
    """Ten copies, each with its words swapped for others of like frequency, so that distinct pairs keep growing."""
    path = source.with_stem(f"{source.stem}-x10")
    if not path.exists():
        corpus = load(source)
        by_frequency, words = np.argsort(-corpus.counts, kind="stable"), np.array(corpus.words, object)
        with path.open("w", encoding="utf-8") as file:
            for shift in range(10):
                swapped = words.copy()
                for band in np.split(by_frequency, range(10, len(words), 10)):
                    swapped[band] = words[np.roll(band, -shift)]
                file.writelines(
                    " ".join(each) + "\n" for each in np.split(swapped[corpus.tokens], corpus.offsets[1:-1])
                )
    return path
