"""What a query matched, and the uses of it that a layer or the segmenter hides."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from wordkin.corpus.base.errors import InputError, brief, some
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.text.segment import UNSPACED
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import Places, places
from wordkin.engine.pipeline.query import one_term, query_terms
from wordkin.engine.pipeline.workbench import Workbench, found_phrases
from wordkin.engine.tables.arguments import Reads
from wordkin.engine.tables.parts import Note

_MOST_LISTED = 20


def query_notes(bench: Workbench, query: str, reads: Reads) -> Iterator[Note]:
    for pattern, found in matched(bench, query, reads).items():
        yield Note(_forms_note(pattern, found), is_list=True)
        if found.unmatched:
            yield Note(tr("not found: {words}", words=some(found.unmatched)))
    if bench.settings.lemmas or bench.settings.phrases:
        for term in terms_read(bench, query, reads):
            yield from map(Note, missed_notes(bench, term))
            if bench.settings.phrases:
                yield from _counted_apart(bench, term)


def _forms_note(pattern: str, found: Places) -> str:
    listed = [f"{brief(form)} {count:,}" for form, count in found.forms[:_MOST_LISTED]]
    if len(found.forms) > _MOST_LISTED:
        listed.append(ngettext("{count:,} more", "{count:,} more", len(found.forms) - _MOST_LISTED))
    return ngettext(
        "{pattern} matches {count:,} form: {forms}",
        "{pattern} matches {count:,} forms, {total:,} times in all: {forms}",
        len(found.forms),
        pattern=brief(pattern),
        total=len(found),
        forms=", ".join(listed),
    )


def _counted_apart(bench: Workbench, term: str) -> Iterator[Note]:
    """The phrases that hold a query's most frequent forms, since those uses do not count for it."""
    corpus, apart = bench.layered, bench.using(phrases=False)
    try:
        asked = [apart.corpus.words_in(form) for form, _ in places(apart, term).forms[:2]]
    except InputError:
        return
    found = (each for each in found_phrases(bench) if each.name != term)
    holding = [each.name for each in found if any(map(set(each.words).issuperset, asked))]
    counts = Counter({name: int(corpus.counts[corpus.ids[name]]) for name in holding if name in corpus.ids})
    if counts:
        listed = ", ".join(f"{name} {count:,}" for name, count in counts.most_common(_MOST_LISTED))
        yield Note(tr("counted apart: {phrases}", phrases=listed), is_list=True)


def terms_read(bench: Workbench, query: str, reads: Reads) -> list[str]:
    return [one_term(bench, query)] if reads == "phrase" else query_terms(bench, query)


def matched(bench: Workbench, query: str, reads: Reads) -> dict[str, Places]:
    """The places of each pattern of a query, if it has any, and of each lemma that has other forms."""
    if not (bench.settings.lemmas or is_pattern(bench.lexicon, query)):
        return {}
    found = {}
    for term in terms_read(bench, query, reads):
        try:
            asked = is_pattern(bench.lexicon, term)
            if asked or bench.settings.lemmas:
                at = places(bench, term)
                if len(at) and (asked or len(at.forms) > 1 or at.forms[0][0] != term):
                    found[term] = at
        except InputError:  # a search leaves it out, and says so
            continue
    return found


def missed_notes(bench: Workbench, term: str) -> list[str]:
    """What a word or pattern would match, but for the layers."""
    notes = []
    if count := hidden_by_phrases(bench, term):
        notes.append(
            ngettext(
                "{query} misses {count:,} use inside a phrase; turn phrases off to count it",
                "{query} misses {count:,} uses inside phrases; turn phrases off to count them",
                count,
                query=brief(term),
            )
        )
    if count := hidden_by_lemmas(bench, term):
        notes.append(
            ngettext(
                "{query} misses {count:,} use with another lemma; turn lemmas off to count it",
                "{query} misses {count:,} uses with other lemmas; turn lemmas off to count them",
                count,
                query=brief(term),
            )
        )
    return notes


def inside_notes(bench: Workbench, query: str) -> list[Note]:
    count = uses_inside_words(bench, query)
    text = ngettext(
        "*{word}* finds {count:,} more, in a longer word",
        "*{word}* finds {count:,} more, in longer words",
        count,
        word=brief(one_term(bench, query)),
    )
    return [Note(text)] if count else []


def hidden_by_phrases(bench: Workbench, term: str) -> int:
    """Such as united in the phrase "united states"."""
    return _missed(bench, bench.using(phrases=False), term) if bench.settings.phrases else 0


def hidden_by_lemmas(bench: Workbench, term: str) -> int:
    """Such as "loved" for loved*, which its lemma does not match."""
    if not bench.settings.lemmas:
        return 0
    return _missed(bench.using(phrases=False), bench.using(phrases=False, lemmas=False), term)


def _missed(layered: Workbench, plain: Workbench, term: str) -> int:
    """The matches without a layer that start inside no match with it."""
    starts, stops = _on_surface(layered, term)
    wanted, _ = _on_surface(plain, term)
    reached = np.r_[0, np.maximum.accumulate(stops)][np.searchsorted(starts, wanted, side="right")]
    return int(np.count_nonzero(wanted >= reached))


def _on_surface(bench: Workbench, term: str) -> tuple[Array, Array]:
    try:
        found = places(bench, term)
    except InputError:  # nothing matches
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    return bench.corpus.on_surface(found.starts), bench.corpus.on_surface(found.starts + found.lengths)


def uses_inside_words(bench: Workbench, query: str) -> int:
    """How many longer tokens hold a word of a script without spaces, where the segmenter chose the edges."""
    term = one_term(bench, query)
    if is_pattern(bench.lexicon, term) or not UNSPACED.search(term) or not term.isalpha():
        return 0
    return len(places(bench, f"*{term}*")) - len(places(bench, term))
