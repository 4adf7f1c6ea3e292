"""The clipboard of the computer that Wordkin runs on."""

import os
import subprocess
import sys

_PATIENCE = 3  # seconds

# pyperclip does not notice that xclip or the like has failed, so the text is read back. Qt is hidden from it,
# because Qt's clipboard would end with the process.
_COPY = """
import sys
sys.modules.update(qtpy=None, PyQt5=None)
import pyperclip
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
sys.exit(pyperclip.paste().split() != text.split())
"""


def copy_locally(text: str) -> bool:
    """Whether the text is now on the user's clipboard. Over SSH, this computer's is not theirs.

    A process of its own keeps a clipboard program from writing on the screen, or hanging the workbench.
    """
    if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
        return False
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", _COPY],
            input=text.encode(errors="replace"),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE,
            start_new_session=True,  # xclip holds the text, and must outlive the terminal
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
