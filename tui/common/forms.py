"""What the workbench and the commands say about the forms that a query matched."""

from typing import Literal

from wordkin.corpus.base.errors import InputError, brief, some
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.concordance import uses_inside_words
from wordkin.engine.analyses.missed import hidden_by_lemmas, hidden_by_phrases
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import Places, places
from wordkin.engine.pipeline.query import one_term, query_terms
from wordkin.tui.common.formats import Result

Reads = Literal["terms", "phrase"]  # what words side by side are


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


def forms_note(pattern: str, found: Places, most: int = 20) -> str:
    listed = [f"{brief(form)} {count:,}" for form, count in found.forms[:most]]
    if len(found.forms) > most:
        listed.append(ngettext("{count:,} more", "{count:,} more", len(found.forms) - most))
    return ngettext(
        "{pattern} matches {count:,} form: {forms}",
        "{pattern} matches {count:,} forms, {total:,} times in all: {forms}",
        len(found.forms),
        pattern=brief(pattern),
        total=len(found),
        forms=", ".join(listed),
    )


def unmatched_note(found: Places) -> str:
    return tr("not found: {words}", words=some(found.unmatched)) if found.unmatched else ""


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


def inside_note(bench: Workbench, query: str) -> str:
    count = uses_inside_words(bench, query)
    if not count:
        return ""
    return ngettext(
        "*{word}* finds {count:,} more, in a longer word",
        "*{word}* finds {count:,} more, in longer words",
        count,
        word=brief(one_term(bench, query)),
    )


def of_forms(found: Places, top: int | None = None) -> Result:
    return Result(("form", "count"), found.forms[:top])
