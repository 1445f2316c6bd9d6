"""The race: each player has an elf, there is no ogre, and the first elf round the circuit wins."""

from tatons import rules
from tatons.game.board_game import BoardGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.game.die import Die
    from tatons.state.state import State


class Race(BoardGame):
    uses = BoardGame.uses + tuple(f"player{index + 1}_seconds" for index in range(rules.MAX_PLAYERS))
    stored_phases = (rules.READY, rules.PAUSED, rules.OVER)

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        # An elf's own turn length, where one is set, replaces the usual one in whichever seat that elf has.
        self.seconds = [
            self.settings[f"player{elf}_seconds"] or self.settings["turn_seconds"]
            for elf in self.seats(self.turns.players)
        ]


MODE = Race
