"""The ZIP file of parts that holds a Word file, an OpenDocument or an e-book."""

import io
import posixpath
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.formats.office.body import DAMAGED, TOO_BIG, Body

PART_BYTES = 128 << 20
_BAD_PART = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, KeyError)


class Package:
    def __init__(self, data: bytes, body: Body) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _BAD_PART:
            raise UnreadableError(tr(DAMAGED)) from None
        self._body = body
        self._parts = {info.filename.lower(): info for info in self._zip.infolist()}
        body.has_pictures |= any(name.endswith((".png", ".jpg", ".jpeg", ".gif", ".tif")) for name in self._parts)

    def read(self, name: str) -> bytes:
        """Nothing, if the part is missing or damaged."""
        part = self._parts.get(name.lower())
        if part is None:
            return b""
        self._body.unpacked += part.file_size
        if part.file_size > PART_BYTES or self._body.unpacked > limits.DIRECT_BYTES:
            raise UnreadableError(tr(TOO_BIG))
        try:
            with self._zip.open(part) as stream:
                return stream.read(part.file_size)
        except _BAD_PART:
            return b""

    def tree(self, name: str, lenient: bool = False) -> Any:
        """The root element of a part. No entity is expanded, and no other file opened."""
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, recover=lenient)
        try:
            root = etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise UnreadableError(tr(TOO_BIG if "depth" in str(error) else DAMAGED)) from None
        if root is None:
            raise UnreadableError(tr(DAMAGED))
        return root


def beside(part: str, target: str) -> str:
    """The name of the part that another refers to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(target))).lstrip("/")


def name_of(element: Any) -> str:
    """Without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
