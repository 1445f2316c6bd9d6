"""Each clause of docs/referee.md, on the pure rules."""

import copy
import random
from collections import Counter

import pytest

from support import seeds
from tatons import rules
from tatons.game import circuits
from tatons.game.die import Die
from tatons.rules import Game

SET = {f"{terrain}{number}": terrain for terrain in rules.TERRAINS for number in (1, 2)}
FOUR = ["grass", "sand", "ice", "snow"]


def started(mode="relay", players=3, gap=1, circuit=FOUR, tokens=SET):
    game = Game(mode, players, gap, circuit, tokens)
    game.start()
    return game


def names(events):
    return [name for name, _ in events]


def draw_all(game, tokens):
    return [event for token in tokens.split() for event in game.draw(token)]


@pytest.mark.parametrize("gap", [1, 2, 3])
def test_the_elf_starts_behind_the_line_and_the_ogre_behind_the_elf(gap):
    game = Game("relay", 2, gap, FOUR, SET)
    assert (game.elves, game.ogre, game.player, game.phase) == ([0], -gap, 1, "ready")
    assert game.start() == [("turn", {"player": 1, "target": "grass"})]


@pytest.mark.parametrize("places", [3, 65])
def test_a_circuit_has_4_to_64_places(places):
    with pytest.raises(ValueError, match=f"4 to 64 places, not {places}"):
        Game("relay", 1, 1, ["ice"] * places, SET)


def test_a_given_circuit_may_begin_and_end_alike():
    assert started(circuit=["ice"] * 64).target() == "ice"


def test_a_circuit_needs_a_token_of_each_of_its_terrains():
    with pytest.raises(ValueError, match="needs sand"):
        Game("relay", 1, 1, FOUR, {"a": "grass"})


def test_a_hit_moves_the_elf_and_keeps_the_token_out():
    game = started()
    assert game.draw("grass2") == [("hit", {"player": 1, "terrain": "grass", "elf": 1})]
    assert (game.out, game.in_bag("grass"), game.target()) == (["grass2"], ["grass1"], "sand")


def test_a_miss_moves_nothing_and_the_token_goes_back():
    game = started()
    assert game.draw("ice1") == [("miss", {"player": 1, "terrain": "ice", "target": "grass"})]
    assert (game.elves, game.out) == ([0], [])


def test_in_a_relay_the_bag_passes_left_after_every_draw():
    events = draw_all(started(), "grass1 ice1 sand1 snow1")
    assert [fields["player"] for _, fields in events] == [1, 2, 3, 1]


def test_a_token_that_is_out_is_no_miss_and_the_bag_stays():
    game = started()
    game.draw("grass1")
    assert game.draw("grass1") == [("ignored", {"reason": "already_out"})]
    assert game.player == 2


def test_the_line_is_crossed_one_move_after_the_last_place():
    game = started()
    assert "won" not in names(draw_all(game, "grass1 sand1 ice1 snow1"))
    assert game.draw("grass2") == [
        ("hit", {"player": 2, "terrain": "grass", "elf": 5}),
        ("won", {"player": 2}),
    ]
    assert game.phase == "over"


def test_winning_comes_before_being_out_of_breath():
    game = started(circuit=["grass", "sand", "sand", "ice"])
    assert names(draw_all(game, "grass1 sand1 sand2 ice1 grass2"))[-2:] == ["hit", "won"]


def test_out_of_breath_the_finder_rolls_and_the_next_turn_starts_at_their_left():
    game = started(circuit=["ice"] * 4)
    assert draw_all(game, "ice1 ice2")[-1] == ("out_of_breath", {"player": 2})
    assert game.roll(1) == [("roll", {"player": 2, "die": 1, "ogre": 0}), ("ready", {"player": 3})]
    assert game.in_bag("ice") == ["ice1", "ice2"]


def test_a_set_that_lost_a_token_runs_out_of_breath_sooner():
    game = started(circuit=["ice"] * 4, tokens={"only": "ice"})
    assert names(game.draw("only")) == ["hit", "out_of_breath"]


def test_at_time_up_whoever_holds_the_bag_rolls():
    game = started()
    game.draw("ice1")
    assert game.end_search() == [("time_up", {"player": 2})]
    assert (game.phase, game.player) == ("roll", 2)


@pytest.mark.parametrize("die", [2, 3])
def test_an_ogre_who_reaches_or_passes_the_elf_stops_on_its_place(die):
    game = started()
    game.draw("grass1")
    game.end_search()
    assert game.roll(die) == [("roll", {"player": 2, "die": die, "ogre": 1}), ("caught", {})]


def test_a_racer_keeps_the_bag_until_the_search_ends_and_there_is_no_ogre():
    game = started("race")
    assert {fields["player"] for _, fields in draw_all(game, "grass1 ice1 sand1")} == {1}
    assert game.end_search() == [("time_up", {"player": 1}), ("ready", {"player": 2})]
    assert (game.elves, game.ogre, game.roll(3)) == ([2, 0, 0], None, [])


def test_racers_may_share_a_place_and_the_first_across_wins_at_once():
    game = started("race", players=2)
    game.draw("grass1")
    game.end_search()
    game.start()
    game.draw("grass1")
    assert game.elves == [1, 1]
    assert draw_all(game, "sand1 ice1 snow1 grass2")[-1] == ("won", {"player": 2})


def test_dealt_circuits_have_the_line_between_two_terrains_and_an_even_share():
    for seed in range(300):
        terrains = 2 + seed % 5
        places = circuits.deal(Die(seed), list(rules.TERRAINS[:terrains]))
        shares = Counter(places)
        assert places[0] != places[-1]
        assert set(shares) == set(rules.TERRAINS[:terrains])
        assert max(shares.values()) - min(shares.values()) <= 1


def test_the_faces_have_16_and_24_places():
    assert (len(rules.FACE_A), len(rules.FACE_B)) == (16, 24)


@pytest.mark.parametrize("seed", seeds(8))
def test_whole_games_keep_every_invariant(seed):
    chance = random.Random(seed)
    for _ in range(12):
        circuit = chance.choices(rules.TERRAINS, k=chance.randint(4, 64))
        game = Game(
            chance.choice(["relay", "race"]), chance.randint(1, 4), chance.randint(1, 3), circuit, SET
        )
        told = Counter()
        while game.phase != "over":
            before = copy.deepcopy(vars(game))
            token = chance.choice(game.in_bag(game.target()) * 20 + list(SET))
            move, *given = chance.choice(
                [("draw", token)] * 6
                + [("start",), ("end_search",), ("roll", chance.randint(1, 3)), ("pause", 5), ("resume", 5)]
                + [("undo", (game.out or [token])[-1], chance.choice([0, 5]))]
            )
            events = getattr(game, move)(*given)
            told.update(names(events))
            if names(events) in ([], ["ignored"]):
                assert vars(game) == before
            assert sum(game.elves) == told["hit"] - told["undone"]
            assert len(set(game.out)) == len(game.out)
            assert 1 <= game.player <= game.players
            if game.phase in ("search", "paused"):
                assert game.in_bag(game.target())
            if game.phase != "over":
                assert max(game.elves) <= len(circuit)
                assert game.ogre is None or game.ogre < game.elves[0]
        assert told["won"] + told["caught"] == 1
        assert (max(game.elves) == len(circuit) + 1) == bool(told["won"])
