"""Brings each catalogue up to date with the code, compiles it, and lists its faults: python tests/catalogue.py"""

import ast
import io
import re
import sys
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from wordkin.corpus.base.messages import LANGUAGES
from wordkin.corpus.base.options import options_of
from wordkin.corpus.model.settings import Reading
from wordkin.engine.pipeline.settings import Settings

ROOT = Path(__file__).parent.parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
MARKS = {"tr": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are the message


def path_of(code):
    return ROOT / "corpus" / "data" / "locale" / code / "LC_MESSAGES" / "wordkin.po"


def read(code):
    with path_of(code).open("rb") as file:
        return read_po(file)


def messages_in(source):
    """Babel's own extractor misses the calls inside an f-string on Python 3.11."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (count := MARKS.get(getattr(node.func, "id", None))):
            texts = tuple(each.value for each in node.args[:count] if isinstance(each, ast.Constant))
            if texts:
                yield texts if count > 1 else texts[0]


def marked():
    """Every message in the code, and the names of the settings, which are made from their declarations."""
    template = Catalog()
    for folder in ("corpus", "engine", "tui"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for message in messages_in(path.read_text("utf-8")):
                template.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for declared in (Reading, Settings):
        for option in options_of(declared).values():
            template.add(option.name.replace("_", " "), locations=[("corpus/base/options.py", None)])
    return template


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def fields(text):
    """With their formats. Those with % are argparse's."""
    named = {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}
    return named | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def faults(template, catalogue):
    found = []
    for message in filter(lambda each: each.id, template):
        english = forms(message.id)
        translated = catalogue.get(english[0])
        if translated is None or translated.fuzzy or not all(forms(translated.string)):
            found.append(("missing", english[0]))
        elif any(fields(each) != fields(english[-1]) for each in forms(translated.string)):
            found.append(("other fields", english[0]))
    return found


def compiled(catalogue):
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(code, catalogue):
    with path_of(code).open("wb") as file:
        write_po(file, catalogue, width=120, sort_by_file=True, ignore_obsolete=True, include_lineno=False)
    path_of(code).with_suffix(".mo").write_bytes(compiled(read(code)))


def update():
    template = marked()
    found = []
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)
        found += [f"{code}: {fault}: {message!r}" for fault, message in faults(template, catalogue)]
    return "\n".join(found) or None


if __name__ == "__main__":
    sys.exit(update())
