"""The entry point. Exit status: 0 done, 1 bad input or unknown word, 2 wrong usage."""

import errno
import gc
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NoReturn


def main() -> NoReturn:
    # BLAS threads only compete with Wordkin's own, and starting them slows every launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # imports and vocabularies make millions of objects, and no cycles
    sys.setswitchinterval(0.001)  # or a worker waits 5 ms after each NumPy call while the screen is painted
    _use_one_heap()
    _prepare_streams()
    try:
        _put_off_unused_imports()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except SystemExit as stop:
        status = int(stop.code or 0)
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    # An ordinary exit would wait for threads that are still computing, and free gigabytes piece by piece.
    os._exit(status)


def _prepare_streams() -> None:
    """The null device stands in for a closed stream, whose number would otherwise go to the next file opened."""
    # Standard output is opened for reading, so that a lost result is still an error.
    stand_ins = (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"))
    for name, access, mode in stand_ins:
        if getattr(sys, name) is None:
            stand_in = os.fdopen(os.open(os.devnull, access), mode)
            setattr(sys, name, stand_in)
            setattr(sys, f"__{name}__", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would use a code page that lacks most scripts.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")


def _put_off_unused_imports() -> None:
    """SciPy copies every name of NumPy, which would load its Fortran and testing tools: a tenth of the start-up."""
    from importlib.util import LazyLoader, find_spec, module_from_spec

    import numpy

    for name in ("f2py", "testing"):
        spec = find_spec(f"numpy.{name}")
        if spec and spec.loader and spec.name not in sys.modules:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[spec.name] = vars(numpy)[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[spec.name])


def _use_one_heap() -> None:
    """glibc gives each thread a heap of its own, and what one frees the others cannot use.

    Stepping through ten windows of 4 million tokens then peaks some 300 MiB higher. The one heap keeps a little
    of what is freed, since asking the system for it again can take a third of a query's time.
    """
    if sys.platform == "linux":
        import ctypes

        trim_threshold, mmap_threshold, arena_max = -1, -3, -8
        mallopt = getattr(ctypes.CDLL(None), "mallopt", None)
        if mallopt:
            mallopt(arena_max, 1)
            mallopt(mmap_threshold, 16 << 20)
            mallopt(trim_threshold, 64 << 20)


def run(arguments: Sequence[str]) -> int:
    """Imports happen here, so that ctrl+c during them is quiet too."""
    from wordkin.corpus.base.errors import InputError, SettingError
    from wordkin.corpus.base.messages import tr
    from wordkin.corpus.files.sources import reason
    from wordkin.tui.cli.console import STATUS_LINE, say
    from wordkin.tui.cli.language import choose_language

    try:
        return _dispatch(choose_language(arguments))
    except InputError as error:
        say(error)
        return 2 if isinstance(error, SettingError) else 1
    except BrokenPipeError:
        return 0
    except OSError as error:
        say(f"{error.filename or tr('the output')}: {reason(error)}")
        return 1
    except MemoryError:
        say(
            tr(
                "Out of memory. An index needs less: wordkin index SOURCE -o NAME.wk, "
                "with a lower --max-words if need be"
            )
        )
        return 1
    finally:
        STATUS_LINE.clear()


def _dispatch(arguments: list[str]) -> int:
    from wordkin.corpus.base.errors import SettingError
    from wordkin.corpus.base.messages import tr
    from wordkin.tui.cli import parsers
    from wordkin.tui.cli.commands import ALIASES, COMMANDS
    from wordkin.tui.common.shell import expand

    if arguments[:1] == ["completion"]:
        from wordkin.tui.cli.completion import completion_script

        shell = parsers.completion_parser().parse_args(arguments[1:]).shell
        _print([completion_script(shell), "\n"])
        return 0
    names = [*COMMANDS, *ALIASES]
    if arguments and arguments[0] in names:
        return _command(ALIASES.get(arguments[0], arguments[0]), arguments[1:])
    args, unknown = parsers.workbench_parser().parse_known_intermixed_args(arguments)
    if args.sources and args.sources[0] in names and not os.path.exists(args.sources[0]):  # noqa: PTH110
        arguments.remove(args.sources[0])
        return _dispatch([args.sources[0], *arguments])
    args.sources = expand(args.sources)
    _check_sources(args.sources, names)
    if unknown:
        raise SettingError(tr("unrecognized arguments: {words}. See: wordkin --help", words=" ".join(unknown)))
    if args.figure:
        return _draw_view(args)
    from wordkin.tui.app.terminal import open_workbench

    return open_workbench(parsers.opening_of(args), args.tab, args.query, args.ascii, args.view)


def _draw_view(args: Namespace) -> int:
    from wordkin.corpus.base import progress
    from wordkin.tui.cli import parsers
    from wordkin.tui.cli.console import Progress
    from wordkin.tui.cli.figures import draw_view

    args.opening = parsers.opening_of(args)
    _prepare_to_write(args)
    with progress.listening(Progress(logged=False)):
        draw_view(args)
    return 0


def _prepare_to_write(args: Namespace) -> None:
    from wordkin.corpus.files.atomic import check_target

    if args.figure:
        from wordkin.engine.figures.saving import check_figure

        check_figure(args.figure, args.force, args.opening.side_files)
    else:
        check_target(args.output, force=True, sources=args.opening.side_files)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so half-written files are removed


def _check_sources(sources: list[str], commands: list[str]) -> None:
    """Fail on a wrong name before the screen is taken over."""
    from difflib import get_close_matches

    from wordkin.corpus.base.errors import InputError
    from wordkin.corpus.base.messages import tr
    from wordkin.tui.common.opening import check_not_examples

    check_not_examples(sources)
    for source in sources:
        if source == "-" or os.path.lexists(source):
            continue
        meant = get_close_matches(source, commands, n=1, cutoff=0.75)
        if meant:
            raise InputError(
                tr("{path}: no such file or folder. Did you mean: wordkin {command}?", path=source, command=meant[0])
            )
        raise InputError(tr("{path}: no such file or folder", path=source))


def _command(name: str, arguments: list[str]) -> int:
    from wordkin.corpus.base import progress
    from wordkin.tui.cli import parsers
    from wordkin.tui.cli.console import STATUS_LINE, Progress, terminal_width
    from wordkin.tui.common import formats
    from wordkin.tui.common.shell import expand

    parser = parsers.command_parser(name)
    args = parser.parse_args(arguments) if "--" in arguments else parser.parse_intermixed_args(arguments)
    args.sources = expand(args.sources)
    args.opening = parsers.opening_of(args)
    if args.figure or hasattr(args, "output"):
        _prepare_to_write(args)
    with progress.listening(Progress(args.command.logs_progress)):
        result = args.command.run(args)
    STATUS_LINE.clear()
    if isinstance(result, str):
        _print([formats.paragraph(result, args.format)])
    elif args.format == "table":
        _print(formats.table(result, terminal_width()))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Line ends are left alone, or Windows would turn CSV's \r\n into \r\r\n.
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
        _print(formats.FORMATS[args.format](result))
    return 0


def _print(lines: Iterable[str]) -> None:
    from wordkin.corpus.base.errors import InputError
    from wordkin.corpus.base.messages import tr

    try:
        sys.stdout.writelines(lines)
        sys.stdout.flush()
    except OSError as error:
        if error.errno == errno.EBADF:
            raise InputError(tr("Standard output is closed, so the result was not printed")) from error
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from error
        raise
