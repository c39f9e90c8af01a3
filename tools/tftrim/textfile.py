"""Reads text files as editors really save them."""

import codecs
from pathlib import Path

from tftrim.errors import TftrimError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOS_END_OF_FILE = "\x1a"


def read_text(path: Path) -> str:
    """The file's text, with `\\n` line ends and no byte order mark, whatever its encoding."""
    try:
        content = path.read_bytes()
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise TftrimError(f"{path}: cannot be read: {cause}. Check the path.") from error
    text = _decode(content)
    if text is None or "\0" in text:
        raise TftrimError(f"{path}: is not a text file, or is damaged. Save it as UTF-8 text.")
    text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str | None:
    for encoding in _likely_encodings(content):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    # UTF-16 without a mark: in mostly Latin text, every other byte is zero.
    if content[1::2].count(0) > len(content) // 4:
        return ("utf-16-le",)
    if content[0::2].count(0) > len(content) // 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
