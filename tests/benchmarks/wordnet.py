"""Which words WordNet relates, from the files of Debian's wordnet-base."""

from collections import defaultdict
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
ENDINGS = {
    "noun": "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y",
    "verb": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "adj": "er> est> er>e est>e",
    "adv": "",
}
PARTS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


class WordNet:
    def __init__(self):
        self.synsets = defaultdict(set)  # by part of speech and lemma
        self.pointers, self.hypernyms = defaultdict(set), defaultdict(set)
        self.irregular = {}
        for part in ENDINGS:
            for line in (FOLDER / f"{part}.exc").read_text().splitlines():
                self.irregular[part, line.split()[0]] = line.split()[1:]
            for line in (FOLDER / f"data.{part}").read_text().splitlines():
                if not line.startswith(" "):
                    self._add(part, line.partition("|")[0].split())
        self.senses = cache(self._senses)

    def _add(self, part, fields):
        synset, count = (part, fields[0]), int(fields[3], 16)
        for lemma in fields[4 : 4 + 2 * count : 2]:
            self.synsets[part, lemma.lower().partition("(")[0]].add(synset)
        pointers = fields[5 + 2 * count :]
        for at in range(0, 4 * int(fields[4 + 2 * count]), 4):
            target = PARTS[pointers[at + 2]], pointers[at + 1]
            self.pointers[synset].add(target)
            if pointers[at].startswith("@"):
                self.hypernyms[synset].add(target)

    def _senses(self, word):
        """A word's lemmas, its synsets, the synsets that those point to, and their hypernyms."""
        lemmas, synsets = set(), set()
        for part, endings in ENDINGS.items():
            rules = (rule.split(">") for rule in endings.split())
            stripped = (word.removesuffix(old) + new for old, new in rules if word.endswith(old))
            for lemma in (word, *self.irregular.get((part, word), ()), *stripped):
                if (part, lemma) in self.synsets:
                    lemmas.add(lemma)
                    synsets |= self.synsets[part, lemma]
        near, above = (set().union(*(table[each] for each in synsets)) for table in (self.pointers, self.hypernyms))
        return lemmas, synsets, near, above

    def knows(self, word):
        return bool(self.senses(word)[1])

    def share_related(self, word, nearest):
        """Of the first ten that are no form of the word: synonyms, words one pointer away, and sisters."""
        lemmas, synsets, near, above = self.senses(word)
        others = [each for each in map(self.senses, nearest) if lemmas.isdisjoint(each[0])][:10]
        return sum(bool(theirs & (synsets | near) or over & above) for _, theirs, _, over in others) / 10
