"""The rules at their edges: moves in the wrong phase, taking back, and a set that changes in mid-game."""

import copy

import pytest

from tatons import rules
from tatons.rules import Game, Turns

SET = {f"{terrain}{number}": terrain for terrain in rules.TERRAINS for number in (1, 2)}
FOUR = ["grass", "sand", "grass", "snow"]
MOVES = {
    "start": (),
    "pause": (500,),
    "resume": (500,),
    "end_search": (),
    "roll": (1,),
    "draw": ("grass2",),
}


def game_after(*tokens, mode="relay"):
    game = Game(mode, 3, 1, FOUR, SET)
    game.start()
    for token in tokens:
        game.draw(token)
    return game


def without(*lost):
    return {token: terrain for token, terrain in SET.items() if token not in lost}


@pytest.mark.parametrize(
    ("phase", "allowed"),
    [
        ("ready", {"start"}),
        ("search", {"pause", "end_search", "draw"}),
        ("paused", {"resume", "end_search"}),
        ("roll", {"roll"}),
        ("over", set()),
    ],
)
@pytest.mark.parametrize("make", [lambda: game_after("grass1"), lambda: Turns(2)], ids=["game", "timer"])
def test_a_move_of_another_phase_changes_nothing(make, phase, allowed):
    for move, given in MOVES.items():
        game = make()
        game.phase = phase
        before = copy.deepcopy(vars(game))
        if hasattr(game, move):
            events = getattr(game, move)(*given)
            assert (bool(events), vars(game) != before) == (move in allowed,) * 2, move


def test_a_timer_goes_round_the_players():
    turns = Turns(2)
    assert (turns.phase, turns.started) == ("ready", False)
    assert turns.start() + turns.pause(7) + turns.resume(7) + turns.end_search() + turns.roll(3) == [
        ("turn", {"player": 1, "target": None}),
        ("paused", {"left_ms": 7}),
        ("resumed", {"left_ms": 7}),
        ("time_up", {"player": 1}),
        ("roll", {"player": 1, "die": 3, "ogre": None}),
        ("ready", {"player": 2}),
    ]
    assert turns.started


def test_every_token_found_in_the_turn_is_out_until_the_roll():
    game = game_after("grass1", "sand1")
    assert game.draw("grass1") == [("ignored", {"reason": "already_out"})]
    game.end_search()
    game.roll(1)
    assert (game.out, game.undoable()) == ([], None)


def test_the_game_is_over_once_the_ogre_catches_the_elf():
    game = game_after()
    game.end_search()
    assert (game.roll(1)[-1], game.phase, game.result()) == (("caught", {}), "over", "caught")


def test_a_set_may_change_with_no_token_out():
    game = game_after()
    game.change_tokens(without("grass1"))
    assert game.in_bag("grass") == ["grass2"]


def test_in_a_race_the_tokens_stay_out_until_the_next_search():
    game = game_after("grass1", mode="race")
    game.end_search()
    assert (game.out, game.undoable()) == (["grass1"], "grass1")
    game.start()
    assert game.out == []


@pytest.mark.parametrize(("left_ms", "phase"), [(1, "paused"), (0, "roll")])
def test_only_the_last_hit_is_taken_back_once_and_the_bag_returns_to_its_finder(left_ms, phase):
    game = game_after("grass1", "sand1")
    assert game.undo("sand1", left_ms) == []
    game.end_search()
    assert game.undo("grass1", left_ms) == []
    assert game.undo("sand1", left_ms)[0] == ("undone", {"player": 2, "elf": 1})
    assert (game.phase, game.player, game.out) == (phase, 2, ["grass1"])
    assert game.undo("grass1", left_ms) == []


@pytest.mark.parametrize(
    ("lost", "out", "undoable"), [("grass1", "sand1", "sand1"), ("sand1", "grass1", None)]
)
def test_a_token_that_leaves_the_set_is_no_longer_out(lost, out, undoable):
    game = game_after("grass1", "sand1")
    game.pause(500)
    game.change_tokens(without(lost))
    assert (game.out, game.undoable()) == ([out], undoable)


def test_a_search_whose_last_token_left_the_set_ends_as_it_resumes():
    game = game_after("grass1", "sand1")
    game.pause(500)
    game.change_tokens(without("grass2"))
    assert [name for name, _ in game.resume(500)] == ["resumed", "out_of_breath"]


def test_a_set_that_cannot_play_the_circuit_is_refused_and_changes_nothing():
    game = game_after()
    with pytest.raises(ValueError, match="needs snow"):
        game.change_tokens(without("snow1", "snow2"))
    assert game.tokens == SET
