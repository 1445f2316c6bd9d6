"""Chooses the cues for each announcement, and the idle cue that loops while the bag waits on a prompt.

show.py has already replaced each seat's number with that of its elf, so a child's dots and beeps are those of
their elf.
"""

from tatons import rules
from tatons.outputs import cues
from tatons.outputs.cues import Cue, named
from tatons.state import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tatons.core.announcements import Announcement, Kind, Prompt
    from tatons.outputs.cues import Light

_PLACES_SHOWN = 6  # At most so many places after the line are played. Only a very regular circuit needs more.
_TICKS = ((cues.TICK, 12), (0, 988))
_QUICK_TICKS = ((cues.TICK, 12), (0, 488))
_TIME_LEFT = ((cues.TIME_LEFT, 500),)
_TIME_SHORT = ((cues.TIME_LEFT, 250), (cues.TIME_LEFT_DIM, 250))
# The verdicts' cues are built in advance, because a child is waiting for them.
_VERDICTS: "dict[Kind, list[Cue]]" = {"hit": [named("hit")], "found": [named("hit")], "miss": [named("miss")]}

# These kinds play a cue of another name, or none. A kind that this file does not mention plays the cue of
# its own name, if cues.py has one.
_CUE_NAMES: "dict[Kind, str]" = {
    "asleep": "switch_off", "tokens_back": "put_back", "to_roll": "ogre", "no_reader": "reader_fault",
    "reader_back": "recovered", "recovered": "", "unfinished": "refused", "timer_only": "setup",
    "setup_done": "kept", "enrolled": "accepted", "card_added": "accepted", "dropped": "undone",
    "card_dropped": "undone", "defaults": "undone", "call_done": "cheer", "no_voice": "refused",
    "goodbye": "switch_off", "ask_resume": "paused", "learnt": "accepted",
}  # fmt: skip
_CUES_FOR_IGNORED = {"duplicate": "already_out", "card": "refused"}  # Other reasons have a cue of their name.


def cues_for(announcement: "Announcement", calm: bool, few_pixels: bool) -> list[Cue]:
    """`few_pixels` is true for a ring that is too small to show a picture, such as a single LED."""
    if announcement["kind"] in _VERDICTS:
        return _VERDICTS[announcement["kind"]]
    if announcement["kind"] == "ready":
        call = cues.player(announcement["player"])
        return [
            call if few_pixels else Cue(call.colour, _with_die(call.light, announcement["die"]), call.tune)
        ]
    parts = _for_play(announcement) or _for_the_table(announcement) or _for_set_up(announcement)
    if not parts:
        name = _CUE_NAMES.get(announcement["kind"], announcement["kind"])
        return [named(name, calm)] if name in cues.CUES else []
    # A circuit names the same terrain many times, so each name is built only once.
    built = {name: named(name, calm) for name in {part for part in parts if isinstance(part, str)}}
    return [built[part] if isinstance(part, str) else part for part in parts]


# Each of the next three functions returns cues or their names, for the kinds whose fields make a difference.


def _for_play(news: "Announcement") -> "Sequence[Cue | str]":
    if news["kind"] == "search" or news["kind"] == "seek":
        return [news["terrain"] or cues.any_token()]
    if news["kind"] == "pass":
        return [cues.pass_to(news["player"])]
    if news["kind"] == "joined":
        return ["accepted", cues.racer(news["elf"])]
    if news["kind"] == "elf_name":
        return [cues.racer(news["elf"])]
    if news["kind"] == "feel":
        return [cues.GAP, news["terrain"]]
    if news["kind"] == "call":
        return news["terrains"]
    if news["kind"] == "roll":
        return [cues.die(news["die"])]
    if news["kind"] == "won":
        return ["won", cues.player(news["winner"])] if news["winner"] else ["won"]
    if news["kind"] == "resume":
        return [] if news["alone"] else [cues.player(news["player"])]
    if news["kind"] == "memo":
        cue = named(news["terrain"])
        cue.quiet = True
        return [cue]
    if news["kind"] == "ignored":
        return [_CUES_FOR_IGNORED.get(news["reason"], news["reason"])]
    if news["kind"] == "refused":
        return ["battery_flat_fault" if news["reason"] == "battery_flat" else "refused"]
    if news["kind"] == "fault":
        return [news["part"] + "_fault"]
    return []


def _for_the_table(news: "Announcement") -> "Sequence[Cue | str]":
    if news["kind"] == "elf_back":
        return [cues.racer(news["owner"]), "undone"] if news["owner"] else ["undone"]
    if news["kind"] == "tokens_out":
        return ["tokens_out"] + news["terrains"]
    if news["kind"] == "elf":
        lead_in = cues.racer(news["owner"]) if news["owner"] else cues.SHORT_GAP
        return [lead_in] + cues.tally("elf", news["position"])
    if news["kind"] == "ogre" or (news["kind"] == "head_start" and news["gap"] > 1):
        return [cues.SHORT_GAP] + cues.tally("ogre", news["gap"])
    if news["kind"] == "line":
        return ["line"] + cues.count("value", news["tile"] or 0) + news["terrains"][:_PLACES_SHOWN]
    if news["kind"] == "line_tap":
        return [news["terrain"]]
    return []


