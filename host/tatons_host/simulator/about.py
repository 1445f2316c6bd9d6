"""Collects the constants and tables that the page needs, so that its JavaScript never restates them."""

from typing import Any

from tatons import __version__, rules
from tatons.drivers import speech_codec
from tatons.game import modes
from tatons.game.activity import LONG_HOLD_MS, PAUSE_HOLD_MS
from tatons.inputs.taps import AWAY_MS
from tatons.link.commands import ANSWERS
from tatons.setup import keys
from tatons.setup.shortcuts import NEW_GAME_TAPS
from tatons.state import cards, settings
from tatons_host import odds
from tatons_host.device.ports import RASPBERRY_PI
from tatons_host.scenario.fields import ANNOUNCEMENT_FIELDS
from tatons_host.scenario.parse import STEP_NAMES
from tatons_host.simulator import own_game, stories
from tatons_host.simulator.engine import children
from tatons_host.simulator.engine.engine import SPEEDS
from tatons_host.simulator.engine.restoring import VIRTUAL_PREFIX
from tatons_host.typed import text as typed_text
from tatons_host.virtual.faults import FAULTS
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

_SPARE_TAGS = 60  # This is more than a bag can hold as tokens and cards.


def about() -> dict[str, Any]:
    return {
        "version": __version__,
        "terrains": rules.TERRAINS,
        "set_size": len(rules.TERRAINS) * rules.TOKENS_PER_TERRAIN,
        "virtual_prefix": VIRTUAL_PREFIX,
        "max_players": rules.MAX_PLAYERS,
        "min_places": rules.MIN_PLACES,
        "max_places": rules.MAX_PLACES,
        "settings": [_describe_setting(setting) for setting in settings.ALL],
        "keys": {
            terrain: {"name": name, "pages": list(dict(pages))}
            for terrain, (name, pages) in keys.KEYS.items()
        },
        "code": keys.GROWN_UP_CODE,
        "guarded": keys.NEED_THE_CODE,
        "new_game": NEW_GAME_TAPS,
        "deck": [
            {"name": name, "words": words, "uid": _virtual_uid(8, index)}
            for index, (name, words) in enumerate(zip(cards.DECK, cards.DECK_WORDS))
        ],
        "elves": [
            {"name": name, "words": words, "uid": _virtual_uid(9, index)}
            for index, (name, words) in enumerate(zip(cards.ELVES, cards.ELF_WORDS))
        ],
        "next": cards.NEXT,
        "speaker": {"rate": speech_codec.RATE, "silence": speech_codec.SILENCE},
        "short_hold": PAUSE_HOLD_MS / 1000,
        "long_hold": LONG_HOLD_MS / 1000,
        "away": AWAY_MS / 1000,
        "answers": ANSWERS,
        "announcements": ANNOUNCEMENT_FIELDS,
        "usb_vendor": RASPBERRY_PI,
        "max_file_bytes": typed_text.MAX_BYTES,
        "starter": {uid: {"name": name, "terrain": STARTER_SET[uid]} for name, uid in STARTER_UIDS.items()},
        "spares": [_virtual_uid(7, index) for index in range(_SPARE_TAGS)],
        "faults": {name: cure for name, (_, cure) in FAULTS.items()},
        "steps": STEP_NAMES,
        "speeds": SPEEDS,
        "turn_seconds": odds.TURN_SECONDS,
        "child_limits": children.LIMITS,
        "own": own_game.about(),
        "stories": stories.about(),
    }


def _virtual_uid(series: int, index: int) -> str:
    """Make up a UID for an on-screen tag, like those of the starter set, which uses series 1 to 6."""
    return f"{VIRTUAL_PREFIX}{series:02x}{index + 1:02x}5c80"


def _describe_setting(setting: settings.Setting) -> dict[str, Any]:
    """Describe a setting for the page. `modes` lists the modes that use it, and is empty if it applies to
    all.
    """
    return {
        "name": setting.name,
        "default": setting.default,
        "choices": setting.choices,
        "numbers": setting.numbers,
        "of_the_game": setting.name in settings.OF_THE_GAME,
        "modes": [mode for mode in settings.MODES if setting.name in modes.named(mode).uses],
    }
