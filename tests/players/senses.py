"""From the ring's pixels, or from the speaker's words, to moves on the table."""

import functools
import re

from support import phrase_of
from tatons import rules
from tatons.outputs import cue_selection, cues
from tatons_host.voice import phrases

_TAKES = phrases.takes("en")
TERRAIN = "(?:" + "|".join(rules.TERRAINS) + ")"
TERRAINS = rf"((?: {TERRAIN}\b)+)"


def follow(text, meanings):
    """Act on each pattern where it comes in the text. At any point, the first that fits is taken."""
    while text:
        for pattern, act in meanings.items():
            if found := re.match(rf" ?{pattern}(?!\w)", text):
                act(*(int(each) if each and each.isdigit() else each for each in found.groups()))
                text = text[found.end() :]
                break
        else:
            text = re.sub(r"^\s*\S*", "", text)


@functools.cache
def _shows(pixel, colour):
    """Brightly, at the usual setting. The ring dims a picture a little if it would draw too much."""
    shown, wanted = bytes.fromhex(pixel), [level * 84 / 256 for level in colour.to_bytes(3, "big")]
    scale = max(shown) / max(wanted)
    return scale > 0.55 and all(abs(a - b * scale) < 2.5 for a, b in zip(shown, wanted))


@functools.cache
def _cue_card():
    """Each signal's bright pictures, the longest signals first."""
    card = {name: [cues.named(name)] for name in cues.CUES}
    for number in range(1, 5):
        card |= {f"player {number}": [cues.player(number)], f"pass {number}": [cues.pass_to(number)]}
        card[f"racer {number}"] = [cues.racer(number)]
    card |= {f"die {number}": [cues.die(number)] for number in (1, 2, 3)}
    card |= {f"count {number}": cues.count("value", number) for number in range(1, 9)}
    card |= {f"{what}_tally {n}": cues.tally(what, n) for what in cues.TALLIES for n in range(1, 25)}
    for player in range(1, 5):  # The last roll stays lit under the next player's call.
        for die in (1, 2, 3):
            card[f"player {player} " + "lit" * die] = cue_selection.cues_for(
                {"kind": "ready", "player": player, "die": die}, False, False
            )
    signals = {
        name: [(cue.colour, picture) for cue in sequence for picture, _ in cue.light if {*b"#O"} & {*picture}]
        for name, sequence in card.items()
    }
    return sorted(((name, each) for name, each in signals.items() if each), key=lambda pair: -len(pair[1]))


def _is_picture(pixels, signal):
    colour, picture = signal
    inks = {"#": colour, "O": cues.OGRE}
    return all(
        _shows(pixel, inks[ink]) if ink in inks else (pixel == "000000") == (ink == ".")
        for pixel, ink in zip(pixels, picture.decode())
    )


def seen(events):
    """The signals that the ring showed to their end."""
    bright = {colour for _, pictures in _cue_card() for colour, _ in pictures}
    frames = [
        event["pixels"]
        for event in events
        if any(_shows(pixel, colour) for pixel in set(event.get("pixels", ())) for colour in bright)
    ]
    names = []
    while frames:
        for name, pictures in _cue_card():
            if len(pictures) <= len(frames) and all(map(_is_picture, frames, pictures)):
                names.append(name)
                del frames[: len(pictures)]
                break
        else:
            del frames[0]
    return " ".join(names)


def heard(events):
    """The phrases that were said to their end."""
    by_words = {words: phrase_of(name) for name, words in reversed(_TAKES.items())}
    names = []
    for event in events:
        if event["event"] == "say":
            names.append(by_words[event["words"]])
        elif event["event"] == "say_cut":
            del names[-1:]
    return " ".join(names)


def _shared(table, stop):
    def set_out(terrains):
        table.out = terrains.split()

    return {
        "new_game": lambda: (table.new_game(), stop()),
        "old_game": lambda: (table.new_game(), setattr(table, "started", True), stop()),
        f"tokens_out{TERRAINS}": set_out,
        "(?:hit|yes)": table.hit,
        "(?:paused|hello|won)": stop,
    }


def by_ring(table, events):
    def stop(player=None):
        table.wanted, table.holder = [], player or table.holder

    def put_elf(owner, places):
        if table.elves:  # With no board, those dots are the last of the time left.
            table.elves[table.elf(owner)] = table.line - 1 + (places or 0)

    def put_ogre(places, gap):
        put_elf(0, places)
        table.ogre = table.elves[0] - gap

    meanings = _shared(table, stop) | {
        rf"line(?: count (\d))?{TERRAINS}": lambda tile, after: table.put_line(tile, None, after.split()),
        rf"{TERRAIN} (?=player|paused|ogre\b|ask_line)\w+": stop,  # It only named a token.
        r"(?:racer (\d) )?undone": table.elf_back,
        r"racer (\d)(?: elf_tally (\d+))?": put_elf,
        r"(?:elf_tally (\d+) )?ogre_tally (\d+)": put_ogre,
        "put_back": table.search_ends,
        r"die (\d)": table.roll,
        r"player (\d)": stop,
        rf"({TERRAIN}(?: {TERRAIN}\b)*)": lambda terrains: table.want(terrains.split()),
    }
    follow(seen(events), meanings)


def by_voice(table, events):
    def stop(player=None):
        table.wanted, table.holder = [], player or table.holder

    def put(pawn, owner, place):
        if pawn == "elf":
            table.elves[table.elf(owner)] = place
        else:
            table.ogre = place

    on_tile = r"line_on_tile (\d) (elf|ogre)_on (\w+)(?: (first|last)_one)?"
    who = r"(?:player_(\d) )?"
    meanings = _shared(table, stop) | {
        rf"(?:line_on_tile (\d) )?line_after (\w+) line_before{TERRAINS}": lambda tile, before, after: (
            table.put_line(tile, before, after.split())
        ),
        who + on_tile: lambda owner, tile, pawn, *place: put(pawn, owner, table.on_tile(tile, *place)),
        rf"{who}elf_on (\w+) elf_at (\d+)": lambda owner, terrain, count: put(
            "elf", owner, table.counted(table.line - 1, count, terrain)
        ),
        "elves_at_start": lambda: table.start_at(table.line),
        r"ogre_gap_(\d)": lambda gap: put("ogre", 0, table.elves[0] - gap),
        rf"{who}elf_at_start": lambda owner: put("elf", owner, table.line - 1),
        r"(?:ogre_on (\w+) )?(?:ogre_next|ogre_behind (\d+))": lambda terrain, gap: put(
            "ogre", 0, table.counted(table.elves[0], -(gap or 1), terrain)
        ),
        rf"{who}elf_back": table.elf_back,
        "tokens_back": table.search_ends,
        r"roll_(\d)": table.roll,
        r"player_(\d) your_turn": stop,
        "(?:press|press_to_roll)": stop,
        f"listen{TERRAINS}": lambda terrains: table.want(terrains.split()),
        f"look_for ({TERRAIN})": lambda terrain: table.want([terrain]),
    }
    follow(heard(events), meanings)
