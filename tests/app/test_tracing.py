"""A dispute settled from one photo, in a real window."""

import pytest
import trimesh
from PIL import Image, ImageGrab

import tabletop
from tabletop.app.imports.photo_dialog import PhotoDialog
from tabletop.render.view import View
from tests.app.test_files import drop
from tests.photos import FLOOR, MAT, WALL, WINDOW, Phone, upstairs
from tests.tables import table

PHONE = Phone(eye=(52, 2, 28), focus=(20, 17, 0), size=(2000, 1500), lens=24)


class Tracer:
    """A player who has dropped a photo of the scene on the window, and clicked the mat's corners."""

    def __init__(self, player, scene, folder):
        self.player = player
        player.sit_down_at(table())
        drop(
            player,
            PHONE.save(folder / "photo.jpg", player.app.views.renderer.picture(View(scene, PHONE.camera), PHONE.size)),
        )
        player.wait_for(lambda: isinstance(player.app.dialog, PhotoDialog))
        player.settle()
        for corner in MAT:
            player.click(player.app.dialog.picker.whole.to_screen(PHONE.pixel(corner)))
        player.use("Trace on it in 3D")
        self.dialog = player.app.dialog

    def at(self, point):
        return self.dialog.canvas.view.to_screen(PHONE.pixel(point))

    def click(self, *points):
        for point in points:
            self.player.click(self.at(point))

    def wall(self, start, end, top):
        self.click(start)
        self.player.drag(self.at(end), self.at(top))

    def outcome(self):
        self.player.wait_for(lambda: self.dialog.outcome)
        self.player.point_at((300, 300))
        return self.dialog.outcome


def test_a_shooter_upstairs_behind_a_window(player, tmp_path, monkeypatch):
    target = 18, 6
    presses, do, real = [], player.do, upstairs(target)
    monkeypatch.setattr(
        player, "do", lambda *words: (presses.extend(["mousedown"] * words.count("mousedown")), do(*words))
    )
    tracer = Tracer(player, real, tmp_path)
    tracer.wall(*WALL)
    for tool, points in (("Window", WINDOW), ("Floor", FLOOR)):
        player.use(tool)
        tracer.click(*points)
    player.use("Model", "Its base is hidden")
    tracer.click((18, 18.89, 3.3 + 1.4), (*target, 0))
    scene, ruling, _ = tracer.outcome()
    assert len(presses) <= 20
    truth = tabletop.line_of_sight(real, "a", "b")
    assert (ruling.visible, ruling.effects) == (truth.visible, truth.effects)
    assert ruling.distance == pytest.approx(truth.distance, abs=0.3)
    assert player.reads(f'to within {scene.accuracy:g}"')
    player.use("Save the picture…")
    player.type("proof\n")
    assert Image.open(tmp_path / "proof.png").width == 1600
    player.use("Put it on the table")
    player.wait_for(lambda: player.app.analysis.rulings and player.ruling)
    assert (player.app.scene.accuracy, player.ruling.visible) == (scene.accuracy, truth.visible)


def test_a_close_call_takes_a_tape_reading(player, tmp_path):
    tracer = Tracer(player, table(), tmp_path)
    player.use("Model")
    tracer.click((18, 10, 0), (18, 27, 0))
    height = tracer.outcome().scene.models[0].height
    player.use("Wall")
    tracer.wall((12, 18, 0), (24, 18, 0), (24, 18, height))
    assert tracer.outcome().ruling.close_call
    assert player.reads("Take one tape reading: the height of the top of wall-1")
    player.use("##it is")
    player.type(f"{height + 0.25}\n")
    assert not tracer.outcome().ruling.visible


def test_a_click_that_makes_no_sense_is_explained_and_loses_nothing(player, tmp_path):
    tracer = Tracer(player, upstairs(), tmp_path)
    tracer.wall(*WALL)
    player.use("Window")
    tracer.click((4, 4, 0))
    assert player.reads("starts on a wall")
    player.press("Escape")
    player.use("Trace on it in 3D")
    assert [piece.id for piece in player.app.dialog.canvas.tracing.scene.terrain] == ["wall-1"]


def test_a_mesh_is_fitted_over_the_photo_and_a_point_is_moved(player, tmp_path):
    trimesh.creation.box((101.6, 50.8, 25.4)).export(tmp_path / "crate.stl")
    tracer = Tracer(player, table(), tmp_path)
    player.use("Piece", "A mesh of my own…")
    player.type("crate.stl\n")
    player.wait_for(lambda: tracer.dialog.canvas.piece and player.app.dialog is tracer.dialog)
    player.settle()
    tracer.click((20, 10, 0), (20, 13, 0))
    player.use("Adjust")
    player.drag(tracer.at((20, 13, 0)), tracer.at((20, 14, 0)))
    (crate,) = tracer.dialog.canvas.tracing.scene.terrain
    assert crate.footprint.area == pytest.approx(8)
    assert crate.footprint.centroid.distance(
        tracer.dialog.canvas.tracing.scene.board.outline.centroid
    ) == pytest.approx(6.08, abs=0.2)


def test_a_photo_is_pasted(player, monkeypatch):
    player.sit_down_at(table())
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    player.press("ctrl+v")
    assert player.reads("no picture on the clipboard")
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGBA", (400, 300), "green"))
    player.press("ctrl+v")
    player.wait_for(lambda: isinstance(player.app.dialog, PhotoDialog))
    assert player.app.dialog.picker.texture.size == (400, 300)
