"""The pages of a TIFF, PNG or JPEG file."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, TiffImagePlugin

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.limits import (
    LONGEST_SIDE_READ,
    SHORTEST_SIDE_READ,
    check_pages,
    check_pixels,
    too_many_pixels,
)
from titlechain.intake.pages import Picture, ReadPage, Scan

_LETTER_WIDTH = 612  # points
_ORIENTATION, _SUBFILE_TYPE = 274, 254
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError, struct.error, Warning)


class ImageFile:
    def __init__(self, content: bytes, file: str) -> None:
        self._file = file
        # Opened by its own class, since `Image.open` has a lower pixel limit than ours.
        kind = {
            b"\x89": PngImagePlugin.PngImageFile,
            b"\xff": JpegImagePlugin.JpegImageFile,
        }.get(content[:1], TiffImagePlugin.TiffImageFile)
        with self._reporting_damage(1):
            self._image = kind(io.BytesIO(content))
        self._frames = self._page_frames()

    def pages(self) -> list[ReadPage | Scan]:
        return [Scan(number) for number in range(1, len(self._frames) + 1)]

    def picture(self, number: int, without_text: bool = False) -> Picture:
        with self._reporting_damage(number):
            self._image.seek(self._frames[number - 1])
            across, down = (float(dots) for dots in self._image.info.get("dpi", (0, 0)))
            if self._image.getexif().get(_ORIENTATION, 1) > 4:
                across, down = down, across
            image = _grey(ImageOps.exif_transpose(self._image) or self._image)
        # A fax has half as many dots down as across.
        stretch = across / down if down > 0 and 0.25 <= across / down <= 4 else 1.0
        width, height = float(image.width), image.height * stretch
        points = 72 / across if across > 96 and 3 <= min(width, height) / across <= 40 else 0.0
        points = points or _LETTER_WIDTH / min(width, height)
        side = max(width, height)
        scale = min(max(side, SHORTEST_SIDE_READ), LONGEST_SIDE_READ) / side
        size = max(round(width * scale), 32), max(round(height * scale), 32)
        return Picture(image.resize(size, Image.Resampling.LANCZOS), points / scale)

    def close(self) -> None:
        self._image.close()

    def _page_frames(self) -> list[int]:
        if not isinstance(self._image, TiffImagePlugin.TiffImageFile):
            check_pixels(*self._image.size, self._file, 1)
            return [0]
        frames: list[int] = []
        frame = 0
        while True:
            with self._reporting_damage(len(frames) + 1):
                try:
                    self._image.seek(frame)
                except EOFError:
                    return frames
            if not (frame and self._image.tag_v2.get(_SUBFILE_TYPE, 0) & 1):  # a thumbnail
                frames.append(frame)
                check_pixels(*self._image.size, self._file, len(frames))
            frame += 1
            check_pages(frame, self._file)

    @contextmanager
    def _reporting_damage(self, page: int) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                # Pillow only warns when a TIFF ends before its next page, and drops that page.
                warnings.filterwarnings("error", "(?i).*(truncated|corrupt exif)", module=".*Tiff")
                if not isinstance(getattr(self, "_image", None), TiffImagePlugin.TiffImageFile):
                    warnings.simplefilter("ignore")
                yield
        except Image.DecompressionBombError:
            raise too_many_pixels(self._file, page) from None
        except _DAMAGE:
            raise TitlechainError(
                self._file,
                "the image is truncated or damaged",
                "Download or scan it again.",
                f"page {page}" if page > 1 else None,
            ) from None


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which a plain conversion would clip to white
        return image.convert("I").point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode == "LA" else "RGBA")
        paper = Image.new("L", image.size, 255)
        paper.paste(image.convert("L"), mask=image.getchannel("A"))
        return paper
    return image.convert("L")
