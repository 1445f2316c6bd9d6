"""Every event and its fields, for the type checker and the host. The Pico never sees this file.

docs/scenarios.md says what they mean. A new event is one more `event` below; a new field also goes in Fields.
"""

from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

from tatons.core.announcements import Announcement, Prompt

# A field of type `X | Null` is None in some phases. The checker does not make readers test for that, because
# they have usually ruled those phases out.
Null: TypeAlias = Any

class Facts(TypedDict, total=False):
    """The fields that the firmware's status and the `state` event have in the same form."""

    mode: str
    phase: str
    player: int
    players: int
    seats: list[int]
    joined: list[int]
    joining: bool
    way: str
    offer: str | Null
    elves: list[int]
    ogre: int | Null
    target: str | Null
    circuit: list[str]
    left_ms: int | Null
    turn_ms: int | Null
    out: list[str]
    die: int
    started: bool
    asleep: bool
    faults: list[str]
    result: str | Null
    winner: int | Null
    target_place: int | Null
    undoable: str | Null
    on_table: list[str]
    short_of_time: bool
    needs_reader: bool
    stand_in: bool
    stranger: str | Null
    secret: bool
    line: int | Null
    old_game: bool
    waiting: list[str]
    key: str | Null
    setting: str | Null
    count: int
    locked: bool
    teaching: list[str]
    enrolled: dict[str, str]
    card: str
    last_touch: dict[str, Any] | Null
    unfinished: int
    face: str | Null
    story: dict[str, Any] | Null

class Status(Facts, total=False):
    """How things stand, as the firmware passes it around. referee/status.py builds it."""

    prompt: Prompt
    layout: list[Announcement]

class ReportedStatus(Facts, total=False):
    """The fields of the `state` event, in which the prompt and each announcement are lists of values."""

    prompt: tuple[Any, ...]
    layout: list[tuple[Any, ...]]

class Fields(ReportedStatus, total=False):
    """Every field that any event has. Code that reads an event may use any of them."""

    after: list[str]
    again: bool
    before: str
    cards: dict[str, str]
    can_speak: bool
    cause: str
    changed: bool
    code: str
    command: str
    elf: int
    finished: bool
    gap: int
    gaps: int
    id: str
    in_effect: Any
    kind: str
    message: str
    name: str | Null
    new_game: bool
    news: list[tuple[Any, ...]]
    number: int
    on: bool
    paces: dict[str, list[int]]
    page: int
    part: str
    place: int
    places: int
    reason: str
    saved: bool
    settings: Any
    terrain: str | Null
    tile: int | Null
    tokens: dict[str, str]
    uid: str
    value: Any
    values: dict[str, Any]
    version: str
    words: str

Event: TypeAlias = tuple[str, Fields]

BLANK_STATUS: Status

# Play.
@overload  # type: ignore[performance-limit]
def event(event: Literal["ready"], *, player: int) -> Event: ...
@overload
def event(event: Literal["turn"], *, player: int, target: str | None) -> Event: ...
@overload
def event(event: Literal["hit"], *, player: int, terrain: str, elf: int, target: None = ...) -> Event: ...
@overload
def event(event: Literal["miss"], *, player: int, terrain: str, target: str | None = ...) -> Event: ...
@overload
def event(event: Literal["ignored"], *, reason: str) -> Event: ...
@overload
def event(event: Literal["memo"], *, terrain: str) -> Event: ...
@overload
def event(event: Literal["ask"], *, target: str | None) -> Event: ...
@overload
def event(event: Literal["warning"], *, left_ms: int) -> Event: ...
@overload
def event(event: Literal["time_up"], *, player: int) -> Event: ...
@overload
def event(event: Literal["out_of_breath"], *, player: int) -> Event: ...
@overload
def event(event: Literal["roll"], *, player: int, die: int, ogre: int | None) -> Event: ...
@overload
def event(event: Literal["won"], *, player: int) -> Event: ...
@overload
def event(event: Literal["caught"]) -> Event: ...
@overload
def event(event: Literal["paused"], *, left_ms: int) -> Event: ...
@overload
def event(event: Literal["resumed"], *, left_ms: int) -> Event: ...
@overload
def event(event: Literal["undone"], *, player: int, elf: int) -> Event: ...
@overload
def event(event: Literal["taken_back"], *, kind: str, terrain: str, player: int | None) -> Event: ...
@overload
def event(event: Literal["ogre_near"], *, gap: int) -> Event: ...
@overload
def event(event: Literal["line_near"], *, player: int, places: int) -> Event: ...
@overload
def event(event: Literal["cheer"], *, count: int) -> Event: ...

