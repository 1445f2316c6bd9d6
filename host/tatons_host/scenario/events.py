"""Formats an event for `tatons replay`, as sentences or as JSON. It also runs on MicroPython."""

import json

from tatons_host.scenario.fields import FIELDS, named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

# These are the events that `expect` and `until` can name.
EVENTS = tuple(name for name in FIELDS if name != "announce")

# Each kind of announcement has a sentence, and an empty one prints nothing. A tuple holds the name of a
# field, the sentence for when that field is empty or false, and the sentence for when it is set.
SENTENCES: "dict[str, str | tuple[str, str, str]]" = {
    "ready": "Player {player}, press to start.",
    "search": "Player {player} looks for {terrain}.",
    "timing": "The timer is running.",
    "seek": ("terrain", "The bag asks for any token.", "The bag asks for {terrain}."),
    "recall": "Player {player} looks for number {number} of {length}.",
    "resume": "Player {player}, press to go on.",
    "ask_resume": "Press to go on.",
    "to_roll": "Player {player}, press to roll.",
    "play_again": "Press to play again.",
    "ask_line": "The bag asks for the places after the line. These gaps fit: {gaps}.",
    "enrol": "The bag asks for {terrain}.",
    "keys": "",
    "teach": "",
    "mend": ("terrain", "", "The bag asks for {terrain}."),
    "ask_card": "The bag asks for card {number}, {card}.",
    "offer": "The bag offers to learn {card}.",
    "no_reader": "The game waits for the reader.",
    "no_power": "The game waits for fresh cells.",
    "asleep": "Left alone, the bag asks to be switched off and goes to sleep.",
    "go": "The turn is on.",
    "hit": "Player {player} finds {terrain}! It stays out, and the elf moves one place.",
    "found": "Player {player} finds {terrain}! It goes back in the bag.",
    "miss": "Player {player} draws {terrain}: a miss.",
    "drew": "",
    "feel": "The bag helps them to find {terrain}.",
    "pass": "The bag passes to player {player}.",
    "ignored": "A tag is ignored: {reason}.",
    "memo": "That token is {terrain}.",
    "warning": "Time is short: {seconds} s are left.",
    "time_up": "Time is up for player {player}.",
    "out_of_breath": "Player {player} is out of breath.",
    "roll": ("place", "Player {player} rolls {die}.", "Player {player} rolls {die}. The ogre is on {place}."),
    "ogre_near": "The ogre is {gap} behind: one roll could catch the elf.",
    "line_near": "The elf is {count} places from the line.",
    "cheer": "A cheer: that makes {count}!",
    "won": ("winner", "The game is won!", "Player {winner}'s elf is first round. The game is won!"),
    "caught": "The ogre catches the elf.",
    "ending": "{how}",
    "ogre_says": "The ogre {mood}.",
    "paused": "Paused, with {left_ms} ms left.",
    "taken_back": "The last touch is taken back: {terrain}.",
    "elf_back": (
        "owner",
        "The elf moves back, and the {terrain} token goes in the bag.",
        "Player {owner}'s elf moves back, and the {terrain} token goes in the bag.",
    ),
    "call": "The bag calls: {terrains}.",
    "call_done": "A cheer: that is the whole call of {count}!",
    "story_title": "The bag offers the story {story}.",
    "story": "The bag tells these lines of the story: {lines}.",
    "slip": "A first slip is forgiven.",
    "start_again": "After a second slip, the call starts again.",
    "joined": "Elf {elf} joins the game.",
    "elf_name": "That is elf {elf}.",
    "circuit": "The circuit is {face}: {terrains}.",
    "line_mark": "The line is on the mark.",
    "line": (
        "tile",
        "The line goes after {before}; then come {terrains}.",
        "The line goes after {before}; then come {terrains}, from tile {tile}.",
    ),
    "start": "Every elf starts just behind the line.",
    "head_start": "The ogre starts {gap} behind, on {place}.",
    "elf": ("owner", "The elf is on {place}.", "Player {owner}'s elf is on {place}."),
    "ogre": "The ogre is on {place}.",
    "tokens_back": "All the tokens go back in the bag.",
    "tokens_out": "These tokens are out: {terrains}.",
    "goal": "A call of {goal} wins.",
    "new_game": (
        "old_game",
        "A new game starts.",
        "A new game starts. Until its first turn, the old one can be had back.",
    ),
    "old_game": "The old game is back.",
    "line_tap": "Then comes {terrain}.",
    "card": (
        "card",
        "A card is tapped. It sets: {settings}.",
        "The {card} card is tapped. It sets: {settings}.",
    ),
    "waiting": "These wait for the next game: {names}.",
    "enrolled": "Tag {uid} is now one of the {terrain} tokens.",
    "dropped": "The {terrain} token {uid} leaves the set.",
    "unfinished": "Enrolling stops with {count} learnt. The old set stays in use.",
    "setup": "Set-up is open, in the phase {phase}.",
    "setting": (
        "value",
        "Key {key}, page {page}: {setting}.",
        "Key {key}, page {page}: {setting} is {value}.",
    ),
    "taught": "The circuit being taught has {count} places.",
    "playback": "The circuit so far: {terrains}.",
    "refused": "The bag refuses: {reason}.",
    "setup_done": "Set-up closes.",
    "unlocked": "The keys are unlocked.",
    "defaults": "Every setting is back to its default.",
    "card_added": "That tag is now a card: {words}.",
    "learnt": "That tag is now {card}.",
    "card_dropped": "The card {uid} is forgotten.",
    "timer_only": (
        "on",
        "The timer and die no longer stand in for the referee.",
        "The timer and die stand in for the referee.",
    ),
    "button_stuck": ("on", "The button is no longer stuck.", "The button is stuck down."),
    "no_voice": "The voice stays off: this MicroPython leaves it too little memory.",
    "goodbye": "Its cells are too flat: the bag says goodbye.",
    # The next four are printed from their events instead, which have more detail.
    "hello": "",
    "fault": "",
    "recovered": "",
    "reader_back": "",
}
_PLACES = {
    "tile": "{}, tile {}",
    "first": "the first {} of tile {}",
    "last": "the last {} of tile {}",
    "past_line": "{}, {} past the line",
    "behind_elf": "{}, {} behind the elf",
    "start": "{}, just behind the line",
}
_ENDINGS = {
    "story": "The story ends.",
    "narrow": "It was a close thing.",
    "far": "The ogre was left far behind.",
    "almost": "The elf was nearly at the line.",
}
# These events are printed directly. The others reach the players, so their announcements are printed instead.
_EVENT_SENTENCES = {
    "boot": "Firmware {version} starts (cause: {cause}).",
    "listening": "The reader is listening.",
    "awake": "The bag wakes.",
    "off": "The latch cuts the power.",
    "fault": "Fault: {part}.",
    "recovered": "Recovered: {part}.",
    "cards": "Cards: {cards}.",
    "ok": "The bag accepts the command {command}.",
    "error": "The bag refuses a command: {message}",
    "state": "State: {mode}, {phase}; player {player}, elves {elves}, ogre {ogre}, target {target}, "
    "ms left {left_ms}; circuit {circuit}.",
    "backup": "Settings: {settings}. Tokens: {tokens}. Cards: {cards}.",
    "light": "Light: {pixels}",
    "tone": "Tone: {hertz} Hz",
    "say": "Voice: {words}",
    "say_cut": "The voice is cut off.",
}
_OUTPUT_FIELDS = {
    "light": ["pixels"],
    "tone": ["hertz", "duty"],
    "say": ["words", "voice", "ms"],
    "say_cut": [],
}


