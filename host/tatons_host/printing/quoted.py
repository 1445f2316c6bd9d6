"""Supplies the values for the {placeholders} in the kit's text.

They come from the firmware, the page and the drawings, so that the printed words cannot disagree with them.
"""

from tatons import rules
from tatons.game.activity import LONG_HOLD_MS
from tatons.game.modes import relay
from tatons.setup import shortcuts
from tatons.setup.menu import Menu
from tatons_host import words
from tatons_host.printing import tiles
from tatons_host.printing.sheet import Sheet


def placeholders(sheet: Sheet) -> dict[str, object]:
    terrains = sheet.names["terrains"]
    page = words.load(sheet.language)["page"]
    return {
        **sheet.words["terms"],
        "menu": page["menu"],
        "table_way": page["ways"]["table"]["name"],
        "phone_way": page["ways"]["phone"]["name"],
        "learn_stickers": page["action"]["stickers"],
        "printed_rules": sheet.names["cards"]["printed_rules"],
        "fair_play": sheet.names["cards"]["fair_play"],
        "gentle_seconds": relay.GENTLE_PLAN[0],
        "gentle_gap": relay.GENTLE_PLAN[1],
        "hold": LONG_HOLD_MS // 1000,
        "patience": Menu.idle_timeout_ms // 1000,
        "fewest": rules.MIN_PLACES,
        "most": rules.MAX_PLACES,
        "new_game": [terrains[terrain] for terrain in shortcuts.NEW_GAME_TAPS],
        "old_game": [terrains[terrain] for terrain in shortcuts.OLD_GAME_TAPS],
        "tiles": len(rules.TILES_A),
        "ring_cm": round(2 * tiles.OUTER_RADIUS / 10),
    }
