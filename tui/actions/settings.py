"""Dialogs that change a setting. Each control is made from its declaration."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordkin.corpus.base.messages import LANGUAGES, language, ngettext, set_language, tr
from wordkin.corpus.base.options import Option, options_of
from wordkin.corpus.files.wordlists import STOP_LISTS, read_stop_words
from wordkin.engine.layers.lemmas import check_lemmas, lacks_language
from wordkin.engine.pipeline.settings import PRESETS
from wordkin.tui.actions import lessons
from wordkin.tui.actions.filtering import ask_fields, choose_by, choose_filter
from wordkin.tui.actions.open import read_again
from wordkin.tui.common import shell
from wordkin.tui.common.values import value_label
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs.asking import Entry, Picker, Prompt

_DIALOGS = {"group": choose_filter, "where": choose_filter, "by": choose_by, "fields": ask_fields}


def setting_entries(ui: Ui) -> list[Entry]:
    base = ui.session.request.base
    entries = []
    for values, change in ((base.settings, _change_setting), (base.whole.reading, read_again)):
        for name, option in options_of(values).items():
            now = getattr(values, name)
            apply = partial(change, ui, name)
            run = partial(_DIALOGS[name], ui) if name in _DIALOGS else partial(_control, ui, option, now, apply)
            shown = value_label(now) if option.choices else _shown(now)
            entries.append(Entry(f"setting:{name}", option.label, run, value=shown, help=tr(option.help)))
    stopped = ngettext("{count:,} word", "{count:,} words", len(base.settings.stop_words))
    help = tr("Words left out of every matrix")
    return [*entries, Entry("setting:stop_words", tr("stop words"), partial(_stop_words, ui), value=stopped, help=help)]


def language_entry(ui: Ui) -> Entry:
    """Named in the language that it leads to as well, for someone who cannot read the present one."""
    other = next(code for code in LANGUAGES if code != language())

    def switch() -> None:
        set_language(other)
        ui.close_pages()
        ui.session.reword()
        if ui.tour:
            lessons.start(ui, ui.lesson)

    return Entry(
        "interface", tr("Interface language"), switch, f"→ {LANGUAGES[other]}", tr("Switch to 中文 (Chinese, zh)")
    )


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _control(ui: Ui, option: Option, now: Any, apply: Callable[[Any], None]) -> None:
    name = option.label
    help = tr(option.help)
    if isinstance(now, bool):
        apply(not now)
    elif option.choices:
        entries = [
            Entry(each, value_label(each), partial(apply, each), value=tr("now") if each == now else "", help=help)
            for each in option.choices
        ]
        ui.open_dialog(Picker(name, entries, start=now))
    else:
        if option.limits:
            help = tr("{help} ({allowed}).", help=help, allowed=option.allowed)
        else:
            help = tr("{help}.", help=help)
        ui.open_dialog(Prompt(name, help, lambda typed: apply(option.parse(typed)), _shown(now)))


def _change_setting(ui: Ui, name: str, value: Any) -> None:
    """Choosing a preset gives all of its values, whatever was changed before."""
    if name == "lemmas" and value and lacks_language(ui.session.request.base.whole):
        help = tr("Lemmas need the language of the text, as a code such as en, de or fr.")
        ui.open_dialog(Prompt(tr("language"), help, partial(_lemmas_in, ui)))
        return
    reset = {each: None for values in PRESETS.values() for each in values} if name == "preset" else {}
    ui.close_pages()
    ui.session.change_settings(**reset, **{name: value})


def _lemmas_in(ui: Ui, code: str) -> None:
    base = ui.session.request.base
    check_lemmas(replace(base.whole, reading=replace(base.whole.reading, language=code)))
    read_again(ui, "language", code, lemmas=True, group=base.settings.group)


def _stop_words(ui: Ui) -> None:
    session = ui.session
    base = session.request.base

    def add(name: str) -> None:
        words = read_stop_words(name, base.whole.reading.encoding)
        ui.protect(Path(name))
        session.remember_stop_list(name, words)
        _change_setting(ui, "stop_words", words.union(base.settings.stop_words))

    def ask() -> None:
        ui.open_dialog(
            Prompt(
                tr("stop words"),
                tr("The path of a file of words, or a language such as german or fr."),
                lambda typed: add(shell.expand_home(typed)),
            )
        )

    stopped = base.settings.stop_words
    entries = [
        Entry(
            f"add:{name}",
            tr("Add the {name} list", name=value_label(name)),
            partial(add, name),
            help=tr("Function words, but not negations"),
        )
        for name in STOP_LISTS
    ]
    entries += [
        Entry("add:numbers", tr("Add all numbers"), partial(add, "numbers")),
        Entry("add-file", tr("Add a file or another language…"), ask),
        Entry("remove-all", tr("Remove all"), partial(_change_setting, ui, "stop_words", frozenset())),
    ]
    entries += [
        Entry(
            f"remove:{word}",
            tr("Remove {word}", word=word),
            partial(_change_setting, ui, "stop_words", stopped - {word}),
        )
        for word in sorted(stopped)
    ]
    ui.open_dialog(Picker(tr("stop words"), entries))
