"""Flag parsers, made from the declarations of commands and settings."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from wordkin.corpus.base.errors import SettingError, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import Option, options_of
from wordkin.corpus.examples import EXAMPLES
from wordkin.corpus.model.grouping import PARTS
from wordkin.corpus.model.settings import Reading
from wordkin.engine.catalogue import SUBJECTS
from wordkin.engine.pipeline.settings import PRESETS, Settings
from wordkin.tui.cli.commands import COMMANDS, FOR_FILES, command_named
from wordkin.tui.cli.commands.declaration import FORCE, OUTPUT, Command, Flag
from wordkin.tui.cli.help import Formatter, ShortHelp, folded_help, listing, usage
from wordkin.tui.cli.language import add_interface
from wordkin.tui.common.formats import FORMATS
from wordkin.tui.common.opening import Opening, check_not_examples
from wordkin.tui.common.shell import expand_home

TAB_NAMES = ("corpus", "bow", "idf", "cooccurrence", "svd")
SHELLS = ("bash", "zsh", "fish", "tcsh")
_TOP = Option("top", 0, "", limits=(0, 10**12))
_ABOUT = N_("A workbench for count-based text vectors. Without a command, it opens.\n\ncommands:\n{listing}")
_EXAMPLES = ("", "corpus.txt --query wine", "--example alice --tab svd", "neighbours wine corpus.txt")


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=Formatter, allow_abbrev=False, add_help=False, **options)
        self.add_argument("-h", "--help", action=ShortHelp, help=tr("Print this help and exit"))

    def short_help(self) -> str:
        return folded_help(self)

    def error(self, message: str) -> NoReturn:
        raise SettingError(tr("{problem}. See: {command} --help", problem=message, command=self.prog))


class _WorkbenchParser(Parser):
    """Its short help is one screen, with the commands by subject."""

    def format_help(self) -> str:
        summaries = {name: tr(command_named(name).help) for name in COMMANDS}
        summaries["completion"] = tr("Print a completion script for {shells}.", shells=", ".join(SHELLS))
        self.description = tr(_ABOUT, listing=listing(summaries))
        return super().format_help()

    def short_help(self) -> str:
        subjects = {tr(subject): "  ".join(names) for subject, names in SUBJECTS.items()}
        subjects[tr("files")] = "  ".join([*FOR_FILES, "completion"])
        more = tr("wordkin COMMAND --help explains one command, and wordkin --help-all every flag.")
        return f"{self.format_usage()}\n{tr(_ABOUT, listing=listing(subjects))}\n\n{self.epilog}\n\n{more}\n"


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"wordkin {version('wordkin')}")
        parser.exit()


def workbench_parser(sources: bool = True) -> Parser:
    parser = _WorkbenchParser(
        prog="wordkin",
        usage=usage("wordkin [SOURCE ...] [options]", "wordkin COMMAND [ARGUMENT ...] [SOURCE ...] [options]"),
        epilog=_examples(_EXAMPLES),
    )
    parser.add_argument("--tab", choices=TAB_NAMES, default="cooccurrence", type=str.lower, help=tr("The tab to open"))
    parser.add_argument("--query", metavar="WORD", help=tr("The word to start with, or a pair: 'cat, dog'"))
    about = tr("A choice of view or dial, as ctrl+r writes them, such as idf.main=keywords")
    parser.add_argument("--view", action="append", default=[], metavar="NAME=VALUE", help=about)
    _add_figure(parser, tr("Draw the view as .svg, .pdf or .png, and do not open"))
    _add_shared(parser, sources)
    return parser


def command_parser(name: str) -> Parser:
    command = command_named(name)
    positional = [each.options for each in command.arguments if each.is_positional]
    own = [options.get("metavar") or "|".join(options["choices"]) for options in positional]
    output = ["-o PATH"] if OUTPUT in command.arguments else []
    form = " ".join(["wordkin", name, *own, "[SOURCE ...]", *output, "[options]"])
    parser = Parser(
        prog=f"wordkin {name}", usage=form, description=tr(command.help), epilog=_examples(command.examples)
    )
    add_command(parser, command)
    parser.set_defaults(command=command, figure=None)
    return parser


def completion_parser() -> Parser:
    example = tr("example:\n  {line}", line='eval "$(wordkin completion bash)"')
    parser = Parser(prog="wordkin completion", epilog=example)
    parser.add_argument("shell", choices=SHELLS)
    add_interface(parser)
    return parser


def opening_of(args: argparse.Namespace) -> Opening:
    if args.sources and args.example:
        raise SettingError(tr("Give either sources or --example, not both"))
    check_not_examples(args.sources)

    def given(declared: type) -> dict[str, Any]:
        values = {name: (option, getattr(args, name)) for name, option in options_of(declared).items()}
        return {name: _meant(option, value) for name, (option, value) in values.items() if value is not None}

    if getattr(args, "top", None) is not None:
        args.top = _TOP.parse(str(args.top)) or None
    settings = given(Settings)
    if args.parts and args.by:
        raise SettingError(tr("--parts and --by both make the groups. Leave one out."))
    if args.parts:
        settings["by"] = f"{PARTS.name}:{PARTS.parse(args.parts)}"
    if args.stop:
        settings["stop_words"] = frozenset(args.stop)
    reading = given(Reading)
    Reading(**reading)  # refuses wrong values before anything is opened
    return Opening(
        sources=tuple(args.sources),
        example=args.example or "pets",
        reading=reading,
        settings=settings,
        stop_lists=tuple(args.stop_words),
        unstopped=tuple(args.no_stop),
        no_stop_words=args.no_stop_words,
    )


def _meant(option: Option, given: Any) -> Any:
    """The value of a flag. It comes as a list if the flag's repeats matter."""
    if option.repeats == "union":
        return option.tidy(given)
    if option.repeats == "refuse":
        if len({each.strip().casefold() for each in given}) > 1:
            message = N_("{flag} takes one column, but was given several: {names}")
            raise SettingError(tr(message, flag=option.flag, names=some(given)))
        return given[-1]
    return option.parse(given) if isinstance(given, str) else given


