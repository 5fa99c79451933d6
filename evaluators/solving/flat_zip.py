"""A zip whose bytes depend on its files alone."""

import io
import zipfile
from collections.abc import Mapping

_UNIX = 3


def flat_zip(files: Mapping[str, bytes], *, compressed: bool = True) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, 0o100644 << 16
            member.compress_type = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
            archive.writestr(member, content)
    return buffer.getvalue()
