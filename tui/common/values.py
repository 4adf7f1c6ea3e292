"""What the screen calls the values of settings and dials. In English, the label is what the flag takes."""

from wordkin.corpus.base.messages import N_, tr

_LABELS = (
    N_("auto"), N_("line"), N_("sentence"), N_("paragraph"), N_("file"), N_("row"),
    N_("words"), N_("chinese"), N_("english"), N_("whitespace"), N_("chars"), N_("wide"),
    N_("transposed"), N_("long"), N_("textbook"), N_("tuned"), N_("thorough"), N_("both"),
    N_("left"), N_("right"), N_("flat"), N_("linear"), N_("harmonic"), N_("count"),
    N_("cosine"), N_("euclidean"), N_("length"), N_("sublinear"), N_("binary"), N_("smooth"),
    N_("classic"), N_("plus-one"), N_("appearance"), N_("frequency"), N_("position"), N_("word"),
    N_("text"), N_("none"), N_("cooccurrence"), N_("bow"), N_("tfidf"), N_("social"), N_("on"), N_("off"),
)  # fmt: skip


def value_label(value: object) -> str:
    """Numbers and notation, such as ppmi or log1p, stay as they are."""
    return tr(str(value)) if value in _LABELS else str(value)