# Stories. Each name is that of the story's file.
@overload
def event(event: Literal["story"], *, name: str) -> Event: ...
@overload
def event(event: Literal["scene"], *, name: str, number: int, again: bool, player: int) -> Event: ...
@overload
def event(event: Literal["story_end"], *, name: str) -> Event: ...

# Before a game.
@overload
def event(event: Literal["joined"], *, elf: int, player: int) -> Event: ...
@overload
def event(event: Literal["elf"], *, elf: int) -> Event: ...
@overload
def event(event: Literal["new_game"], *, old_game: bool) -> Event: ...
@overload
def event(event: Literal["old_game"]) -> Event: ...
@overload
def event(
    event: Literal["line"], *, place: int, tile: int | None, before: str, after: list[str]
) -> Event: ...
@overload
def event(event: Literal["ask_line"]) -> Event: ...
@overload
def event(event: Literal["line_tap"], *, terrain: str, gaps: int) -> Event: ...
@overload
def event(
    event: Literal["card"], *, uid: str, name: str | None, settings: dict[str, Any], new_game: bool
) -> Event: ...
@overload
def event(event: Literal["waiting"], *, settings: list[str]) -> Event: ...

# Set-up.
@overload
def event(event: Literal["enrolled"], *, terrain: str, uid: str) -> Event: ...
@overload
def event(event: Literal["dropped"], *, terrain: str, uid: str) -> Event: ...
@overload
def event(event: Literal["unfinished"], *, count: int) -> Event: ...
@overload
def event(event: Literal["setup"], *, phase: str) -> Event: ...
@overload
def event(
    event: Literal["setting"], *, key: str, page: int, setting: str, value: Any, count: int, changed: bool
) -> Event: ...
@overload
def event(event: Literal["taught"], *, terrain: str | None, places: int) -> Event: ...
@overload
def event(event: Literal["playback"], *, circuit: list[str]) -> Event: ...
@overload
def event(event: Literal["refused"], *, reason: str) -> Event: ...
@overload
def event(event: Literal["setup_done"]) -> Event: ...
@overload
def event(event: Literal["unlocked"]) -> Event: ...
@overload
def event(event: Literal["defaults"]) -> Event: ...
@overload
def event(event: Literal["ask_card"], *, name: str, number: int) -> Event: ...
@overload
def event(event: Literal["card_added"], *, uid: str, words: str) -> Event: ...
@overload
def event(event: Literal["card_dropped"], *, uid: str) -> Event: ...
@overload
def event(event: Literal["offer"], *, name: str) -> Event: ...
@overload
def event(event: Literal["learnt"], *, name: str, uid: str) -> Event: ...
@overload
def event(event: Literal["offer_ended"], *, finished: bool) -> Event: ...
@overload
def event(event: Literal["timer_only"], *, on: bool) -> Event: ...

# The bag itself.
@overload
def event(event: Literal["announce"], *, news: list[tuple[Any, ...]]) -> Event: ...
@overload
def event(event: Literal["boot"], *, version: str, cause: str) -> Event: ...
@overload
def event(event: Literal["listening"]) -> Event: ...
@overload
def event(event: Literal["asleep"]) -> Event: ...
@overload
def event(event: Literal["awake"]) -> Event: ...
@overload
def event(event: Literal["off"]) -> Event: ...  # Reported by a simulated board, which alone can tell.
@overload
def event(event: Literal["fault"], *, part: str) -> Event: ...
@overload
def event(event: Literal["recovered"], *, part: str) -> Event: ...
@overload
def event(event: Literal["button_stuck"], *, on: bool) -> Event: ...

# Answers on the link.
@overload
def event(
    event: Literal["ok"],
    *,
    command: str,
    saved: bool = ...,
    in_effect: Any = ...,
    id: str = ...,
    version: str = ...,
    can_speak: bool = ...,
) -> Event: ...
@overload
def event(event: Literal["error"], *, message: str, code: str, values: dict[str, Any]) -> Event: ...
@overload
def event(event: Literal["state"], **fields: Unpack[ReportedStatus]) -> Event: ...
@overload
def event(
    event: Literal["backup"],
    *,
    settings: dict[str, Any],
    tokens: dict[str, str],
    cards: dict[str, str],
    paces: dict[str, list[int]] = ...,
) -> Event: ...
@overload
def event(event: Literal["cards"], *, cards: dict[str, str]) -> Event: ...
