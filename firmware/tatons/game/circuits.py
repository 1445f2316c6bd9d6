"""Chooses the circuit for a new game: a printed face, a taught circuit, or a shuffled ("dealt") one."""

from tatons.rules import FACE_A, FACE_B
from tatons.state.settings import terrains_in_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.game.die import Die
    from tatons.state.settings import Settings


def chosen(settings: "Settings", die: "Die") -> list[str]:
    name = settings["circuit"]
    if name == "dealt":
        return deal(die, terrains_in_use(settings["terrains"]))
    known: list[str] = {"a": FACE_A, "b": FACE_B}.get(name, settings["taught"])
    return known


def deal(die: "Die", terrains: list[str]) -> list[str]:
    """Return a shuffled circuit as long as face A, with even shares of these terrains."""
    places = [terrains[index % len(terrains)] for index in range(len(FACE_A))]
    for last in range(len(places) - 1, 0, -1):
        other = die.below(last + 1)
        places[last], places[other] = places[other], places[last]
    while places[0] == places[-1]:  # Turn the circuit until the line stands between two different terrains.
        places.append(places.pop(0))
    return places
