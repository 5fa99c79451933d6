"""Images and folders for a contest's page."""

import io

from PIL import Image


def picture(colour="red", kind="PNG", size=(40, 30), **options):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def write_files(folder, files):
    """Texts are saved as UTF-8."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
