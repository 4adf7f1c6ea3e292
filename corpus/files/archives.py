"""ZIP and tar archives as folders. Members are unpacked to a temporary folder, under numbers and never their names."""

import lzma
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from wordkin.corpus.base import limits, progress
from wordkin.corpus.base.errors import LimitError, UnreadableError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.atomic import explained
from wordkin.corpus.files.decode import BLOCK_BYTES, Source
from wordkin.corpus.files.index_file import MANIFEST
from wordkin.corpus.files.sources import File, is_lock_file, reason, too_much_text, without_paperwork
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.text.normalise import well_formed

_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", MANIFEST}  # a ZIP file with one of these is no archive
_NAME_ENCODINGS = ("utf-8", "gb18030", "big5", "cp932", "cp949", "cp866", "cp850")  # as Windows writes them
_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8 = 0x800
_MEMBER_BYTES = 512  # what a member counts for at least, so that empty ones reach the limit too
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, UnicodeError)


@dataclass(frozen=True)
class _Member:
    name: str  # bytes of an unknown encoding are surrogate escapes
    size: int
    open: Callable[[], Any]
    refusal: str = ""


Lister = Callable[[IO[bytes]], Iterator[_Member]]


@contextmanager
def unpacked(files: Sequence[File], report: Report, limit: int | None, encoding: str = "") -> Iterator[list[File]]:
    """The files, with its members in place of each archive. They last as long as the context."""
    with ExitStack() as stack:
        unpacker = _Unpacker(files, report, limit, encoding, stack)
        yield [member for file in files for member in unpacker.expand(file, 1, alone=len(files) == 1)]


class _Unpacker:
    def __init__(
        self, files: Sequence[File], report: Report, limit: int | None, encoding: str, stack: ExitStack
    ) -> None:
        self.files = files
        self.report = report
        self.limit = limit
        self.encoding = encoding
        self.stack = stack
        self.used = 0
        self.copies = 0

    @cached_property
    def folder(self) -> Path:
        temporary = Path(tempfile.gettempdir())
        with explained(temporary):
            return self.stack.enter_context(working_folder(temporary))

    @cached_property
    def room(self) -> int:
        """An index takes any amount of text, but not from an archive that grows as no text does."""
        if self.limit is not None:
            return self.limit
        return max(
            limits.DIRECT_BYTES, limits.ARCHIVE_GROWTH * sum(Path(file.path).stat().st_size for file in self.files)
        )

    def expand(self, file: File, depth: int, alone: bool) -> list[File]:
        try:
            source = Source(file, self.report)
            lister = _lister(source)
        except UnreadableError:
            return [file]  # it is reported when it is read
        if lister is None:
            return [file]
        try:
            members = self._unpack(source, lister, depth, alone)
        except UnreadableError as error:
            self.report.skip(file.name, 0, Cause(str(error)))
            return []
        return [each for member in members for each in self.expand(member, depth + 1, alone and len(members) == 1)]

    def _unpack(self, source: Source, lister: Lister, depth: int, alone: bool) -> list[File]:
        """As in a folder, the members come in order of name, and a lone archive's entries are the groups."""
        archive = source.file
        if depth > limits.ARCHIVE_DEPTH:
            message = N_("archives are nested more than {limit} deep; unpack the outer ones first")
            raise UnreadableError(tr(message, limit=limits.ARCHIVE_DEPTH))
        stored, copies = self._copy_all(source, lister)
        if not stored:
            raise UnreadableError(tr("the archive is empty"))
        paths = [_parts(name) for name in self._decoded(stored, archive.name)]
        kept = []
        for parts, copy in sorted(zip(paths, copies, strict=True), key=lambda each: each[0]):
            if isinstance(copy, Cause):
                self.report.skip("/".join([archive.name, *parts]), 0, copy)
            else:
                kept.append((parts, copy))
        self.report.decide(archive.name, tr("the archive was read as a folder"))
        top = _shared_folders([parts for parts, _ in kept])
        if alone:
            files = [File("/".join(parts), copy, parts[top]) for parts, copy in kept]
        else:
            files = [File("/".join([archive.name, *parts]), copy, archive.group) for parts, copy in kept]
        return without_paperwork(files, [len(parts) == top + 1 for parts, _ in kept], self.report)

    def _copy_all(self, source: Source, lister: Lister) -> tuple[list[str], list[Path | Cause]]:
        """Each member's stored name, and its copy or the reason why it has none."""
        names = []
        copies = []
        size = Path(source.file.path).stat().st_size
        before = self.used
        with source.open() as stream:
            try:
                for member in lister(stream):
                    self._count(max(member.size, _MEMBER_BYTES), source.file)
                    done = self.used - before
                    progress.report(tr("unpacking"), done, max(done, 3 * size))  # text packs to about a third
                    copies.append(self._copy(member))
                    names.append(member.name)
            except (*_DAMAGE, NotImplementedError):
                raise UnreadableError(tr("the archive is damaged or cut short; copy or download it again")) from None
        return names, copies

    def _count(self, size: int, archive: File) -> None:
        self.used += size
        if self.used <= self.room:
            return
        if self.limit is not None:
            raise too_much_text(self.limit)
        message = N_("{file} unpacks to more than {limit} times its size. If that is right, unpack it yourself")
        raise LimitError(tr(message, file=archive.name, limit=limits.ARCHIVE_GROWTH))

    def _copy(self, member: _Member) -> Path | Cause:
        if any(part.startswith(".") or part == "__MACOSX" for part in _parts(member.name)):
            return Cause(tr("hidden"), routine=True)
        if any(map(is_lock_file, _parts(member.name))):
            return Cause(tr("the lock file of an open Office document"), routine=True)
        if member.refusal:
            return Cause(member.refusal)
        self.copies += 1
        path = self.folder / str(self.copies)
        try:
            with explained(path), path.open("xb") as copy:
                copy.writelines(_blocks(member))
        except UnreadableError as error:
            return Cause(str(error))
        return path

    def _decoded(self, names: list[str], archive: str) -> list[str]:
        """Older archivers store names in the code page of their system, and do not say which."""
        unknown = {name: name.encode(errors="surrogateescape") for name in names if name != well_formed(name)}
        if not unknown:
            return names
        import chardet

        sample = b"\n".join(unknown.values())
        guess = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")["encoding"]
        given = "" if self.encoding.lower().startswith("utf") else self.encoding
        encoding = (given or guess or "cp850").lower()
        self.report.decide(archive, tr("the names of the files were read as {encoding}", encoding=encoding))
        return [unknown[name].decode(encoding, "replace") if name in unknown else name for name in names]


