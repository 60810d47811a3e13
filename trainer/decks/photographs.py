"""A phone's photograph, made fit for a card: upright, small, and with nothing but its pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from trainer.core.errors import BaouloError
from trainer.decks.limits import MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PHOTOGRAPH_BYTES = 30 * MEGABYTE
MAX_PHOTOGRAPH_PIXELS = 80_000_000
LONGEST_SIDE = 1024

_QUALITY = 85
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG")


@dataclass(frozen=True, slots=True)
class Photograph:
    jpeg: bytes
    width: int
    height: int


def prepare_photograph(data: bytes) -> Photograph:
    """From JPEG, PNG, HEIC or WebP, told by content."""
    from PIL import Image, ImageOps

    with _opened(data) as image:
        # A JPEG can be decoded at a fraction of its size, and in a fraction of the time.
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        small = _in_eight_bits(image)
        small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        upright = _in_srgb(ImageOps.exif_transpose(small))
    # A new image has none of the old one's metadata.
    plain = Image.new("RGB", upright.size, "white")
    plain.paste(upright, mask=upright if upright.mode == "RGBA" else None)
    file = io.BytesIO()
    plain.save(file, "JPEG", quality=_QUALITY, optimize=True)
    return Photograph(file.getvalue(), *plain.size)


def check_photograph(jpeg: bytes) -> None:
    """Refuses what `prepare_photograph` cannot have made."""
    with _opened(jpeg) as image:
        if image.format != "JPEG" or max(image.size) > LONGEST_SIDE:
            raise BaouloError("decks.photo_damaged")
        image.load()


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    """Checks the limits before any pixel is decoded."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    if len(data) > MAX_PHOTOGRAPH_BYTES:
        raise BaouloError("decks.photo_too_big", limit=MAX_PHOTOGRAPH_BYTES // MEGABYTE)
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    too_many_pixels = BaouloError("decks.photo_too_many_pixels", limit=MAX_PHOTOGRAPH_PIXELS // 1_000_000)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PHOTOGRAPH_PIXELS:
                raise too_many_pixels
            yield image
    except BaouloError:
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except UnidentifiedImageError as error:
        began_as_one = data.startswith(_SIGNATURES) or data[4:11] in (b"ftyphei", b"ftypmif")
        raise BaouloError("decks.photo_damaged" if began_as_one else "decks.not_a_photo") from error
    except Exception as error:
        # Each decoder fails in ways of its own.
        raise BaouloError("decks.photo_damaged") from error


def _in_eight_bits(image: "Image") -> "Image":
    """In a mode that can be shrunk smoothly."""
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert("RGB") if image.mode in ("1", "P") else image


def _in_srgb(image: "Image") -> "Image":
    """Phones use wider colours, which would look dull once their profile is gone."""
    from PIL import ImageCms

    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)
