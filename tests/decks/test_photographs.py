import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, PngImagePlugin
from PIL.ExifTags import GPS, IFD, Base
from pillow_heif import register_heif_opener

from trainer.core.errors import BaouloError
from trainer.decks.photographs import (
    LONGEST_SIDE,
    MAX_PHOTOGRAPH_BYTES,
    check_photograph,
    prepare_photograph,
)

register_heif_opener()
FORMATS = ["JPEG", "PNG", "HEIF", "WEBP"]
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
# How a camera stores an upright picture under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}


def portrait(width=64, height=96):
    """Blue, with a red top left corner."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height // 2))
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def prepared(data):
    return Image.open(io.BytesIO(prepare_photograph(data).jpeg))


def corners(image):
    right, bottom = image.width - 5, image.height - 5
    return [image.getpixel(at) for at in ((4, 4), (right, 4), (4, bottom), (right, bottom))]


def like(*colours):
    return [pytest.approx(colour, abs=12) for colour in colours]


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("kind", FORMATS)
def test_it_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[Base.Orientation] = orientation
    image = prepared(saved(portrait().transpose(STORED[orientation]), kind, exif=exif.tobytes()))
    assert image.size == (64, 96)
    assert corners(image) == like(RED, BLUE, BLUE, BLUE)


@pytest.mark.parametrize("kind", FORMATS)
def test_nothing_but_the_pixels_is_kept(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[Base.Artist] = "SECRET"
    exif.get_ifd(IFD.GPSInfo)[GPS.GPSMapDatum] = "SECRET"
    text.add_text("comment", "SECRET")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    options = {"xmp": b"<x>SECRET</x>", "comment": "SECRET", "pnginfo": text, "icc_profile": profile}
    data = saved(portrait(), kind, exif=exif.tobytes(), **options) + b"SECRET"
    assert data.count(b"SECRET") > 2
    assert b"SECRET" not in prepare_photograph(data).jpeg
    assert [marker for marker, _ in prepared(data).applist] == ["APP0"]


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (3000, 4000)), ("PNG", (1200, 1600))])
def test_a_large_one_is_shrunk_in_proportion(kind, size):
    photograph = prepare_photograph(saved(portrait(*size), kind))
    assert (photograph.width, photograph.height) == (768, LONGEST_SIDE)
    check_photograph(photograph.jpeg)


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (16, 16), (0, 0, 0, 0)), "PNG", {}, WHITE),
        (Image.new("LA", (16, 16), (0, 0)), "PNG", {}, WHITE),
        (Image.new("P", (16, 16), 0), "PNG", {"transparency": 0}, WHITE),
        (Image.new("I;16", (16, 16), 0x8000), "PNG", {}, (128, 128, 128)),
        (Image.new("1", (16, 16), 1), "PNG", {}, WHITE),
        (Image.new("CMYK", (16, 16), (0, 255, 255, 0)), "JPEG", {}, RED),
        (Image.new("RGB", (16, 16), RED), "JPEG", {"icc_profile": b"no profile"}, RED),
        (Image.new("RGB", (16, 16), RED), "JPEG", {"exif": b"Exif\0\0no tags"}, RED),
    ],
)
def test_any_kind_of_pixel_keeps_its_colour(image, kind, options, colour):
    assert corners(prepared(saved(image, kind, **options))) == like(*[colour] * 4)


def png_claiming(side):
    data = saved(portrait(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def noisy(kind):
    return saved(Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3)), kind)


REFUSED = {
    "empty": (lambda: b"", "not_a_photo"),
    "pdf": (lambda: b"%PDF-1.7", "not_a_photo"),
    "svg": (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_a_photo"),
    "tiff": (lambda: saved(portrait(), "TIFF"), "not_a_photo"),
    "too big": (lambda: noisy("JPEG") + bytes(MAX_PHOTOGRAPH_BYTES), "photo_too_big"),
    "81 megapixels": (lambda: png_claiming(9000), "photo_too_many_pixels"),
    "3,600 megapixels": (lambda: png_claiming(60_000), "photo_too_many_pixels"),
    **{f"{kind} cut short": (lambda kind=kind: noisy(kind)[:-900], "photo_damaged") for kind in FORMATS},
    **{f"{kind} begun": (lambda kind=kind: noisy(kind)[:24], "photo_damaged") for kind in FORMATS},
}


@pytest.mark.parametrize("read", [prepare_photograph, check_photograph])
@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_with_its_cause(make, reason, read):
    with pytest.raises(BaouloError) as refusal:
        read(make())
    assert refusal.value.key == f"decks.{reason}"


@pytest.mark.parametrize(
    "data", [saved(portrait(), "PNG"), saved(portrait(1100, 16), "JPEG")], ids=["png", "wide"]
)
def test_an_imported_one_must_be_a_small_jpeg(data):
    with pytest.raises(BaouloError):
        check_photograph(data)
