"""The corpora that the benchmark runs on. They have licences of their own, so they stay out of the repository."""

import gzip
import re
import shutil
import subprocess
import tempfile
import textwrap
from pathlib import Path

import numpy as np

from wordkin.corpus import load
from wordkin.corpus.model.arrays import gather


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


def generated(source, tokens):
    """Generated text of about so many tokens: a folder of copies of a corpus, named as if each were of one year.

    In each copy, two fifths of the tokens past rank 50 move to their rank times exp(N(0, 1)). Ranks past the real
    vocabulary are invented words, so words and pairs keep growing. A line joins six documents, about 100 tokens.
    """
    folder = source.with_name(f"generated-{tokens // 10**6}M")
    if folder.exists():
        return folder
    corpus = load(source)
    by_frequency = np.argsort(-corpus.counts, kind="stable")
    ranks, real = np.argsort(by_frequency)[corpus.tokens], [corpus.words[each] for each in by_frequency]
    endings = ["", *(f"q{a}{b}" for a in "aeiou" for b in "dklmnprs")]
    spelt = np.frombuffer("".join(f"{word}{ending} " for ending in endings for word in real).encode(), np.uint8)
    edges = np.r_[0, np.flatnonzero(spelt == ord(" ")) + 1]
    partial = folder.with_suffix(".part")
    partial.mkdir(exist_ok=True)
    for copy in range(-(-tokens // corpus.size)):
        random = np.random.default_rng(copy)
        moving = np.flatnonzero((ranks > 50) & (random.random(len(ranks)) < 0.4))
        moved = ranks.copy()
        moved[moving] = np.minimum(ranks[moving] * np.exp(random.standard_normal(len(moving))), len(edges) - 2)
        text = gather(spelt, edges[moved], edges[moved + 1])
        ends = np.cumsum(edges[moved + 1] - edges[moved]) - 1
        text[ends[np.r_[corpus.offsets[6::6], corpus.size] - 1]] = ord("\n")
        (partial / f"{1750 + copy}.txt").write_bytes(text.tobytes())
    return partial.rename(folder)


def small_files(source):
    """10,000 files of eight of a corpus's lines each, as paragraphs wrapped at 70 columns."""
    folder = source.with_name("small")
    if not folder.exists():
        folder.mkdir()
        lines = source.read_text("utf-8").split("\n")
        for number in range(10_000):
            paragraphs = (textwrap.fill(line, 70) for line in lines[8 * number : 8 * number + 8])
            (folder / f"{number:05}.txt").write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return folder