def _examples(examples: tuple[str, ...]) -> str:
    return tr("examples:\n{lines}", lines="\n".join(f"  wordkin {each}".rstrip() for each in examples))


def add_command(parser: Parser, command: Command) -> None:
    for each in command.arguments:
        parser.add_argument(*each.names, help=_argument_help(each), **each.options)
    if command.top:
        rows = tr("How many rows to print, or 0 for all (default {rows})", rows=command.top)
    else:
        rows = tr("How many rows to print, or 0 for all (default all)")
    parser.add_argument("--top", default=command.top, metavar="N", help=rows)
    about = tr("table is for reading, markdown and latex for papers, and the others for programs (default table)")
    parser.add_argument("--format", choices=list(FORMATS), default="table", type=str.lower, help=about)
    if OUTPUT not in command.arguments:
        _add_figure(parser, tr("Also draw the list, as .svg, .pdf or .png"))
    _add_shared(parser)


def _add_figure(parser: Parser, about: str) -> None:
    parser.add_argument("--figure", type=lambda typed: Path(expand_home(typed)), metavar="FILE", help=about)
    parser.add_argument(*FORCE.names, help=tr("Replace the figure if it exists"), **FORCE.options)


def _add_shared(parser: Parser, sources: bool = True) -> None:
    if sources:
        about = tr("A file, a folder, an index, or - for standard input")
        parser.add_argument("sources", nargs="*", default=[], metavar="SOURCE", help=about)
    parser.add_argument(
        "--example",
        metavar="NAME",
        choices=EXAMPLES,
        type=str.lower,
        help=tr("A built-in corpus: {names}", names=", ".join(EXAMPLES)),
    )
    add_interface(parser)
    parser.add_argument("--ascii", action="store_true", help=tr("Draw without box and block characters"))
    parser.add_argument("--help-all", action="help", help=tr("Explain every flag and exit"))
    parser.add_argument("--version", action=_Version, nargs=0, help=tr("Print the version and exit"))
    for title, declared in ((tr("reading"), Reading), (tr("settings"), Settings)):
        group = parser.add_argument_group(title)
        for option in options_of(declared).values():
            if isinstance(option.default, bool):
                group.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=tr(option.help))
            elif option.choices:
                group.add_argument(option.flag, choices=option.choices, type=str.lower, help=_option_help(option))
            else:
                action = "store" if option.repeats == "last" else "append"
                group.add_argument(option.flag, action=action, metavar=option.metavar, help=_option_help(option))
    group.add_argument(PARTS.flag, metavar="N", help=tr(PARTS.help))
    about = tr("A file of words to leave out, a language such as english, chinese or de, or numbers")
    group.add_argument("--stop-words", action="append", default=[], metavar="FILE", help=about)
    group.add_argument(
        "--stop", action="append", default=[], metavar="WORD", help=tr("One more stop word, or a pattern such as http*")
    )
    group.add_argument("--no-stop-words", action="store_true", help=tr("Bring back all of an index's stop words"))
    group.add_argument("--no-stop", action="append", default=[], metavar="WORD", help=tr("Bring back one stop word"))


def _argument_help(argument: Flag) -> str:
    if "default" not in argument.options:
        return tr(argument.help)
    return tr("{help} (default {value})", help=tr(argument.help), value=argument.options["default"])


def _option_help(option: Option) -> str:
    facts = [option.allowed] if option.limits else []
    if option.name in PRESETS["tuned"]:
        facts.append(
            tr("textbook {textbook}, tuned {tuned}", textbook=option.default, tuned=PRESETS["tuned"][option.name])
        )
    elif option.default:
        facts.append(tr("default {value}", value=option.default))
    if (thorough := PRESETS["thorough"].get(option.name)) != PRESETS["tuned"].get(option.name):
        facts.append(tr("thorough {value}", value=thorough))
    text = f"{tr(option.help)} ({'; '.join(facts)})" if facts else tr(option.help)
    return text.replace("%", "%%")
