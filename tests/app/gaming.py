"""Plays with the mouse alone, knowing no game: each model moves towards the enemy, attacks, and stops."""

import math

import tabletop
from tabletop.app.game.question_form import label_of
from tabletop.app.game.usual_offers import able_models, offer_needing, offers_for, opening_offer
from tests.play.players import PROFILES
from tests.tables import box, model, table


def skirmish(rules, **keys):
    """Two a side, in their zones, and tough enough to last the round."""
    depth = 18 if rules != "halo-flashpoint" else 12
    profiles = PROFILES[rules][:1] * 2 if rules == "star-breach" else PROFILES[rules][:2]
    sturdy = [each | {"stats": each["stats"] | {"health": each["stats"]["health"] + 8}} for each in profiles]
    models = [
        model(f"{team}-{number}", 4.5 + 6 * number, y, team=team, turn=turn, **profile)
        for team, y, turn in (("red", 1.5, 90), ("blue", depth - 1.5, 270))
        for number, profile in enumerate(sturdy, 1)
    ]
    return table(box("crate", (1, 1, 0.8), (4, 7), "low"), *models, rules=rules, board={"size": [24, depth]}, **keys)


def under_way(scene):
    """A game on that table, at the first choice of its first round."""
    game = tabletop.start_game(scene, 1)
    while not game.state.round or game.question or not able_models(game):
        game = game.play(game.options()[0])
    return game


def reds_turn(scene):
    game = under_way(scene)
    return game if game.team == "red" else game.choose("give-the-turn", None, "red")


def start_between_friends(player):
    """Starts a game on the open table, with no computer."""
    player.press("g")
    player.use("'s player", "Player", "Start the game")
    player.wait_for(lambda: player.app.scene.game or "Start anyway" in player.screen.captions)
    player.settle()
    if not player.app.scene.game:
        player.use("Start anyway")


def game_of(player):
    return player.app.document.game


def catch_up(player):
    """With the route under the mouse, the answer that waits for it, and the computer's turn."""
    controller = player.app.tool.controller
    player.wait_for(lambda: not controller.picker or not (controller.picker.is_busy or controller.picker.is_given))
    player.wait_for(lambda: not controller.is_waiting)
    player.settle()


def towards_the_enemy(scene, id, inches=3.0):
    x, y, _ = scene.model(id).at
    return x, y + math.copysign(inches, scene.board.depth / 2 - y), 0.0


def play_a_round(player):
    tried = set()
    catch_up(player)
    for _ in range(150):
        game = game_of(player)
        if game.state.round > 1 or game.state.is_over:
            return
        answer(player, game.question) if game.question else _act(player, game, tried)
        catch_up(player)
    raise AssertionError(f"the round never ended: {game.prompt}")


def _act(player, game, tried):
    scene, able = game.shown, able_models(game)
    if not able or not game.state.round:
        player.use(offers_for(game, None)[-1].text)
        return
    id, enemy = able[0], scene.enemies_of(scene.model(able[0]))[0].id
    opening = opening_offer(game, id)
    if (id, "move") not in tried and (opening or _is_allowed(offer_needing(game, id, "path"))):
        tried.add((id, "move"))
        player.drag(id, towards_the_enemy(scene, id), midway=lambda: catch_up(player))
        return
    if player.app.selection.model != id:
        player.click(id)
    if (id, "attack") not in tried and _is_allowed(offer_needing(game, id, "model")):
        tried.add((id, "attack"))
        player.click(enemy)
    else:
        player.use(offers_for(game, id)[-1].text)


def _is_allowed(choice):
    return choice is not None and not choice.why_not


def answer(player, question):
    usual, scene = player.app.tool.controller.usual_answer, player.app.scene
    assert question.kind != "force", question.text
    if question.kind == "model":
        player.click(usual)
    elif question.choices:
        player.use(next(label_of(each) for each in question.choices if each.value == usual))
    elif question.kind == "path":
        player.click(towards_the_enemy(scene, question.model))
    elif question.kind == "place" and question.text.startswith("Push"):
        pushed = scene.model(question.model)
        (x, y, _), (other_x, other_y, _) = (
            pushed.at,
            min((each.at for each in scene.enemies_of(pushed)), key=lambda at: math.dist(at, pushed.at)),
        )
        player.click((3 * x - 2 * other_x, 3 * y - 2 * other_y, 0))
    elif question.kind == "place":
        player.click(scene.enemies_of(scene.model(question.model))[0].id)
    else:
        player.use({"attack": "Roll", "roll": "Roll", "yes-no": "   Yes   " if usual else "   No   "}[question.kind])
