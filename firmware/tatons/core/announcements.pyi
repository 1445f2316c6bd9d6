"""Every kind of announcement and prompt, with its fields. docs/cues.md explains how they are played.

At run time each is a plain dict, such as {"priority": BRIEF, "kind": "pass", "player": 2}. The type checker
reads this file, and so does the host, which takes the names of the fields from it. The Pico never sees it.

To add a kind, declare its class, and list it in the aliases at the end. If it has a field that no other
kind has, add that to _LINK_ORDER in announcements.py.

A `player` is a seat's number, and the status's `seats` says which elf sits there. An `owner` or a `winner` is
a seat's number too, or 0 in a game where all the players share one elf.
"""

from typing import Any, Final, Literal, NotRequired, TypeAlias, TypedDict

VERDICT: Final = "verdict"
FULL: Final = "full"
BRIEF: Final = "brief"
NEXT: Final = "next"
LATER: Final = "later"
ALERT: Final = "alert"

Priority: TypeAlias = Literal["verdict", "full", "brief", "next", "later", "alert"]

# How a child finds a pawn's place: a form, a terrain and a number. The forms `tile`, `first` and `last` give
# the tile's number (the last two where the tile has that terrain twice). `past_line` and `behind_elf` give a
# count of places, on a circuit with no tiles. `start` is the place just behind the line.
Place: TypeAlias = tuple[str, str, int]

def with_priority(priority: Priority, announcement: Announcement) -> Announcement: ...
def as_list(announcement: Announcement) -> tuple[Any, ...]: ...

class _Prompt(TypedDict):
    priority: NotRequired[Priority]  # A prompt has one only while it is being announced.

class _News(TypedDict):
    priority: Priority

# Prompts: what the bag is waiting for. `state` has the current one, and it also ends each batch of news.

class Ready(_Prompt):
    """A press starts the turn. `alone` is true with one player, and `die` is the last roll, or 0."""

    kind: Literal["ready"]
    player: int
    alone: bool
    die: int
    mode: str

class Search(_Prompt):
    """Find this terrain against the clock. `hurry` is true once time is short."""

    kind: Literal["search"]
    player: int
    terrain: str
    hurry: bool

class Timing(_Prompt):
    """The clock runs, but the bag has no target to ask for."""

    kind: Literal["timing"]
    player: int
    terrain: str | None
    hurry: bool

class Seek(_Prompt):
    """Find this terrain, with no clock. If `terrain` is None, any token will do."""

    kind: Literal["seek"]
    player: int
    terrain: str | None

class Recall(_Prompt):
    """Find terrain `number` of a memory call that has `length` terrains."""

    kind: Literal["recall"]
    player: int
    number: int
    length: int
    goal: int

class Resume(_Prompt):
    """A press resumes the paused search."""

    kind: Literal["resume"]
    player: int
    alone: bool

class ToRoll(_Prompt):
    """A press rolls the die."""

    kind: Literal["to_roll"]
    player: int

class PlayAgain(_Prompt):
    """The game is over, and a press starts another."""

    kind: Literal["play_again"]
    result: str
    winner: int

class AskLine(_Prompt):
    """Tap the places after the line. `gaps` still fit the `taps` places that were tapped so far."""

    kind: Literal["ask_line"]
    gaps: list[int]
    taps: int

class Enrol(_Prompt):
    """Tap a new token of this terrain. The bag has `learnt` tokens so far."""

    kind: Literal["enrol"]
    terrain: str
    learnt: int

class Keys(_Prompt):
    """The set-up menu is open. `count` is the number of lights that show the open setting's value."""

    kind: Literal["keys"]
    key: str | None
    count: int

class Teach(_Prompt):
    """Tap the next place of the circuit. `terrain` is the last one tapped."""

    kind: Literal["teach"]
    terrain: str | None

class Mend(_Prompt):
    """Tap the lost token's twin or, once `terrain` is known, the new tag."""

    kind: Literal["mend"]
    terrain: str | None

class AskCard(_Prompt):
    """Tap this card of the printed deck."""

    kind: Literal["ask_card"]
    card: str
    number: int