def _for_set_up(news: "Announcement") -> "Sequence[Cue | str]":
    if news["kind"] == "enrol" or news["kind"] == "mend":
        return [news["terrain"]] if news["terrain"] else []
    if news["kind"] == "offer" and news["card"] in cards.ELVES:
        return [cues.racer(news["number"])]
    if news["kind"] == "ask_card" or news["kind"] == "offer":
        return cues.count("value", news["number"])
    if news["kind"] == "taught":
        return [news["terrain"] or "undone"]
    if news["kind"] == "playback":
        return news["terrains"]
    if news["kind"] == "setting":
        value = cues.count("value", news["count"])
        return (
            value
            if news["changed"]
            else [news["key"]] + cues.count("page", news["page"]) + [cues.GAP] + value
        )
    return []


def idle_cue(prompt: "Prompt", calm: bool, few_pixels: bool) -> Cue:
    if prompt["kind"] == "search" or prompt["kind"] == "timing":
        return _countdown(prompt["terrain"], calm, prompt["hurry"], few_pixels)
    colour, light = _idle_light(prompt, few_pixels)
    return Cue(cues.faint(colour), light)


def _idle_light(prompt: "Prompt", few_pixels: bool) -> "tuple[int, Light]":
    """Return the colour and the pictures that show what the bag is waiting for."""
    if prompt["kind"] == "asleep":
        return 0, cues.GAP.light
    if prompt["kind"] == "no_reader":
        return cues.GROWN_UP, named("reader_fault").light
    if prompt["kind"] == "no_power":
        return cues.OGRE, ((cues.ARCS[1], 500), (cues.DARK, 1500))
    if prompt["kind"] == "ask_line":
        return cues.WHITE, named("ask_line").light
    if prompt["kind"] == "ready":
        return cues.WHITE, _waiting_for(prompt["player"], prompt["die"], few_pixels)
    if prompt["kind"] == "seek":
        return _asking_for(named(prompt["terrain"]) if prompt["terrain"] else cues.any_token())
    if prompt["kind"] == "recall":  # The target is a secret, so the ring shows only the players' progress.
        return cues.WHITE, cues.pulse(cues.ARCS[prompt["number"]], 4)
    if prompt["kind"] == "resume":
        return cues.WHITE, ((cues.PAUSE_BARS, 1000), (cues.dimmed(cues.PAUSE_BARS), 1000))
    if prompt["kind"] == "to_roll":
        return cues.OGRE, cues.pulse(cues.OGRE_FACE, 6)
    if prompt["kind"] == "play_again":
        if prompt["result"] == rules.CAUGHT:
            return cues.OGRE, ((cues.SAD, 1000),)
        return cues.ELF, ((cues.FULL, 1000),)
    if prompt["kind"] == "offer" and prompt["card"] in cards.ELVES:
        return cues.GROWN_UP, cues.pulse(cues.PLAYERS[prompt["number"] - 1], 4)
    if prompt["kind"] == "ask_card" or prompt["kind"] == "offer":
        return cues.GROWN_UP, ((cues.counted("value", prompt["number"]), 1000),)
    if prompt["kind"] == "keys" and prompt["key"]:
        picture = cues.counted("value", prompt["count"]) if prompt["count"] else b"+....+.+...."
        return cues.COLOURS[prompt["key"]], ((picture, 1000),)
    if (prompt["kind"] == "enrol" or prompt["kind"] == "mend" or prompt["kind"] == "teach") and prompt[
        "terrain"
    ]:
        return _asking_for(named(prompt["terrain"]))
    return cues.GROWN_UP, cues.pulse(cues.SET_UP, 6)


def _asking_for(cue: Cue) -> "tuple[int, Light]":
    return cue.colour, cue.light + ((cues.DARK, 750),)


def _countdown(target: "str | None", calm: bool, hurry: bool, few_pixels: bool) -> Cue:
    """Show the time left and the target's pattern in turn. The loop lasts 4 s, to keep its ticks even."""
    half_second: Light = _TIME_SHORT if hurry else _TIME_LEFT
    if not target:
        light = half_second * 8
    elif few_pixels:  # A single LED shows the target only by its pulses, which need darkness around them.
        light = half_second * 4 + cues.SHORT_GAP.light + named(target).light
        light += ((cues.DARK, 4000 - sum(ms for _, ms in light)),)
    else:
        pattern, _ = named(target).light[0]
        light = half_second * 6 + ((pattern, 1000),)
    colour = cues.COLOURS[target] if target else cues.WHITE
    ticks = _QUICK_TICKS * 8 if hurry else _TICKS * 4
    return Cue(colour if hurry else cues.faint(colour), light, () if calm else ticks, quiet=True)


def _waiting_for(player: int, die: int, few_pixels: bool) -> "Light":
    """Blink the player's number at the top of the ring, while the last roll stays lit at the bottom."""
    dots = cues.PLAYERS[player - 1]
    one_beat_each = [1] * player
    light = cues.pulse(dots, *one_beat_each) + ((cues.dimmed(dots), 1500),)
    if few_pixels and die:  # A small ring has no room for both, so they take turns.
        stomp = (cues.STOMPS[die - 1].replace(b"#", b"O"), 750), (cues.DARK, 250)
        return light + stomp * die
    return _with_die(light, die)


def _with_die(light: "Light", die: int) -> "Light":
    """Draw the last roll, in the ogre's colour, on the five bottom slots of each picture."""
    if not die:
        return light
    dots = cues.STOMPS[die - 1][4:9].replace(b"#", b"O")
    return tuple((picture[:4] + dots + picture[9:], ms) for picture, ms in light)