def fields_of(name: str) -> list[str]:
    return FIELDS[name] if name in FIELDS else _OUTPUT_FIELDS[name]


def as_json(event: "Mapping[str, Any]") -> str:
    """Return one line of JSON. The fields are put in their declared order, since MicroPython's dicts have
    none.
    """
    ordered = {key: event[key] for key in ["t", "event"] + fields_of(event["event"]) if key in event}
    return json.dumps({key: _with_sorted_keys(value) for key, value in (ordered | dict(event)).items()})


def as_sentences(event: "Mapping[str, Any]") -> list[str]:
    if event["event"] == "announce":
        sentences = [_announcement_sentence(named(each)) for each in event["news"]]
    else:
        sentences = [_fill_in(_EVENT_SENTENCES.get(event["event"], ""), event)]
    if event.get("paces"):
        sentences.append(_fill_in("Paces: {paces}.", event))
    return [sentence for sentence in sentences if sentence]


def _announcement_sentence(values: "dict[str, Any]") -> str:
    sentence = SENTENCES[values["kind"]]
    if not isinstance(sentence, str):
        value = values[sentence[0]]
        is_set = value or (sentence[0] == "value" and value == 0)  # A setting's value may really be 0.
        sentence = sentence[2] if is_set else sentence[1]
    if values["kind"] == "ending":
        values["how"] = _ENDINGS[values["how"]]
    if values.get("place"):
        form, terrain, number = values["place"]
        values["place"] = _PLACES[form].format(terrain, number)
    return _fill_in(sentence, values)


def _fill_in(sentence: str, values: "Mapping[str, Any]") -> str:
    return sentence.format(**{key: _format_value(value) for key, value in values.items()})


def _with_sorted_keys(value: "Any") -> "Any":
    return dict(sorted(value.items())) if isinstance(value, dict) else value


def _format_value(value: "Any") -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_format_value(item)}" for key, item in sorted(value.items())) or "none"
    if isinstance(value, list):
        return " ".join(map(_format_value, value)) or "none"
    return "none" if value is None else str(value)
