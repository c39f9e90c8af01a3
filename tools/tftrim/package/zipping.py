"""Zip files that depend on their entries alone."""

import io
import zipfile
from collections.abc import Mapping

_EARLIEST_TIME = (1980, 2, 1, 0, 0, 0)  # January would fall before zip's epoch in some time zones.
_UNIX, _PLAIN_FILE = 3, 0o100644


def zipped(entries: Mapping[str, bytes]) -> bytes:
    """The same bytes wherever Python has the same kind of zlib: zlib-ng compresses differently."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(entries):
            entry = zipfile.ZipInfo(name, _EARLIEST_TIME)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE << 16
            archive.writestr(entry, entries[name], zipfile.ZIP_DEFLATED, compresslevel=9)
    return content.getvalue()
