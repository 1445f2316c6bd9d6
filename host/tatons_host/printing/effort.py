"""Estimates how long a kit takes to make, from the number of pieces to cut and to glue.

The time for each piece is a guess for one adult with scissors. Nobody has been timed.
"""

import math
from typing import NamedTuple

from tatons.rules import MAX_PLAYERS, TERRAINS, TILES_A, TOKENS_PER_TERRAIN
from tatons.state.cards import DECK
from tatons_host.printing import WAYS
from tatons_host.words import Words

_PLAIN_CUT_SECONDS = 60
_SHAPED_CUT_SECONDS = 150  # A pawn or the die has an intricate outline, and must be folded too.
_GLUE_SECONDS = 40
_ROUNDING_MINUTES = 5
_DIE_TABS = 7  # Any net of a cube leaves seven edges to glue.


class Effort(NamedTuple):
    plain_cuts: int
    shaped_cuts: int
    glued: int

    @property
    def cuts(self) -> int:
        return self.plain_cuts + self.shaped_cuts

    @property
    def minutes(self) -> int:
        """The whole time, rounded up. It leaves out printing, and waiting for glue to dry."""
        seconds = self.plain_cuts * _PLAIN_CUT_SECONDS + self.shaped_cuts * _SHAPED_CUT_SECONDS
        seconds += self.glued * _GLUE_SECONDS
        return math.ceil(seconds / 60 / _ROUNDING_MINUTES) * _ROUNDING_MINUTES

    def duration(self, words: Words) -> str:
        """Return the time as text. `words` is a language's print.toml."""
        hours, minutes = divmod(self.minutes, 60)
        return str(words["duration"].format(hours=hours, minutes=minutes))


def of(way: str) -> Effort:
    tokens, pawns = len(TERRAINS) * TOKENS_PER_TERRAIN, MAX_PLAYERS + 1
    pieces = [
        Effort(len(TILES_A), 0, 0),
        Effort(0, pawns, pawns),
        Effort(tokens, 0, 1),  # The tokens' faces, whose page is first glued on card.
        Effort(tokens, 0, tokens),  # Their textures.
    ]
    if WAYS[way].has_stickers:
        pieces += [
            Effort(tokens, 0, 1 + 2 * tokens),  # The tokens' backs, each with a sticker and a face.
            Effort(0, 0, MAX_PLAYERS),  # The elves' stickers.
            Effort(len(DECK), 0, 2 * len(DECK)),  # The cards, each with a sticker and tape.
            Effort(len(TERRAINS), 0, len(TERRAINS)),  # The memo board's textures.
            Effort(1, 1, 1),  # The line and its flag.
        ]
    else:
        pieces.append(Effort(0, 1, _DIE_TABS))
    return Effort(*map(sum, zip(*pieces)))
