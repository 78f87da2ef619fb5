"""A photo under the table."""

import itertools

import numpy as np
import pytest
from PIL import Image, ImageDraw

import tabletop
from tabletop.files import pictures
from tabletop.files.editing.keys import new_table
from tabletop.files.pictures import with_picture
from tabletop.scene.picture import over_picture, straightened, table_to_picture, to_picture, with_picture_turned
from tests.files.foreign_files import SCHEMA, reloaded

TABLE = new_table(SCHEMA, size=(48, 36))
SPOTS = {"red": (5, 7), "lime": (40, 30), "blue": (24, 18)}
# How the sensor's rows lie for each EXIF orientation.
STORED = {1: None, 3: Image.Transpose.ROTATE_180, 6: Image.Transpose.ROTATE_90, 8: Image.Transpose.ROTATE_270}


def pixel_of(x, y):
    """Through a pinhole camera that stands off the near edge, to one side, and looks down at the middle."""
    eye = np.array((14.0, -28, 42))
    ahead = (24, 18, 0) - eye
    right = np.cross(ahead, (0.1, 0, 1))
    axes = np.array([axis / np.linalg.norm(axis) for axis in (right, np.cross(ahead, right), ahead)])
    across, down, depth = axes @ ((x, y, 0) - eye)
    return 800 + 1200 * across / depth, 600 + 1200 * down / depth


CORNERS = [pixel_of(*corner) for corner in ((0, 0), (48, 0), (48, 36), (0, 36))]


def to_table(board, pixel):
    x, y, weight = np.linalg.solve(table_to_picture(board), (*pixel, 1.0))
    return x / weight, y / weight


def photo(folder, orientation=1):
    picture, exif = Image.new("RGB", (1600, 1200), "black"), Image.Exif()
    for colour, (x, y) in SPOTS.items():
        rim = [pixel_of(x + 0.6 * np.cos(angle), y + 0.6 * np.sin(angle)) for angle in np.arange(0, 6.28, 0.1)]
        ImageDraw.Draw(picture).polygon(rim, colour)
    exif[0x0112] = orientation
    (picture.transpose(STORED[orientation]) if STORED[orientation] else picture).save(folder / "photo.jpg", exif=exif)
    return folder / "photo.jpg"


@pytest.mark.parametrize(("orientation", "longest_side"), [*((each, 4096) for each in STORED), (6, 900)])
def test_a_slanted_photo_is_straightened_to_a_tenth_of_an_inch(tmp_path, monkeypatch, orientation, longest_side):
    monkeypatch.setattr(pictures, "LONGEST_SIDE", longest_side)
    scene = with_picture(TABLE, photo(tmp_path, orientation), np.round(CORNERS).tolist())
    board = reloaded(scene, tmp_path / "table.toml").board
    mat = np.asarray(straightened(board, 960))
    for channel, spot in enumerate(SPOTS.values()):
        row, column = np.argwhere(mat[:, :, channel] > 128).mean(axis=0) + 0.5
        assert np.hypot(column / 20 - spot[0], 36 - row / 20 - spot[1]) < 0.1
        assert to_table(board, pixel_of(*spot)) == pytest.approx(spot, abs=0.05)
        assert to_picture(board, spot) == pytest.approx(pixel_of(*spot), abs=1)


def test_corners_can_be_clicked_in_any_order(tmp_path):
    file = photo(tmp_path)
    assert len({with_picture(TABLE, file, clicks).picture for clicks in itertools.permutations(CORNERS)}) == 1


def test_a_picture_can_be_turned_and_taken_away(tmp_path):
    scene = with_picture_turned(with_picture(TABLE, photo(tmp_path), CORNERS))
    assert to_table(scene.board, CORNERS[0]) == pytest.approx((48, 0), abs=0.01)
    assert over_picture(scene, None) == TABLE


@pytest.mark.parametrize(
    ("clicks", "words"),
    [
        (CORNERS[:3], "exactly four"),
        ([*CORNERS[:3], CORNERS[0]], "same place"),
        ([(0, 0), (100, 0), (200, 1), (100, 100)], "in a line"),
        ([(0, 0), (200, 0), (100, 200), (100, 50)], "inside the other three"),
    ],
)
def test_corners_that_are_no_mat_are_refused(tmp_path, clicks, words):
    with pytest.raises(tabletop.SceneError, match=f"photo.jpg: .*{words}"):
        with_picture(TABLE, photo(tmp_path), clicks)


@pytest.mark.parametrize(("length", "words"), [(0, "empty"), (2, "damaged"), (9000, "cut off")])
def test_a_broken_picture_is_refused(tmp_path, length, words):
    file = photo(tmp_path)
    file.write_bytes(file.read_bytes()[:length])
    with pytest.raises(tabletop.SceneError, match=f"photo.jpg .*{words}"):
        with_picture(TABLE, file)
