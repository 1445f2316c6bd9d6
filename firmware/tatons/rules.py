"""The rules of the relay and the race, with no clock, no I/O and no randomness.

In both games a player must draw the token whose terrain is that of the next place on a circuit. In the relay
all the players move one elf, which an ogre chases. In the race each player has an elf.

Each move returns what happened, as a list of (name, fields) events. A move that does not belong to the
present phase returns no events and changes nothing. docs/referee.md has the fine points.
"""

from tatons.core import validate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.events import Event

TERRAINS = ("grass", "sand", "ice", "bridge", "pebbles", "snow")
TOKENS_PER_TERRAIN = 2
MIN_PLACES = 4
MAX_PLACES = 64
MAX_PLAYERS = 4
MAX_OGRE_GAP = 3

# The circuit is made of eight tiles, printed on both faces. They are listed in number order, each with its
# places clockwise. The start line goes before the first place of tile 1.
TILES_A = (
    ("grass", "sand"),
    ("ice", "bridge"),
    ("pebbles", "snow"),
    ("sand", "grass"),
    ("bridge", "ice"),
    ("snow", "pebbles"),
    ("grass", "bridge"),
    ("sand", "snow"),
)
TILES_B = (
    ("grass", "pebbles", "sand"),
    ("snow", "ice", "snow"),
    ("bridge", "grass", "bridge"),
    ("pebbles", "sand", "ice"),
    ("grass", "snow", "pebbles"),
    ("ice", "bridge", "sand"),
    ("pebbles", "grass", "ice"),
    ("sand", "bridge", "snow"),
)
FACE_A = [place for tile in TILES_A for place in tile]
FACE_B = [place for tile in TILES_B for place in tile]

RELAY = "relay"  # These rules play a game of any other mode as a race.

# The phases of a turn.
READY = "ready"
SEARCH = "search"
PAUSED = "paused"
ROLL = "roll"
OVER = "over"

# The results of a game.
WON = "won"
CAUGHT = "caught"


def check_circuit(circuit: list[str], stock: list[str]) -> None:
    """Raise ValueError unless the circuit can be played with tokens of these terrains."""
    if not MIN_PLACES <= len(circuit) <= MAX_PLACES:
        raise validate.error(
            "places",
            "a circuit has {low} to {high} places, not {count}",
            low=MIN_PLACES,
            high=MAX_PLACES,
            count=len(circuit),
        )
    for terrain in circuit:
        if terrain not in stock:
            raise validate.error(
                "no_such_token", "the circuit needs {terrain}, and there is no such token", terrain=terrain
            )


def elf_count(mode: str, players: int) -> int:
    return 1 if mode == RELAY else players


def left_of(player: int, players: int) -> int:
    """Return the player to whom the bag passes. Players are numbered clockwise, from 1."""
    return player % players + 1


class Turns:
    """Tracks whose turn it is, and its phase.

    On its own it serves the mode `timer`, which judges no draws.
    """

    def __init__(self, players: int) -> None:
        self.players = players
        self.player = 1  # This player holds the bag.
        self.phase = READY
        self.started = False

    def start(self) -> "list[Event]":
        if self.phase != READY:
            return []
        self.phase = SEARCH
        self.started = True
        return [("turn", {"player": self.player, "target": self.target()})]

    def pause(self, left_ms: int) -> "list[Event]":
        if self.phase != SEARCH:
            return []
        self.phase = PAUSED
        return [("paused", {"left_ms": left_ms})]

    def resume(self, left_ms: int) -> "list[Event]":
        if self.phase != PAUSED:
            return []
        self.phase = SEARCH
        return [("resumed", {"left_ms": left_ms})]

    def end_search(self, reason: str = "time_up") -> "list[Event]":
        if self.phase not in (SEARCH, PAUSED):
            return []
        events: list[Event] = [(reason, {"player": self.player})]
        return events + self._after_search()

    def roll(self, die: int) -> "list[Event]":
        if self.phase != ROLL:
            return []
        events: list[Event] = [("roll", {"player": self.player, "die": die, "ogre": None})]
        return events + self._next_turn()

    def target(self) -> "str | None":
        return None

    def _after_search(self) -> "list[Event]":
        self.phase = ROLL
        return []

    def _next_turn(self) -> "list[Event]":
        self._pass_left()
        self.phase = READY
        return [("ready", {"player": self.player})]

    def _pass_left(self) -> None:
        self.player = left_of(self.player, self.players)


