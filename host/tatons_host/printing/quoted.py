"""Supplies the values for the {placeholders} in the kit's text.

They come from the firmware and the drawings, so that the printed words cannot disagree with either.
"""

from tatons import rules
from tatons.game.activity import LONG_HOLD_MS
from tatons.setup import keys, shortcuts
from tatons.setup.menu import Menu
from tatons_host.printing import tiles
from tatons_host.printing.sheet import Sheet


def placeholders(sheet: Sheet) -> dict[str, object]:
    terrains = sheet.names["terrains"]
    cards_key, cards_taps = next(
        (terrain, taps)
        for terrain, (_, pages) in keys.KEYS.items()
        for taps, (name, _) in enumerate(pages, 1)
        if name == keys.CARDS
    )
    return {
        "hold": LONG_HOLD_MS // 1000,
        "patience": Menu.idle_timeout_ms // 1000,
        "fewest": rules.MIN_PLACES,
        "most": rules.MAX_PLACES,
        "new_game": [terrains[terrain] for terrain in shortcuts.NEW_GAME_TAPS],
        "old_game": [terrains[terrain] for terrain in shortcuts.OLD_GAME_TAPS],
        "cards_key": terrains[cards_key],
        "cards_taps": cards_taps,
        "tiles": len(rules.TILES_A),
        "ring_cm": round(2 * tiles.OUTER_RADIUS / 10),
    }
