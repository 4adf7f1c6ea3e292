"""Every use of Textual's private names. Check this file when the bound on Textual is raised."""

import codecs
from functools import partial

from rich.traceback import Traceback
from textual.app import App
from textual.drivers import linux_driver

from wordkin.corpus.base.errors import InputError


class DiscreetApp(App[InputError | None]):
    """An app whose crash report holds no local variables, since those hold users' text."""

    def crash(self, error: Exception) -> None:
        """Give the terminal back and report a fault. Call it while the error is being handled."""
        self._handle_exception(error)

    def _fatal_error(self) -> None:
        self._exit_renderables.append(Traceback(show_locals=False))
        self._close_messages_no_wait()


def decode_keys_leniently() -> None:
    """The driver decodes keys strictly, so one Latin-1 key would end the program."""
    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(codecs.getincrementaldecoder(name), "replace")
