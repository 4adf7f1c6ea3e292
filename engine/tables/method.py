"""The sentences of a method section that follow from the corpus and the settings."""

from collections.abc import Collection, Iterator

from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import N_, language, ngettext, tr
from wordkin.corpus.base.paths import without_folders
from wordkin.engine.formulas.tfidf import LOGS
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.worked.scores import idf_formula, tf_formula

_SIDES = {
    "both": N_("Contexts are the words up to {window} tokens to either side, within a document."),
    "left": N_("Contexts are the words up to {window} tokens to the left, within a document."),
    "right": N_("Contexts are the words up to {window} tokens to the right, within a document."),
}
_REDUCED = {
    "ppmi": N_("that matrix"),
    "cooccurrence": N_("those counts"),
    "bow": N_("the counts of words in documents"),
    "tfidf": N_("the TF-IDF of words in documents"),
}
_DECAYS = {"linear": "({window} − d + 1)/{window}", "harmonic": "1/d"}

# A sentence for each setting that is used and not off. Its fields are the settings.
_SENTENCES = {
    "lemmas": N_("Forms were merged by lemma."),
    "phrases": N_("Each phrase was counted as one word."),
    "phrase_count": N_("A phrase occurs at least {phrase_count} times, with an NPMI of at least {phrase_score:g}."),
    "min_count": N_("Words have a count of at least {min_count}, and are among the {max_words:,} most frequent."),
    "shift": N_("Counts are weighted by PPMI, max(0, {log}(P(w, c)/(P(w)·P(c)^{smoothing:g})) − {log} {shift:g})."),
    "add_k": N_("First, {add_k:g} is added to every count in the window."),
    "subsample": N_("Before that, a word with share f of the tokens is weighted by min(1, √({subsample:g}/f))."),
    "discount": N_(
        "Each PPMI is multiplied by c/(c + {discount:g}) × f/(f + 20 × {discount:g}), for the cell's count c and the "
        "context's count f (after Pantel and Lin 2002)."
    ),
    "word_order": N_(
        "For word order, the two words to the left and the two to the right, of which the farther counts half, are "
        "two more blocks of contexts at weight {word_order:g}. Under PPMI they have α = 0.75 and no shift or "
        "subsampling."
    ),
    "dims": N_("A truncated SVD of {matrix} keeps {dims} dimensions."),
    "unit_documents": N_("In the SVD, each document is scaled to length 1."),
    "power": N_("Word vectors are U·S^{power:g}."),
    "reliable_count": N_("In the SVD, a word's row is weighted by min(1, count/{reliable_count})^0.25."),
    "min_pair_count": N_("Pairs have a count of at least {min_pair_count}."),
}


def paragraph(bench: Workbench, used: Collection[str], procedure: str) -> str:
    sentences = [*_corpus(bench, used), *_settings(bench, used), procedure]
    return ("" if language() == "zh" else " ").join(filter(None, sentences))


def _corpus(bench: Workbench, used: Collection[str]) -> Iterator[str]:
    from importlib.metadata import version

    corpus, settings = bench.documents, bench.settings
    yield tr(
        "Wordkin {version} analysed {name}: {documents}, {tokens:,} tokens and {words:,} distinct words.",
        version=version("wordkin"),
        name=", ".join(without_folders(corpus.name.split(", "))),
        documents=ngettext("{count:,} document", "{count:,} documents", len(corpus)),
        tokens=corpus.size,
        words=len(corpus.words),
    )
    if corpus.table is None:
        reading, files = corpus.reading, corpus.report.files
        yield tr(
            "The unit was the {units}, and the tokeniser “{tokenizers}”.",
            units=", ".join(map(tr, dict.fromkeys(file.unit for file in files))),
            tokenizers=reading.token_pattern or ", ".join(dict.fromkeys(file.tokenizer for file in files)),
        )
        yield tr("Case was kept.") if reading.keep_case else tr("Text was put in lower case.")
        if corpus.user_words:
            yield tr("These words were kept whole: {words}.", words=some(corpus.user_words))
    if settings.filters:
        yield tr("Documents were restricted to: {filters}.", filters=", ".join(without_folders(settings.filters)))
    if settings.by and "by" in used:
        yield tr("They were grouped by {by}.", by=settings.by)
    if settings.stop_words and "stop_words" in used:
        words = sorted(settings.stop_words)
        yield tr("Stop words were left out ({count:,}: {words}).", count=len(words), words=some(words))


def _settings(bench: Workbench, used: Collection[str]) -> Iterator[str]:
    settings = bench.settings
    for name, sentence in _SENTENCES.items():
        if name in used and (getattr(settings, name) or name == "power"):
            yield tr(
                sentence, matrix=tr(_REDUCED[settings.svd_of]), log=LOGS[settings.log_base].symbol, **vars(settings)
            )
        if name == "min_count" and "window" in used:
            yield tr(_SIDES[settings.side], window=settings.window)
            if "decay" in used and settings.decay in _DECAYS:
                weight = _DECAYS[settings.decay].format(window=settings.window)
                yield tr("One at distance d counts {weight}.", weight=weight)
    if "weighting" in used and settings.weighting == "count":
        yield tr("The cells are counts, without PPMI.")
    if "tf" in used:
        yield tr("TF is {formula}, for a count c in a document of |d| tokens.", formula=tf_formula(bench))
    if "idf" in used:
        yield tr("IDF is {formula}, for a word in df of N documents.", formula=idf_formula(bench))