class Offer(_Prompt):
    """Tap this elf or card so that the bag learns it. Elves and cards are each numbered from 1."""

    kind: Literal["offer"]
    card: str
    number: int

class NoReader(_Prompt):
    """The game waits for the reader to answer again."""

    kind: Literal["no_reader"]

class NoPower(_Prompt):
    """The game waits for fresh cells."""

    kind: Literal["no_power"]

class Asleep(_Prompt):
    """The bag has gone to sleep, and a press wakes it."""

    kind: Literal["asleep"]

# News of play.

class Go(_News):
    """A search starts or resumes."""

    kind: Literal["go"]
    player: int

class Hit(_News):
    """The right token was drawn. It stays out, and the elf moves."""

    kind: Literal["hit"]
    player: int
    terrain: str

class Found(_News):
    """The right token was drawn in a game with no pawns, so it goes back in the bag."""

    kind: Literal["found"]
    player: int
    terrain: str

class Miss(_News):
    """A wrong token was drawn."""

    kind: Literal["miss"]
    player: int
    terrain: str

class Drew(_News):
    """Names the wrong token."""

    kind: Literal["drew"]
    terrain: str

class Feel(_News):
    """Says how the target feels. `alone` is true if no prompt has just named the target."""

    kind: Literal["feel"]
    terrain: str
    alone: bool

class Pass(_News):
    """The bag goes to this player."""

    kind: Literal["pass"]
    player: int

class Ignored(_News):
    """A tag did not count."""

    kind: Literal["ignored"]
    reason: str

class Memo(_News):
    """Names a token that was tapped outside a search."""

    kind: Literal["memo"]
    terrain: str

class AskResume(_News):
    """A short reminder that a press resumes the search."""

    kind: Literal["ask_resume"]

class Warning(_News):
    """The turn is nearly over."""

    kind: Literal["warning"]
    seconds: int

class TimeUp(_News):
    """The clock has ended the search."""

    kind: Literal["time_up"]
    player: int

class OutOfBreath(_News):
    """The search ends because both tokens of the next target are already out."""

    kind: Literal["out_of_breath"]
    player: int

class Roll(_News):
    """The die was rolled. `place` is the ogre's new one, or None in a game with no ogre."""

    kind: Literal["roll"]
    place: Place | None
    player: int
    die: int

class OgreNear(_News):
    """The next roll could catch the elf."""

    kind: Literal["ogre_near"]
    gap: int

class LineNear(_News):
    """The elf is `count` places from the line."""

    kind: Literal["line_near"]
    count: int

class Cheer(_News):
    """Praise for a run of `count` hits."""

    kind: Literal["cheer"]
    count: int

class Won(_News):
    """The game is won."""

    kind: Literal["won"]
    winner: int

class Caught(_News):
    """The ogre has caught the elf."""

    kind: Literal["caught"]

class Ending(_News):
    """A remark on the result: `how` is narrow, far or almost."""

    kind: Literal["ending"]
    how: str

class OgreSays(_News):
    """The ogre makes a noise, so many `times`."""

    kind: Literal["ogre_says"]
    mood: str
    times: int

class Paused(_News):
    """The clock has stopped."""

    kind: Literal["paused"]
    left_ms: int

class TakenBack(_News):
    """A tap of this terrain no longer counts."""

    kind: Literal["taken_back"]
    terrain: str

class ElfBack(_News):
    """The elf moves back one place, and the token goes back in the bag."""

    kind: Literal["elf_back"]
    owner: int
    terrain: str

class Call(_News):
    """The terrains that are left to find in memory, after the `found` ones."""

    kind: Literal["call"]
    terrains: list[str]
    found: int

class CallDone(_News):
    """A whole memory call has been found."""

    kind: Literal["call_done"]
    count: int

class Slip(_News):
    """The first miss of a memory call is forgiven."""

    kind: Literal["slip"]

class StartAgain(_News):
    """After a second miss, the memory call starts again."""

    kind: Literal["start_again"]

# Where things go on the table. The `layout` of `state` is a list of these.

class Circuit(_News):
    """The circuit in use, with its terrains from the mark."""

    kind: Literal["circuit"]
    face: str
    terrains: list[str]

