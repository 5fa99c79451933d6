"""Telling that a file is a picture, and nothing that a browser could run."""

import io
import re
import unicodedata

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import say
from leaderboard.service.errors import Invalid
from leaderboard.service.views import View

MOST_IMAGES = 50
MOST_IMAGE_BYTES = 5 * MEGABYTE
MOST_PIXELS = 25_000_000
MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}

_NAME = re.compile(r'[^./\\<>"][^/\\<>"]{0,99}')
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


class Picture(View):
    media_type: str
    bytes: int
    width: int
    height: int


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    has_controls = any(unicodedata.category(one).startswith("C") for one in name)
    if has_controls or not _NAME.fullmatch(name):
        raise Invalid(say("contest-page.bad-image-name", name=name[:120]))
    return name


def require_small(name: str, size: int) -> None:
    if size > MOST_IMAGE_BYTES:
        raise Invalid(say("contest-page.large-image", name=name, most=MOST_IMAGE_BYTES // MEGABYTE))


def require_few(count: int) -> None:
    if count > MOST_IMAGES:
        raise Invalid(say("contest-page.too-many-images", most=MOST_IMAGES))


def picture_in(name: str, content: bytes) -> Picture:
    """Its bytes decide what it is, whatever its name says."""
    from PIL import Image

    require_small(name, len(content))
    too_wide = Invalid(say("contest-page.many-pixels", name=name, most=MOST_PIXELS // 10**6))
    try:
        with Image.open(io.BytesIO(content), formats=list(MEDIA_TYPES)) as image:
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.load()
            if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                width, height = height, width
            # A phone's JPEG may call itself MPO.
            media_type = MEDIA_TYPES.get(image.format or "", MEDIA_TYPES["JPEG"])
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_wide from None
    except Exception:
        # Pillow's readers fail in many plain ways.
        raise Invalid(say("contest-page.not-an-image", name=name)) from None
    return Picture(media_type=media_type, bytes=len(content), width=width, height=height)
