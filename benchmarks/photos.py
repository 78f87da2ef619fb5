"""How well photos measure, and what the largest costs to open: `python -m benchmarks.photos`. Needs Linux."""

import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image

import tabletop
from tests.photos import MAT, Phone

_LARGEST = 16_320, 12_240
_OPEN_WITH_PEAK = r"""
import pathlib, re, sys, time
from tabletop.files.pictures import read_picture
start = time.time()
read_picture(pathlib.Path(sys.argv[1]))
peak = int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1])
print(f"{time.time() - start:.1f} s, {peak // 1000} MB")
"""


def phone_round_the_table(dice: np.random.Generator) -> Phone:
    """A phone 25 to 55 degrees above the table, just far enough away to hold all of it."""
    around, up, lens = dice.uniform(0, 2 * math.pi), math.radians(dice.uniform(25, 55)), int(dice.choice((24, 26, 28)))
    back = np.array([math.cos(around) * math.cos(up), math.sin(around) * math.cos(up), math.sin(up)])
    phones = (Phone(tuple(np.add((18, 18, 0), distance * back)), (18, 18, 0), lens=lens) for distance in range(30, 200))
    return next(each for each in phones if (abs(np.divide(each.pixels(MAT), each.size) - 0.5) < 0.48).all())


def report_errors(folder: Path, notes_its_lens: bool, seed: int) -> None:
    dice, errors = np.random.default_rng(seed), []
    for number in range(100):
        phone = phone_round_the_table(dice)
        file = phone.save(folder / f"{notes_its_lens}-{number}.jpg", notes_its_lens=notes_its_lens)
        photo = tabletop.read_photo(file, phone.pixels(MAT, dice), (36, 36))
        for foot in np.c_[dice.uniform(3, 33, (10, 2)), np.zeros(10)]:
            top = np.add(foot, (0, 0, dice.uniform(1, 6)))
            roof = np.add(top, (*dice.uniform(-2, 2, 2), 0))
            at_foot, at_top, on_roof = phone.pixels([foot, top, roof], dice)
            height = photo.height(at_foot, at_top)
            places = math.dist(photo.locate(at_foot), foot), math.dist(photo.locate(on_roof, height), roof)
            errors.append((places[0], abs(height - top[2]), places[1]))
    print("With EXIF:" if notes_its_lens else "Without:", end=" ")
    print('{:.2f}" on the ground, {:.2f}" in height, {:.2f}" on a roof'.format(*np.percentile(errors, 95, axis=0)))


def report_largest(folder: Path) -> None:
    image = Image.merge("RGB", [Image.radial_gradient("L")] * 3).resize(_LARGEST, Image.Resampling.NEAREST)
    image.save(folder / "large.jpg")
    image.save(folder / "large.png", compress_level=1)
    pillow_heif.from_pillow(image).save(
        folder / "large.heic", quality=30, tile_size=1024, enc_params={"preset": "ultrafast"}
    )
    for file in sorted(folder.glob("large.*")):
        print(f"200 megapixels as {file.suffix}:", end=" ", flush=True)
        subprocess.run([sys.executable, "-c", _OPEN_WITH_PEAK, file], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for has_exif in (True, False):
            report_errors(Path(scratch), has_exif, seed=0)
        report_largest(Path(scratch))
