"""What Windows and macOS do differently, played to a real window; and small screens and foreign names."""

import sys
from types import SimpleNamespace

import pytest
from imgui_bundle import imgui

from tabletop.app.screen_fit import InterfaceSize, first_size, free_area
from tests.tables import A, B, box, model, table


def send(player, *event):
    player.window.native.dispatch_event(*event)
    player.settle()


class Loop:
    """One of pyglet's loops, which only notes how it was run."""

    def __init__(self):
        import pyglet

        self.clock = pyglet.clock.get_default()

    def idle(self):
        self.clock.tick()

    def run(self, interval):
        self.interval = interval


def test_an_answer_from_another_thread_cuts_the_sleep_short(player, monkeypatch):
    from tabletop.app.platforms import run_event_loop

    player.sit_down_at(table(A, B))
    player.wait_for(lambda: player.idle_seconds() is None)
    monkeypatch.setattr(player.window.native, "_enable_event_queue", False)  # as while a loop runs
    run_event_loop(loop := Loop())
    assert loop.interval is loop.idle() is None
    player.window.wake()
    assert loop.idle() < 0.01


def test_the_loop_for_apple_silicon_is_given_a_frames_length(player):
    from tabletop.app.platforms import run_event_loop

    run_event_loop(loop := type("CocoaAlternateEventLoop", (Loop,), {})())
    assert loop.interval == pytest.approx(1 / 60)


def test_quitting_on_a_mac_asks_and_does_not_end_the_process(player, monkeypatch):
    import pyglet

    from tabletop.app.platforms import ask_before_quitting

    methods, delegates, asked = {}, [], []
    subclass = SimpleNamespace(method=lambda _: lambda method: methods.setdefault(method.__name__, method))
    made = SimpleNamespace(alloc=lambda: SimpleNamespace(init=lambda loop: methods))
    cocoapy = SimpleNamespace(ObjCSubclass=lambda *_: subclass, ObjCClass=lambda _: made)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoapy))
        loop = SimpleNamespace(NSApp=SimpleNamespace(setDelegate_=delegates.append))
        patch.setattr(pyglet.app, "platform_event_loop", loop)
        patch.setattr(sys, "platform", "darwin")
        ask_before_quitting(lambda: asked.append(True))
    assert (delegates[0]["applicationShouldTerminate_"](None, None), asked) == (0, [True])


def test_a_cmd_shortcut_works_again_though_its_key_is_never_released(player, monkeypatch):
    from pyglet.window import key

    player.sit_down_at(scene := table(A, B))
    player.press("n", "Up", "Up")
    monkeypatch.setattr(imgui.get_io(), "config_mac_osx_behaviors", True)
    for _ in range(2):
        send(player, "on_key_press", key.Z, key.MOD_COMMAND)
    send(player, "on_key_release", key.LCOMMAND, 0)
    assert player.app.scene == scene


def test_the_wheel_acts_where_the_pointer_is_though_windows_gives_pixels(player):
    player.sit_down_at(table(A, B))
    player.point_at((400, 300))
    send(player, "on_mouse_scroll", 600, 630, 0, 1)
    assert tuple(imgui.get_io().mouse_pos) == pytest.approx((400, 300), abs=1)


@pytest.mark.parametrize(("system", "step"), [("linux", 1), ("darwin", -1)])
def test_scrolling_up_zooms_in(player, monkeypatch, system, step):
    player.sit_down_at(table(A, B))
    player.point_at((400, 300))
    before = player.app.viewpoint.orbit.distance
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        player.window.input.on_mouse_scroll(400, 420, 0, step)
    player.settle()
    assert player.app.viewpoint.orbit.distance < before


def test_resizing_on_windows_shows_no_buffer_that_was_not_drawn(player, monkeypatch):
    import pyglet

    flips = []
    monkeypatch.setattr(player.window.native, "flip", lambda: flips.append(1))
    pyglet.app.event_loop._redraw_windows(0.0)
    assert not flips


def test_backspace_deletes_unless_a_line_is_being_drawn(player):
    from tabletop.app.editor.select_mode import SelectMode
    from tabletop.app.editor.tool import start_editing

    player.sit_down_at(table(A, B, box("crate", (2, 2, 2), (12, 12))))
    start_editing(player.app, SelectMode, ["crate"])
    player.use("Build", "wall")
    player.click((20, 10, 0))
    player.app.tool.editor.ids = ["crate"]
    player.press("BackSpace")
    assert (len(player.app.scene.terrain), player.app.tool.mode.points) == (1, [])
    player.press("BackSpace")
    assert not len(player.app.scene.terrain)


@pytest.mark.parametrize(("screen", "scale"), [((1920, 1080), 1.5), ((1920, 1080), 2), ((1024, 600), 1)])
def test_the_first_window_fits_above_the_task_bar(screen, scale):
    width, height = first_size(free_area(screen, scale, has_bars=True), 1.0)
    assert width * scale < screen[0]
    assert (height + 31 + 48) * scale <= screen[1]


@pytest.fixture
def resized(player):
    def resize(*size):
        player.do("windowsize", "--sync", player.window.native._window, *size)

    yield resize
    player.app.interface_size.chosen = 1.0
    resize(1280, 720)


@pytest.mark.parametrize("size", [(1024, 600), (1008, 500), (944, 440), (667, 350)])
def test_no_button_is_cut_off_on_a_small_screen(player, resized, size):
    player.sit_down_at(table(A, B))
    resized(*size)
    tools = imgui.internal.find_window_by_name("tools")
    assert tools.scroll_max.y == 0
    assert tools.pos.y + tools.size.y < player.app.viewpoint.size[1] - 26


def test_a_larger_interface_is_remembered_and_clicks_still_land(player, resized):
    player.sit_down_at(table(A, B))
    player.press("ctrl+equal", "ctrl+equal")
    assert player.app.viewpoint.size == (1024, 576)
    assert InterfaceSize().chosen == 1.25
    player.click([1.25 * side for side in player.pixel("b")])
    assert player.app.selected.id == "b"
    player.press("ctrl+equal", "ctrl+equal")
    assert player.reads("would not fit")


def test_letters_that_our_font_lacks_come_from_the_system(player, foreign_font):
    from tabletop.app.gui.theme import bold_font

    player.sit_down_at(table(model("a", 6, 18, name="狙撃手"), B))
    player.press("n")
    assert all(font.is_glyph_in_font(ord("狙")) for font in (imgui.get_io().fonts.fonts[0], bold_font()))
