"""Chooses the phrases that say each announcement.

This file deals only in the names of phrases. Their words are in the host's words/LANG/voice.toml, and their
sound is in the voice packs. show.py has already replaced each seat's number with that of its elf.
"""

from tatons.state import cards, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement, Kind, Place

# The piezo plays the start of these kinds' tunes, for so many ms, before the words begin.
JINGLE_MS: "dict[Kind, int]" = {
    "hello": 800, "go": 160, "hit": 220, "found": 220, "miss": 480, "time_up": 900, "won": 1500,
    "enrolled": 380, "card_added": 380, "learnt": 380, "joined": 380,
}  # fmt: skip
# The next phrase follows these closely, since they begin a sentence or come between a hit and its target.
LEADING_ON = (
    "yes", "cheer", "look_for", "pass_bag", "welcome", "player_1", "player_2", "player_3", "player_4",
)  # fmt: skip
# A pack from an earlier release lacks these phrases. It says the listed ones in their place, if any.
OLDER: dict[str, list[str]] = {
    "yes": ["cheer"], "look_for": [], "welcome": ["hello"], "elves_at_start": ["elf_at_start"],
    "ogre_gap_2": ["ogre_behind", "2"], "ogre_gap_3": ["ogre_behind", "3"], "ask_elf": [], "ask_card": [],
    "skip_offer": [], "did_easier": ["card_easier"], "did_harder": ["card_harder"],
    "did_quiet": ["card_quiet"], "did_loud": ["card_loud"], "did_printed_rules": ["turns_rulebook"],
    "did_fair_play": ["page_fair_play", "on"], "did_settings": [],
}  # fmt: skip
# These kinds say a phrase of another name, or none. A kind that this file does not mention says the phrase of
# its own name.
_PHRASE_NAMES: "dict[Kind, str]" = {
    "go": "", "hit": "yes", "found": "yes", "recovered": "", "asleep": "goodbye", "taken_back": "undone",
    "to_roll": "press_to_roll", "learnt": "thanks", "line_mark": "", "no_reader": "fault_reader",
    "reader_back": "recovered", "unfinished": "timed_out", "setup_done": "done", "enrolled": "thanks",
    "card_added": "thanks", "card_dropped": "dropped", "call_done": "cheer", "ask_resume": "press",
    "timing": "", "recall": "", "keys": "", "teach": "", "slip": "", "goal": "", "button_stuck": "",
    "no_voice": "", "no_power": "", "wait": "",
}  # fmt: skip
_SET_UP_PHASES = {"setup": "setup", "teach": "ask_places", "mend": "ask_twin", "cards": "ask_cards"}
# A reason for ignoring or refusing an input has a phrase of its own name, unless it is listed here.
_REASONS = {
    "no_reader": "not_now", "card": "not_now", "too_many": "too_long", "battery_flat": "fault_battery_flat",
    "cannot_tell": "not_now",
}  # fmt: skip
IN_STORY = "/"  # A line of a story is named by its file, then this, and then its name in that file.
_LESSONS = {"found_goes_back": "put_it_back"}  # Every other lesson has a phrase of its own name.
_CARDS_WITH_A_SENTENCE = (cards.EASIER, cards.HARDER, "quiet", "loud", "printed_rules", "fair_play")
_PLACES_SAID = 6  # At most so many places after the line are named.


def phrases_for(announcement: "Announcement") -> list[str]:
    for choose in (_for_play, _for_the_table, _for_set_up):
        phrases = choose(announcement)
        if phrases is not None:
            return phrases
    name = _PHRASE_NAMES.get(announcement["kind"], announcement["kind"])
    return [name] if name else []


# Each of the next three functions handles kinds whose fields make a difference, and returns None for others.


def _for_play(news: "Announcement") -> "list[str] | None":
    if news["kind"] == "search" or news["kind"] == "seek":
        # The lead-in keeps a target from being taken for the token that was just drawn.
        return ["look_for", news["terrain"]] if news["terrain"] else ["your_turn"]
    if news["kind"] == "tip":
        return [_LESSONS.get(news["lesson"], news["lesson"])] + _who(news["player"])
    if news["kind"] == "joined":
        return ["welcome"] + _who(news["elf"])
    if news["kind"] == "elf_name":
        return _who(news["elf"])
    if news["kind"] == "pass":
        return _who(news["player"])
    if news["kind"] == "drew":
        return ["drew", news["terrain"]]
    if news["kind"] == "feel":
        hint = "feel_" + news["terrain"]
        return ["look_for", news["terrain"], hint] if news["alone"] else [hint]
    if news["kind"] == "ready" or news["kind"] == "resume":
        return ["press"] if news["alone"] else _who(news["player"]) + ["your_turn", "press"]
    if news["kind"] == "call":
        return ["listen"] + news["terrains"]
    if news["kind"] == "warning":
        return ["ten_seconds" if news["seconds"] > 9 else "time_short"]
    if news["kind"] == "roll":
        return ["roll_" + str(news["die"])]
    if news["kind"] == "ogre_says":
        return ["ogre_" + news["mood"]] * news["times"]
    if news["kind"] == "won":
        return _who(news["winner"]) + ["won"]
    if news["kind"] == "story" or news["kind"] == "story_title":
        return [news["story"] + IN_STORY + line for line in news["lines"]]
    if news["kind"] == "ending":
        return ["ending_" + news["how"]]
    if news["kind"] == "memo":
        return [news["terrain"]]
    if news["kind"] == "ignored" or news["kind"] == "refused":
        return [_REASONS.get(news["reason"], news["reason"])]
    if news["kind"] == "fault":
        return ["fault_" + news["part"]]
    return None