class LineMark(_News):
    """The line stands on the printed mark."""

    kind: Literal["line_mark"]

class Line(_News):
    """The line stands after a place of terrain `before`, and `terrains` follow it."""

    kind: Literal["line"]
    tile: int | None
    before: str
    terrains: list[str]

class Start(_News):
    """All `count` elves start just behind the line."""

    kind: Literal["start"]
    count: int

class HeadStart(_News):
    """The ogre starts `gap` places behind the elf."""

    kind: Literal["head_start"]
    gap: int
    place: Place

class Elf(_News):
    """Where an elf stands in mid-game."""

    kind: Literal["elf"]
    owner: int
    position: int
    place: Place

class Ogre(_News):
    """Where the ogre stands in mid-game."""

    kind: Literal["ogre"]
    gap: int
    place: Place

class TokensBack(_News):
    """Every token goes back in the bag."""

    kind: Literal["tokens_back"]

class TokensOut(_News):
    """These tokens stay out of the bag."""

    kind: Literal["tokens_out"]
    terrains: list[str]

class Goal(_News):
    """The length of the memory call that wins."""

    kind: Literal["goal"]
    goal: int

# Before a game.

class Joined(_News):
    """A child has joined the next game as this elf."""

    kind: Literal["joined"]
    elf: int

class ElfName(_News):
    """An elf was tapped, and only says its name."""

    kind: Literal["elf_name"]
    elf: int

class NewGame(_News):
    """A new game is ready. `old_game` is true if the last one can still be restored."""

    kind: Literal["new_game"]
    old_game: bool

class OldGame(_News):
    """The abandoned game has been restored."""

    kind: Literal["old_game"]

class LineTap(_News):
    """A place after the line was tapped, and more are needed."""

    kind: Literal["line_tap"]
    terrain: str

class Card(_News):
    """A card has changed these settings. `card` is None if it is not from the printed deck."""

    kind: Literal["card"]
    card: str | None
    settings: dict[str, object]

class Waiting(_News):
    """These settings have changed, and apply from the next game."""

    kind: Literal["waiting"]
    names: list[str]

# Set-up.

class Enrolled(_News):
    """A tag has become a token."""

    kind: Literal["enrolled"]
    terrain: str
    uid: str

class Dropped(_News):
    """A token has left the set."""

    kind: Literal["dropped"]
    terrain: str
    uid: str

class Unfinished(_News):
    """Enrolling was left after `count` tokens, so the old set stays in use."""

    kind: Literal["unfinished"]
    count: int

class Setup(_News):
    """A part of set-up has opened."""

    kind: Literal["setup"]
    phase: str

class Setting(_News):
    """A page of the menu was opened, or its value was `changed`."""

    kind: Literal["setting"]
    key: str
    page: int
    setting: str
    value: object
    count: int
    changed: bool

class Taught(_News):
    """A place was added to the circuit being taught or, if `terrain` is None, removed from it."""

    kind: Literal["taught"]
    terrain: str | None
    count: int

class Playback(_News):
    """Plays the circuit that has been taught so far."""

    kind: Literal["playback"]
    terrains: list[str]

class Refused(_News):
    """An input was refused."""

    kind: Literal["refused"]
    reason: str

class SetupDone(_News):
    """Set-up has closed."""

    kind: Literal["setup_done"]

class Unlocked(_News):
    """The menu's lock is lifted until set-up closes."""

    kind: Literal["unlocked"]

class Defaults(_News):
    """Every setting is back at its default."""

    kind: Literal["defaults"]

class CardAdded(_News):
    """A tag has become a card."""

    kind: Literal["card_added"]
    words: str

class Learnt(_News):
    """A tag has become the elf or the card that was on offer."""

    kind: Literal["learnt"]
    card: str

class CardDropped(_News):
    """A card has been forgotten."""

    kind: Literal["card_dropped"]
    uid: str

class TimerOnly(_News):
    """The fallback timer was turned on or off."""

    kind: Literal["timer_only"]
    on: bool

# Stories.

class StoryTitle(_News):
    """A press begins this story. `story` is its file, and `lines` has the name of its title there."""

    kind: Literal["story_title"]
    story: str
    lines: list[str]

