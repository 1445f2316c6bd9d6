"""How often simulated children win, with the printed rules and with fair play.

They play the firmware's own referee, without the reader and the ring, which change no result.
"""

import random
from collections.abc import Iterator

from tatons import rules
from tatons.game.die import Die
from tatons.referee import Referee
from tatons.referee.activities import Activities
from tatons.state.state import State
from tatons_host.virtual.tags import STARTER_SET

DRAW_SECONDS = (4, 6, 9, 14, 20)
ACCURACIES = (0.4, 0.6, 0.8, 0.95)
GAMES = 10
# Each group that joins has its seconds for a draw, its share of hits, and its number of children.
JOINED_GROUPS = (
    (20, 0.6, 1),
    (20, 0.6, 4),
    (20, 0.9, 2),
    (14, 0.7, 3),
    (9, 0.8, 2),
    (6, 0.6, 3),
    (6, 0.9, 4),
)
JOINED_GAMES = 6
LESSONS_MS = 30_000  # In its first search ever, a group spends about this long listening to the voice.

Group = tuple[float, float, float]  # The shortest and the longest draw, in seconds, and the share of hits.
QUICK: Group = (4, 8, 0.9)
SLOW: Group = (12, 22, 0.6)
_CARDS = {QUICK: "047a7007015c80", SLOW: "047a7007025c80"}
_SITTINGS, _GAMES_A_SITTING = 3, 3


def _bag(seed: int, chosen: dict[str, object]) -> Referee:
    known = State()
    known.change_tokens(STARTER_SET)
    known.change_settings(chosen)
    return Referee(Activities(known, Die(seed)))


def _relay(referee: Referee, group: Group, chance: random.Random, listening_ms: int = 0) -> bool:
    """Play the next game, whose first search loses `listening_ms`. Returns whether the game was won."""
    while True:
        referee.press(0)
        _search(referee, group, chance, listening_ms)
        listening_ms = 0
        referee.take_events(True)
        if result := referee.status(0)["result"]:
            return result == rules.WON


def _search(referee: Referee, group: Group, chance: random.Random, listening_ms: int) -> None:
    now = listening_ms
    while (state := referee.status(now))["phase"] == rules.SEARCH:
        now += round(1000 * chance.uniform(*group[:2]))
        referee.step(now)
        if referee.activity.phase() != rules.SEARCH:
            return
        in_bag = [uid for uid in STARTER_SET if uid not in state["out"]]
        right = [uid for uid in in_bag if STARTER_SET[uid] == state["target"]]
        wrong = [uid for uid in in_bag if uid not in right]
        referee.tap(now, (chance.choice(right if chance.random() < group[2] or not wrong else wrong),), False)


def relays(
    draw_seconds: float, accuracy: float, seed: int, fair_play: bool, circuit: str = "a"
) -> Iterator[bool]:
    """One bag's relays, from its first: whether each was won."""
    chance = random.Random(seed)
    referee = _bag(seed, {"fair_play": "on" if fair_play else "off", "circuit": circuit})
    while True:
        yield _relay(referee, (0.5 * draw_seconds, 1.5 * draw_seconds, accuracy), chance)


def win_rates(
    draw_seconds: float, accuracy: float, fair_play: bool, bags: int, circuit: str = "a"
) -> tuple[float, float]:
    """The share won of third games, and of all games from the third to the tenth."""
    results = []
    for seed in range(bags):
        games = relays(draw_seconds, accuracy, seed, fair_play, circuit)
        results.append([next(games) for _ in range(GAMES)][2:])
    return sum(won[0] for won in results) / bags, sum(map(sum, results)) / (bags * (GAMES - 2))


def joined_win_rates(draw_seconds: float, accuracy: float, children: int, bags: int) -> tuple[float, float]:
    """The share won of a new bag's first game, and of its later ones, by children who have joined."""
    group, results = (0.5 * draw_seconds, 1.5 * draw_seconds, accuracy), []
    for seed in range(bags):
        chance, referee = random.Random(f"{seed} {children}"), _bag(seed * rules.MAX_PLAYERS + children, {})
        for elf in chance.sample(range(1, rules.MAX_PLAYERS + 1), children):
            referee.tap_elf(0, elf)
        first = _relay(referee, group, chance, LESSONS_MS)
        results.append([first] + [_relay(referee, group, chance) for _ in range(JOINED_GAMES - 1)])
    later = sum(sum(won[1:]) for won in results)
    return sum(won[0] for won in results) / bags, later / (bags * (JOINED_GAMES - 1))


def taking_turns(with_cards: bool, bags: int) -> dict[tuple[Group, int], float]:
    """The share won by each group of four in its second games, and in its later ones.

    They sit down in turn. With no card, the bag meets each group anew, so its games count from the sitting's
    first. With cards they count from the group's very first.
    """
    results: dict[tuple[Group, int], list[bool]] = {}
    for seed in range(bags):
        chance, referee = random.Random(seed), _bag(seed, {"fair_play": "on", "players": 4})
        for uid in _CARDS.values():
            referee.state.add_card(uid, "fair_play=on new_game")
        for sitting in range(_SITTINGS):
            for group in (QUICK, SLOW) if seed % 2 else (SLOW, QUICK):
                if with_cards:
                    referee.tap(0, (_CARDS[group],), False)
                for game in range(_GAMES_A_SITTING):
                    won = _relay(referee, group, chance)
                    if earlier := game + with_cards * sitting * _GAMES_A_SITTING:
                        results.setdefault((group, min(earlier + 1, 3)), []).append(won)
    return {key: sum(won) / len(won) for key, won in sorted(results.items())}
