"""Saves pictures."""

import io
from pathlib import Path

from PIL import Image

from .safe_writing import write_whole


def write_png(image: Image.Image, path: Path) -> None:
    """Raises SceneError if it cannot, and then any file already there is unchanged."""
    content = io.BytesIO()
    image.save(content, "PNG")
    write_whole(path, content.getvalue())