class Story(_News):
    """The bag tells these lines of the story in this file: some scenes, or the answer to a wrong token."""

    kind: Literal["story"]
    story: str
    lines: list[str]

# The bag itself.

class Hello(_News):
    """The bag has started or woken."""

    kind: Literal["hello"]
    cause: str

class Goodbye(_News):
    """The bag is about to switch itself off."""

    kind: Literal["goodbye"]
    cause: str

class Fault(_News):
    """A part has failed."""

    kind: Literal["fault"]
    part: str

class Recovered(_News):
    """A part works again."""

    kind: Literal["recovered"]
    part: str

class NoVoice(_News):
    """The voice was asked for, but the heap is too small for it."""

    kind: Literal["no_voice"]

class ReaderBack(_News):
    """The reader, which the game was waiting for, works again."""

    kind: Literal["reader_back"]

class ButtonStuck(_News):
    """The button has been down for too long, or has come up again."""

    kind: Literal["button_stuck"]
    on: bool

class VoiceSample(TypedDict):
    """A newly chosen voice says its own name. outputs/show.py makes this, so it never reaches the link."""

    priority: Priority
    kind: Literal["voice"]
    voice: str

class Tip(TypedDict):
    """A step of the game that announcer/coach.py teaches. It is only spoken, so it never reaches the link."""

    priority: Priority
    kind: Literal["tip"]
    lesson: str  # This is also the name of its phrase.
    player: int  # If this is not 0, that child's name ends the sentence.

class Wait(TypedDict):
    """The coach leaves the children time to carry out a step. This never reaches the link either."""

    priority: Priority
    kind: Literal["wait"]
    seconds: int

# fmt: off
Prompt: TypeAlias = (
    Ready | Search | Timing | Seek | Recall | Resume | ToRoll | PlayAgain | AskLine | Enrol | Keys | Teach
    | Mend | AskCard | Offer | NoReader | NoPower | Asleep
)
Announcement: TypeAlias = (
    Prompt | Go | Hit | Found | Miss | Drew | Feel | Pass | Ignored | Memo | AskResume | Warning | TimeUp
    | OutOfBreath | Roll | OgreNear | LineNear | Cheer | Won | Caught | Ending | OgreSays | Paused
    | TakenBack | ElfBack | Call | CallDone | Slip | StartAgain | Circuit | LineMark | Line | Start
    | HeadStart | Elf | Ogre | TokensBack | TokensOut | Goal | NewGame | OldGame | LineTap | Card | Waiting
    | Enrolled | Dropped | Unfinished | Setup | Setting | Taught | Playback | Refused | SetupDone | Unlocked
    | Defaults | CardAdded | CardDropped | TimerOnly | Hello | Goodbye | Fault | Recovered | NoVoice
    | ReaderBack | ButtonStuck | Joined | ElfName | Learnt | VoiceSample | Tip | Wait | StoryTitle | Story
)
Kind: TypeAlias = Literal[
    "ready", "search", "timing", "seek", "recall", "resume", "to_roll", "play_again", "ask_line", "enrol",
    "keys", "teach", "mend", "ask_card", "no_reader", "no_power", "asleep", "go", "hit", "found", "miss",
    "drew", "feel", "pass", "ignored", "memo", "ask_resume", "warning", "time_up", "out_of_breath", "roll",
    "ogre_near", "line_near", "cheer", "won", "caught", "ending", "ogre_says", "paused", "taken_back",
    "elf_back", "call", "call_done", "slip", "start_again", "circuit", "line_mark", "line",
    "start", "head_start", "elf", "ogre", "tokens_back", "tokens_out", "goal", "new_game", "old_game",
    "line_tap", "card", "waiting", "enrolled", "dropped", "unfinished", "setup", "setting", "taught",
    "playback", "refused", "setup_done", "unlocked", "defaults", "card_added", "card_dropped", "timer_only",
    "hello", "goodbye", "fault", "recovered", "no_voice", "reader_back", "button_stuck", "voice",
    "offer", "joined", "elf_name", "learnt", "tip", "wait", "story_title", "story",
]
# fmt: on
