"""Measuring in 3D from one photo, tracing on it, and how honest its accuracy is."""

from dataclasses import replace

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

import tabletop
from tabletop import SceneError
from tabletop.files.kit import kit_piece
from tabletop.files.pictures import read_picture
from tabletop.scene.board import Picture
from tabletop.scene.perspective import fitted_camera
from tabletop.tracing.clicks import Traced
from tabletop.tracing.judging import judged, with_reading
from tabletop.tracing.tracing import Tracing
from tests.photos import FLOOR, MAT, WALL, WINDOW, Phone, upstairs
from tests.tables import table

PHONE = Phone(eye=(46, -16, 30), focus=(19, 16, 0), size=(1600, 1200))


@pytest.mark.parametrize("notes_its_lens", [True, False])
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_exact_clicks_give_exact_places_and_heights(tmp_path, suffix, notes_its_lens):
    phone = Phone(eye=(60, -30, 45), size=(800, 600), lens=50)
    file = phone.save(tmp_path / f"photo.{suffix}", notes_its_lens=notes_its_lens)
    photo = tabletop.read_photo(file, phone.pixels(MAT), ("3ft", 36))
    assert photo.locate(phone.pixel((9, 30, 4)), z=4) == pytest.approx((9, 30, 4), abs=0.02)
    assert photo.height(phone.pixel((20, 7, 3)), phone.pixel((20, 7, 5.5)), z=3) == pytest.approx(2.5, abs=0.02)


def test_a_sheet_of_paper_will_do_and_a_lens_that_was_noted_wrongly_is_solved_for(tmp_path):
    phone, paper = Phone(eye=(16, -10, 12), focus=(5, 5, 0), size=(800, 600), lens=40), (11, 8.5)
    corners, phone.lens = phone.pixels(np.array(MAT) / 36 * (*paper, 0)), 24
    photo = tabletop.read_photo(phone.save(tmp_path / "cropped.jpg"), corners, paper)
    assert photo.height(phone.pixel((2, 11, 0)), phone.pixel((2, 11, 3))) == pytest.approx(3, abs=0.02)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "heic"])
@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_a_photo_is_read_upright_with_its_lens(tmp_path, suffix, orientation):
    upright, exif = Image.new("RGB", (128, 64), "black"), Image.Exif()
    upright.paste("white", (0, 0, 32, 32))
    turn = {3: Image.ROTATE_180, 6: Image.ROTATE_90, 7: Image.TRANSVERSE}.get(orientation)
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = 26
    stored, file = upright if turn is None else upright.transpose(turn), tmp_path / f"photo.{suffix}"
    (pillow_heif.from_pillow(stored) if suffix == "heic" else stored).save(file, exif=exif.tobytes())
    picture = read_picture(file)
    assert picture.size == picture.image.size == (128, 64)
    assert picture.image.getpixel((16, 16))[0] > 200 > picture.image.getpixel((16, 48))[0]
    assert picture.focal_length == pytest.approx(86, abs=0.1)


def test_a_large_webp_is_shrunk_as_it_is_decoded_and_what_is_clear_becomes_white(tmp_path):
    wide = Image.new("RGBA", (8192, 64), (0, 0, 0, 0))
    wide.paste("red", (0, 0, 4096, 64))
    wide.save(tmp_path / "wide.webp", lossless=True)
    picture = read_picture(tmp_path / "wide.webp")
    assert (picture.size, picture.image.size) == ((8192, 64), (4096, 32))
    assert [picture.image.getpixel((x, 16)) for x in (100, 4000)] == [(255, 0, 0), (255, 255, 255)]


@pytest.mark.parametrize("suffix", ["heic", "webp"])
@given(st.data())
def test_a_damaged_photo_is_read_or_refused_by_name(tmp_path_factory, suffix, data):
    file, red = tmp_path_factory.mktemp(suffix) / f"photo.{suffix}", Image.new("RGB", (64, 64), "red")
    (pillow_heif.from_pillow(red) if suffix == "heic" else red).save(file)
    raw, start = file.read_bytes(), data.draw(st.integers(0, file.stat().st_size))
    file.write_bytes(raw[:start] + data.draw(st.binary(max_size=4)) + raw[start + data.draw(st.integers(1, 900)) :])
    try:
        outcome = read_picture(file).image.mode == "RGB"
    except SceneError as error:
        outcome = file.name in str(error)
    assert outcome


@pytest.mark.parametrize(
    ("corners", "size", "words"),
    [
        ([(0, 500), (400, 500), (800, 500), (400, 100)], (36, 36), "in a line"),
        ([(0, 500), (800, 500), (400, 400), (400, 0)], (36, 36), "inside the other three"),
        (PHONE.pixels(MAT), (36, 4), "no camera shows a rectangle"),
        (PHONE.pixels(MAT)[:3], (36, 36), "four corners"),
        (PHONE.pixels(MAT), (36, -1), "size"),
    ],
)
def test_corners_that_are_no_such_rectangle(tmp_path, corners, size, words):
    with pytest.raises(SceneError, match=words):
        tabletop.read_photo(PHONE.save(tmp_path / "photo.jpg"), corners, size)


