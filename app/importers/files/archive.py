"""Zip files, unpacked in memory within the limits."""

import io
import zipfile
import zlib

from app.importers.limits import MAX_BYTES, MAX_ZIP_MEMBERS, MEGABYTE, ImportProblem, at_most

DIRECTORY_ENTRY = b"PK\x01\x02"
ENCRYPTED = 0x1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def unpack(data: bytes) -> dict[str, bytes]:
    """The files in a zip by name, without folders and what a Mac adds."""
    # Counted before opening: zipfile builds an object for every entry, whatever the header claims.
    at_most(MAX_ZIP_MEMBERS, data.count(DIRECTORY_ENTRY), "The zip holds more than {} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            at_most(MAX_BYTES // MEGABYTE, size / MEGABYTE, "The zip unpacks to more than {} MB.")
            return {member.filename: _content(archive, member) for member in archive.infolist() if _wanted(member)}
    except DAMAGE as error:
        raise ImportProblem("The zip (.rosz or .xlsx) is damaged or cut short. Save or download it again.") from error


def _wanted(member: zipfile.ZipInfo) -> bool:
    folder, _, name = member.filename.rpartition("/")
    return bool(name) and "__MACOSX" not in folder and name != ".DS_Store" and not name.startswith("._")


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & ENCRYPTED:
        raise ImportProblem("The zip is protected by a password. Save it without one.")
    # Only deflate can be told to stop at the size that the header states.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ImportProblem("The zip uses an unusual kind of compression. Unpack it first.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