class Game(Turns):
    """A relay or a race. `tokens` maps each token, by any name, to its terrain."""

    def __init__(
        self, mode: str, players: int, ogre_gap: int, circuit: list[str], tokens: dict[str, str]
    ) -> None:
        super().__init__(players)
        check_circuit(circuit, list(tokens.values()))
        self.mode = mode
        self.circuit = circuit
        self.tokens = tokens
        self.elves = [0] * elf_count(mode, players)
        self.ogre = -ogre_gap if mode == RELAY else None
        # The tokens that were found in this turn stay out of the bag, in this order.
        self.out: list[str] = []
        self.finder = 0  # The player who found the last of them, or 0 once that hit can no longer be undone.
        # With shared turns, a relay counts each player's draws. Otherwise the list stays empty.
        self.draws: list[int] = []
        self.first_player = 1

    def start(self) -> "list[Event]":
        if self.phase == READY:
            self._put_tokens_back()
        return super().start()

    def resume(self, left_ms: int) -> "list[Event]":
        # A token may have been dropped from the set during the pause.
        return super().resume(left_ms) + (self._end_if_out_of_breath() if self.phase == SEARCH else [])

    def draw(self, token: str) -> "list[Event]":
        """Judge a token that the player has drawn from the bag."""
        if self.phase != SEARCH:
            return []
        if token in self.out:
            return [("ignored", {"reason": "already_out"})]
        terrain = self.tokens[token]
        self._count_draw(1)
        events: list[Event]
        if terrain == self.target():
            self.out.append(token)
            self.finder = self.player
            position = self._move_elf(self.player, 1)
            events = [("hit", {"player": self.player, "terrain": terrain, "elf": position})]
            if self.result():
                self.phase = OVER
                return events + [("won", {"player": self.player})]
            events += self._end_if_out_of_breath()
        else:
            events = [("miss", {"player": self.player, "terrain": terrain, "target": self.target()})]
        if self.phase == SEARCH and self.mode == RELAY:
            self._pass_left()
        return events

    def roll(self, die: int) -> "list[Event]":
        if self.phase != ROLL or self.ogre is None:
            return []
        self._put_tokens_back()
        self.ogre = min(self.ogre + die, self.elves[0])
        events: list[Event] = [("roll", {"player": self.player, "die": die, "ogre": self.ogre})]
        if not self.result():
            return events + self._next_turn()
        self.phase = OVER
        return events + [("caught", {})]

    def undo(self, token: str, left_ms: int) -> "list[Event]":
        """Take back the last hit, if it was this token's.

        If the search has time left, it comes back paused.
        """
        if not token or token != self.undoable():
            return []
        self.out.pop()
        self.player, self.finder = self.finder, 0
        self._count_draw(-1)
        events: list[Event] = [("undone", {"player": self.player, "elf": self._move_elf(self.player, -1)})]
        if left_ms <= 0:
            return events + self._after_search()
        self.phase = SEARCH
        return events + self.pause(left_ms)

    def change_tokens(self, tokens: dict[str, str]) -> None:
        """Play on with another set of tokens, as when one has been lost or replaced."""
        check_circuit(self.circuit, list(tokens.values()))
        if self.out and self.out[-1] not in tokens:
            self.finder = 0
        self.out = [token for token in self.out if token in tokens]
        self.tokens = tokens

    def target(self) -> str:
        return self.circuit[self.target_place()]

    def target_place(self) -> int:
        """Return the index in the circuit of the place that the current player's elf moves to next."""
        return self.elves[self._elf_of(self.player)] % len(self.circuit)

    def undoable(self) -> "str | None":
        """Return the token whose hit can be undone now, if any."""
        return self.out[-1] if self.finder and self.phase != SEARCH else None

    def moves_to_win(self, position: int) -> int:
        return len(self.circuit) + 1 - position  # An elf starts behind the line, and must cross it again.

    def result(self) -> "str | None":
        if self.moves_to_win(max(self.elves)) <= 0:
            return WON
        return CAUGHT if self.ogre == self.elves[0] else None

    def in_bag(self, terrain: str) -> list[str]:
        return [token for token in self.tokens if self.tokens[token] == terrain and token not in self.out]

    def _end_if_out_of_breath(self) -> "list[Event]":
        """The elf is "out of breath" when no token of its next target is left in the bag."""
        return [] if self.in_bag(self.target()) else self.end_search("out_of_breath")

    def _after_search(self) -> "list[Event]":
        return super()._after_search() if self.mode == RELAY else self._next_turn()

    def _count_draw(self, count: int) -> None:
        if self.draws:
            self.draws[self.player - 1] += count

    def _pass_left(self) -> None:
        """Pass the bag on.

        With shared turns it goes to the first player, counting from the one who began, who has drawn least.
        So a child whose draw was cut off by the clock keeps the bag.
        """
        self.player = self.first_player if self.draws else left_of(self.player, self.players)
        while self.draws and self.draws[self.player - 1] > min(self.draws):
            super()._pass_left()

    def _put_tokens_back(self) -> None:
        self.out = []
        self.finder = 0

    def _elf_of(self, player: int) -> int:
        return 0 if self.mode == RELAY else player - 1

    def _move_elf(self, player: int, places: int) -> int:
        elf = self._elf_of(player)
        self.elves[elf] += places
        return self.elves[elf]
