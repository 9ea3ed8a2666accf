"""Image files as pictures of pages, without running OCR."""

import io

import pytest
from PIL import Image

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.images import ImageFile


def saved(image, kind, **options):
    written = io.BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def pictures(content):
    file = ImageFile(content, "scan")
    return [file.picture(page.number) for page in file.pages()]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_a_truncated_image_says_so(kind):
    content = saved(Image.effect_noise((300, 400), 60), kind)
    with pytest.raises(TitlechainError, match="truncated"):
        pictures(content[: len(content) // 2])


@pytest.mark.parametrize("compression", ["raw", "group4"])
def test_a_tiff_that_lost_its_last_pages_says_so(compression):
    page = Image.effect_noise((300, 400), 60).convert("1")
    content = saved(page, "TIFF", save_all=True, append_images=[page] * 2, compression=compression)
    assert len(pictures(content)) == 3
    with pytest.raises(TitlechainError, match="truncated"):
        pictures(content[: len(content) // 2])


def test_too_many_pixels_are_refused():
    with pytest.raises(TitlechainError, match="150 million pixels"):
        ImageFile(saved(Image.new("1", (13_000, 12_000)), "PNG", compress_level=1), "scan")


def test_a_fax_is_given_its_true_shape():
    [picture] = pictures(saved(Image.new("1", (1734, 1078), 1), "TIFF", dpi=(204, 98)))
    assert [round(side * picture.points) for side in picture.image.size] == [612, 792]


def test_a_photograph_is_turned_as_its_camera_says():
    tags = Image.Exif()
    tags[274] = 6
    [picture] = pictures(saved(Image.new("RGB", (400, 300)), "JPEG", exif=tags))
    assert picture.image.height > picture.image.width


@pytest.mark.parametrize(
    ("mode", "colour", "level"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128)]
)
def test_transparent_and_deep_images_keep_their_shade(mode, colour, level):
    [picture] = pictures(saved(Image.new(mode, (60, 80), colour), "PNG"))
    assert picture.image.getpixel((9, 9)) == level
