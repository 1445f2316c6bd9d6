"""Chooses the voice of a new bag, so that a bag with a speaker speaks from its first start.

The installer leaves the name of the language in a small file beside the voice packs. Scenarios have no such
file, so they start with the voice off.
"""

from tatons.state.settings import LANGUAGES
from tatons.storage import store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.boards.board import Board
    from tatons.state.state import State

FILE = "bag.language"


def choose(board: "Board", state: "State") -> None:
    """Turn the voice on if the bag has stored nothing yet. The first save then keeps that choice."""
    files = board.listdir()
    is_new = not any(name in files for name in store.FILES)
    if is_new and FILE in files:
        with board.open(FILE, "rb") as file:
            content = file.read(8)
        for language in LANGUAGES:
            if content == language.encode():
                state.change_settings({"voice": language})
