"""A phone's camera, and the dispute that it is pointed at: a shooter upstairs, behind a window."""

import math

import numpy as np
from PIL import ExifTags, Image

from tabletop.render.camera import Camera
from tests.tables import box, model, table

MAT = [(0, 0, 0), (36, 0, 0), (36, 36, 0), (0, 36, 0)]


class Phone:
    def __init__(self, eye=(18, -24, 30), focus=(18, 14, 0), size=(4032, 3024), lens=26):
        self.size, self.lens = size, lens
        focal_length = lens * math.hypot(*size) / math.hypot(36, 24)
        self.camera = Camera(eye, focus, 2 * math.degrees(math.atan(size[1] / 2 / focal_length)))

    def pixel(self, point):
        return self.camera.pixel_of(point, self.size)

    def pixels(self, points, dice=None, miss=2):
        exact = np.array([self.pixel(point) for point in points])
        return [tuple(each) for each in (exact + (dice.normal(0, miss, exact.shape) if dice else 0)).tolist()]

    def save(self, file, image=None, notes_its_lens=True):
        exif = Image.Exif()
        if notes_its_lens:
            exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = self.lens
        (image or Image.new("L", self.size, 128)).save(file, exif=exif)
        return file


def upstairs(target=(18, 6)):
    """The wall's near face is at y = 18, and the floor is behind it."""
    window = {"along": 3, "width": 1.6, "sill": 3.7, "height": 1.2}
    wall = {"id": "wall", "wall": [[15, 18.125], [21, 18.125]], "height": 5.2, "thickness": 0.25, "openings": [window]}
    usual = {"base": "32mm", "height": 1.4}
    floor = box("floor", (6, 5, 0.15), (18, 20.5, 3.15))
    return table(wall, floor, model("a", 18, 18.89, 3.3, **usual), model("b", *target, 0, **usual))


# The points that a player clicks for each thing.
WALL, WINDOW = [(15, 18, 0), (21, 18, 0), (21, 18, 5.2)], [(17.2, 18, 3.7), (18.8, 18, 4.9)]
FLOOR = [(21, 18, 3.3), (21, 23, 3.3), (15, 23, 3.3)]