def _for_the_table(news: "Announcement") -> "list[str] | None":
    if news["kind"] == "elf_back":
        return _who(news["owner"]) + ["elf_back"]
    if news["kind"] == "tokens_out":
        return ["tokens_out"] + news["terrains"]
    if news["kind"] == "circuit":
        return for_value("circuit", news["face"])
    if news["kind"] == "elf":
        return _who(news["owner"]) + _stands("elf_on", news["place"])
    if news["kind"] == "ogre":
        return _stands("ogre_on", news["place"])
    if news["kind"] == "start":
        return ["elves_at_start" if news["count"] > 1 else "elf_at_start"]
    if news["kind"] == "head_start":
        return [f"ogre_gap_{news['gap']}"] if news["gap"] in (2, 3) else _behind(news["gap"])
    if news["kind"] == "line":
        after = news["terrains"][:_PLACES_SAID]
        return _tile(news["tile"]) + ["line_after", news["before"], "line_before"] + after
    if news["kind"] == "ask_line":
        return ["next" if news["taps"] else "ask_line"]
    if news["kind"] == "line_tap":
        return [news["terrain"]]
    return None


def _for_set_up(news: "Announcement") -> "list[str] | None":
    if news["kind"] == "enrol":
        question = ["ask_token", news["terrain"]]
        return question if news["learnt"] else ["enrol"] + question
    if news["kind"] == "mend":
        return ["ask_token", news["terrain"]] if news["terrain"] else []
    if news["kind"] == "ask_card":
        return for_card(news["card"])
    if news["kind"] == "offer":
        is_elf = news["card"] in cards.ELVES
        question = ["ask_elf"] + _who(news["number"]) if is_elf else ["ask_card"] + for_card(news["card"])
        return question + ["skip_offer"] if news["number"] == 1 else question
    if news["kind"] == "card":
        return _card(news["card"], news["settings"])
    if news["kind"] == "taught":
        return [news["terrain"] or "dropped"]
    if news["kind"] == "playback":
        return news["terrains"]
    if news["kind"] == "setup":
        return [_SET_UP_PHASES[news["phase"]]]
    if news["kind"] == "timer_only":
        return ["mode_timer"] if news["on"] else []
    if news["kind"] == "setting":
        return _page(news["setting"], news["value"], news["changed"])
    if news["kind"] == "voice":
        return for_value("voice", news["voice"])
    return None


def for_page(name: str) -> list[str]:
    elf = settings.elf_of(name)
    return _who(elf) + ["page_player_seconds"] if elf else ["page_" + name]


def for_value(name: str, value: "Any") -> list[str]:
    """Return the phrases for a setting's value. Only the values that the menu offers have been recorded."""
    if name == "terrains" and isinstance(value, list):
        return value
    if value not in (settings.MODES if name == "mode" else settings.named(name).steps):
        return ["other_value"]
    if value in ("on", "off"):
        return [value]
    if name.endswith("_seconds"):
        return [f"seconds_{value}"]
    return [f"{name}_{value}"] if name == "volume" or isinstance(value, str) else for_number(value)


def for_card(name: str) -> list[str]:
    if name in settings.MODES:
        return for_value("mode", name)
    return [name if name == "new_game" else "card_" + name]


def for_number(number: int) -> list[str]:
    """Return the phrases for a number from 1 to 69. French needs a special "and one" in 21, 31 and so on."""
    units = number % 10
    if number <= 20 or not units:
        return [str(number)]
    return [str(number - units), "and_one" if units == 1 else str(units)]


def _who(elf: int) -> list[str]:
    return [f"player_{elf}"] if elf else []


def _tile(tile: "int | None") -> list[str]:
    return ["line_on_tile"] + for_number(tile) if tile else []


def _behind(gap: int) -> list[str]:
    return ["ogre_next"] if gap == 1 else ["ogre_behind"] + for_number(gap)


def _stands(pawn: str, place: "Place") -> list[str]:
    form, terrain, number = place
    if form == "start":
        return ["elf_at_start"]
    if form == "past_line":
        return [pawn, terrain, "elf_at"] + for_number(number)
    if form == "behind_elf":
        return [pawn, terrain] + _behind(number)
    phrases = _tile(number) + [pawn, terrain]
    return phrases if form == "tile" else phrases + [form + "_one"]  # "The first one", or "the last one".


def _page(name: str, value: "Any", changed: bool) -> list[str]:
    """Name a page of the menu and its value. A page with no value is an action, so say how to start it."""
    if value is None:
        from tatons.setup import keys  # The menu's layout loads on first use, like the menu itself.

        return for_page(name) + ["needs_code" if name in keys.NEED_THE_CODE else "press"]
    return ([] if changed else for_page(name)) + for_value(name, value)


def _card(name: "str | None", changes: "dict[str, Any]") -> list[str]:
    """Say in one sentence what a card did. If it starts a game, the announcement `new_game` follows."""
    if name == "voice":
        return for_value(name, changes[name])
    if name in _CARDS_WITH_A_SENTENCE:
        return [f"did_{name}"]
    if name:
        return [] if name == cards.NEW_GAME else for_card(name)
    if len(changes) != 1:
        return ["did_settings"] if changes else []
    ((setting, value),) = changes.items()
    return _page(setting, value, False) if settings.named(setting).key else ["did_settings"]