def _lister(source: Source) -> Lister | None:
    """What lists the members of a file, if it is an archive."""
    if source.head[257:263] in (b"ustar\0", b"ustar ") or (source.suffix in (".tar", ".tgz") and b"\0" in source.head):
        return _tar_members
    if source.suffix not in (".zip", "") or not source.head.startswith((b"PK\3\4", b"PK\5\6", b"PK\7\x08")):
        return None
    with source.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                return _zip_members if _DOCUMENT_PARTS.isdisjoint(archive.namelist()) else None
        except (*_DAMAGE, NotImplementedError):
            return _zip_members


def _zip_members(stream: IO[bytes]) -> Iterator[_Member]:
    with zipfile.ZipFile(stream) as archive:
        for info in archive.infolist():
            name = info.orig_filename
            if not info.flag_bits & _ZIP_UTF8:
                name = name.encode("cp437").decode(errors="surrogateescape")
            refusal = ""
            if info.flag_bits & _ZIP_ENCRYPTED:
                refusal = tr("it has a password; unpack the archive and open the folder")
            elif stat.S_ISLNK(info.external_attr >> 16):
                refusal = tr("not a regular file")
            if not info.orig_filename.endswith("/"):
                yield _Member(name, info.file_size, partial(archive.open, info), refusal)


def _tar_members(stream: IO[bytes]) -> Iterator[_Member]:
    with tarfile.open(fileobj=stream, mode="r:", encoding="utf-8") as archive:
        for info in archive:
            if not info.isdir():
                refusal = "" if info.isfile() else tr("not a regular file")
                yield _Member(info.name, info.size, partial(archive.extractfile, info), refusal)
        # tarfile takes a header that is cut short for the end, and only the end has a compressed file's checksum.
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError
        stream.read(BLOCK_BYTES)


def _blocks(member: _Member) -> Iterator[bytes]:
    """Neither library gives more bytes than a member declares."""
    try:
        with member.open() as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block
    except NotImplementedError as error:
        raise UnreadableError(tr("{cause}; unpack the archive and open the folder", cause=reason(error))) from None
    except _DAMAGE:
        raise UnreadableError(tr("it is damaged; copy or download the archive again")) from None


def _parts(name: str) -> list[str]:
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")] or ["-"]


def _shared_folders(paths: list[list[str]]) -> int:
    """How many folders wrap all the members, as when a folder was packed whole."""
    depth = 0
    while paths and all(len(parts) > depth + 1 and parts[depth] == paths[0][depth] for parts in paths):
        depth += 1
    return depth