def test_a_click_above_the_horizon_and_a_photo_from_straight_above(tmp_path):
    low, above = Phone((18, -30, 12), size=(800, 600)), Phone((18, 17, 60), (18, 18, 0), (800, 600))
    with pytest.raises(SceneError, match="above the horizon"):
        tabletop.read_photo(low.save(tmp_path / "low.jpg"), low.pixels(MAT), (36, 36)).locate((400, 5))
    photo = tabletop.read_photo(above.save(tmp_path / "above.jpg", notes_its_lens=False), above.pixels(MAT), (36, 36))
    assert photo.locate(above.pixel((3, 4, 0))) == pytest.approx((3, 4, 0), abs=0.02)
    with pytest.raises(SceneError, match="straight above cannot give heights"):
        photo.height(above.pixel((3, 4, 0)), above.pixel((3, 4, 3)))


def traced(things, dice=None, miss=2.0):
    picture = Picture(None, None, PHONE.size, PHONE.camera.focal_length(PHONE.size), PHONE.pixels(MAT, dice, miss))
    tracing = Tracing(table(), fitted_camera(picture, (36, 36), miss))
    for kind, points, *piece in things:
        pixels = tuple(PHONE.pixels(points, dice, miss))
        on = tracing.begun_at(kind, PHONE.pixel(points[0]))
        tracing = tracing.with_things(*tracing.things, Traced(kind, pixels, miss, on, *piece))
    return tracing


def the_dispute(target):
    models = [("model", [each.at]) for each in upstairs(target).models]
    return [("wall", WALL), ("window", WINDOW), ("floor", FLOOR), *models]


@pytest.mark.parametrize("has_its_window", [True, False])
def test_a_shooter_upstairs_sees_out_only_through_a_window(has_its_window):
    things = [each for each in the_dispute((18, 6)) if has_its_window or each[0] != "window"]
    scene, ruling, _ = judged(traced(things, miss=0.7))
    assert ruling.visible == has_its_window
    assert scene.model("shooter").at == pytest.approx((18, 18.89, 3.3), abs=0.01)
    assert not any(tabletop.check_setup(scene).to_dict().values())


def test_a_model_that_is_clicked_a_little_into_a_wall_does_not_see_through_it():
    wall = "wall", [(12, 18, 0), (24, 18, 0), (24, 18, 3)]
    scene, ruling, _ = judged(traced([wall, ("model", [(18, 18.5, 0)]), ("model", [(18, 6, 0)])], miss=0.7))
    assert not ruling.visible
    assert scene.model("shooter").at[1] == pytest.approx(18.25 + 0.63, abs=0.02)


def test_a_block_and_a_kit_piece_stand_behind_the_feet_that_were_clicked():
    block = "block", [(4, 4, 0), (9, 4, 0), (9, 7, 0), (9, 7, 2)]
    container = kit_piece("container").piece
    width, depth, _ = np.ptp(container.placed.bounds, axis=0)
    scene = traced([block, ("piece", [(20 + width, 9, 0), (20, 9, 0)], container), ("model", [(6, 6, 2)])]).scene
    assert scene.terrain.pieces[0].footprint.bounds == pytest.approx((4, 4, 9, 7), abs=0.01)
    assert scene.terrain.pieces[1].footprint.bounds == pytest.approx((20, 9, 20 + width, 9 + depth), abs=0.01)
    assert scene.models[0].at == pytest.approx((6, 6, 2), abs=0.01)


def test_the_stated_error_holds_about_nineteen_times_in_twenty():
    dice, within = np.random.default_rng(0), []
    for _ in range(40):
        tracing = traced([("wall", WALL), ("window", WINDOW)], dice)
        for truth, measure in ((5.2, lambda places: places[0].top), (3.7, lambda places: places[1].bottom)):
            deviation = np.linalg.norm(tracing.slopes(measure))
            within.append(abs(measure(tracing.places) - truth) / deviation)
    assert 0.88 <= np.mean(np.array(within) < 2) <= 1
    assert np.std(within) > 0.35  # nor is it overstated


def test_one_tape_reading_settles_a_wall_whose_top_is_too_close_to_call():
    models = ("model", [(18, 10, 0)]), ("model", [(18, 27, 0)])
    height = traced(models).scene.model("shooter").height
    tracing = traced([("wall", [(12, 18, 0), (24, 18, 0), (24, 18, height + 0.15)]), *models])
    _, ruling, to_tape = judged(tracing)
    assert (ruling.close_call, to_tape.words) == (True, "the height of the top of wall-1, from the table")
    for error, is_seen in ((0.15, False), (-0.15, True)):
        ruling = judged(with_reading(tracing, to_tape, height + error)).ruling
        assert (ruling.visible, ruling.close_call) == (is_seen, False)
    with pytest.raises(SceneError, match="too far from"):
        with_reading(tracing, to_tape, 40)


def test_a_traced_table_keeps_its_accuracy(tmp_path):
    scene = judged(traced(the_dispute((18, 6)))).scene
    tabletop.save(replace(scene, source=None), tmp_path / "traced.toml")
    assert tabletop.load(tmp_path / "traced.toml").accuracy == scene.accuracy > 0.125
