"""The command of an analysis."""

import os
from argparse import Namespace
from dataclasses import replace
from functools import partial
from typing import Any

from wordkin.corpus import from_texts, load
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import options_of
from wordkin.engine.catalogue import arguments_for, ask, named, variant
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import Argument, arguments_of
from wordkin.tui.cli.commands.declaration import Command, Flag, argument
from wordkin.tui.cli.commands.running import mention_idle, opened, paths_taken_as_text
from wordkin.tui.cli.console import say
from wordkin.tui.common.formats import Result, result_of
from wordkin.tui.common.opening import Opening

_METHOD = argument("--method", action="store_true", help=N_("Print a paragraph for a paper, in place of the rows"))
_MANY = 100  # a command that prints so many rows seems to print all, so it says if it does not


def command_for(kind: type[Analysis[Any]]) -> Command:
    always = set.intersection(*(set(arguments_of(each)) for each in named(kind.name)))
    flags = (*(_flag(each, name in always) for name, each in arguments_for(kind.name).items()), _METHOD)
    return Command(partial(_run, kind), kind.help, flags, kind.examples, kind.top)


def _flag(declared: Argument, always_taken: bool) -> Flag:
    if declared.is_positional:
        return argument(
            declared.name, metavar=declared.metavar, help=declared.help, nargs=None if always_taken else "?"
        )
    options: dict[str, Any] = {"metavar": declared.metavar}
    if declared.kind == "switch":
        options = {"action": "store_true"}
    elif declared.kind == "choice":
        options = {"choices": list(declared.choices), "type": str.lower}
    if declared.default:
        options["default"] = declared.default
    return argument(declared.option.flag, help=declared.help, **options)


def _run(kind: type[Analysis[Any]], args: Namespace) -> Result | str:
    given = {
        name: declared.option.parse(str(value)) if declared.kind == "number" else value
        for name, declared in arguments_for(kind.name).items()
        if (value := getattr(args, name)) is not None
    }
    for name in given.keys() - arguments_of(variant(kind.name, given)).keys():
        if arguments_for(kind.name)[name].is_positional:  # a flag has taken its place, so this is the first source
            args.sources.insert(0, given.pop(name))
            args.opening = replace(args.opening, sources=tuple(args.sources))
    if kind.name == "cosine" and not (args.sources or args.example):
        bench = _two_texts(args)
        given |= {"first": "#1", "second": "#2"}
    else:
        bench = opened(args)
    asked = ask(bench, kind.name, **given)
    for note in asked.notes():
        say(f"{note} ({options_of(Settings)[note.setting].flag})" if note.setting else note.text)
    mention_idle(args.opening, asked.settings_used())
    if args.figure:
        from wordkin.engine.figures.charts import of_analysis
        from wordkin.tui.cli.saving import save_chart

        save_chart(of_analysis(asked, args.top), bench, args)
    if args.method:
        return asked.method()
    if kind.top == _MANY and args.top and len(asked.entries) > args.top:
        say(tr("showing {shown:,} of {total:,} rows; --top 0 shows all", shown=args.top, total=len(asked.entries)))
    return result_of(asked, args.top)


def _two_texts(args: Namespace) -> Workbench:
    """Without a source, the two texts or files are the whole corpus."""
    from wordkin.engine.analyses.documents.compare import spaced_texts

    opening: Opening = args.opening
    given = [args.first, args.second]
    if all(map(os.path.isfile, given)):
        corpora = [load(path, **opening.reading) for path in given]
        given = ["\n".join(map(corpus.text, range(len(corpus)))) for corpus in corpora]
    else:
        for _, path in paths_taken_as_text(args):
            say(tr("{path} is compared as a text; the file of that name is not read", path=path))
    texts = spaced_texts(*given, **opening.reading)
    corpus = from_texts(texts, tokenizer="whitespace", keep_case=opening.reading.get("keep_case", False))
    return Workbench(corpus, **opening.all_settings())
