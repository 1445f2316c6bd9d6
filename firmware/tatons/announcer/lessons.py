"""Counts what a table has been taught. Only a bag that talks loads this file, through coach.py.

A lesson is one step of the game, such as "leave that token out". It is given as a tip until the table has
heard it to its end often enough. The counts are in the state, so they outlive a power cut.
"""

from tatons import rules
from tatons.core.announcements import BRIEF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from tatons.core.announcements import Announcement
    from tatons.state.state import State

# Each lesson fades after so many hearings. Those of this first table come before a game, and are given only
# once in a sitting, which lasts until the bag is switched off.
BEFORE_A_GAME = {
    "join_by_tap": 3, "join_by_touch": 3, "lay_tiles": 2, "lay_line": 2, "elf_at_start": 2, "ogre_next": 2,
    "one_elf": 2, "fill_bag": 2, "rule_relay": 2, "rule_race": 2, "rule_practice": 2, "rule_memory": 2,
    "rule_story": 2,
}  # fmt: skip
IN_A_GAME = {
    "rule_feel": 3, "feel_and_touch": 3, "feel_on_screen": 2, "leave_out": 3, "move_elf": 3,
    "move_own_elf": 3, "put_it_back": 3, "found_goes_back": 3, "pass_bag": 4, "move_ogre": 3,
    "press_to_repeat": 2, "rule_timer": 2, "judge": 2, "pass_each_time": 2, "rule_timer_roll": 2,
}  # fmt: skip
HEARINGS = {"feel_" + terrain: 1 for terrain in rules.TERRAINS}
HEARINGS.update(BEFORE_A_GAME)
HEARINGS.update(IN_A_GAME)
# A game on the screen alone has nothing to lay, move or pass.
_NEED_CARDBOARD = (
    "lay_tiles", "lay_line", "elf_at_start", "ogre_next", "one_elf", "fill_bag", "leave_out", "move_elf",
    "move_own_elf", "put_it_back", "found_goes_back", "pass_bag", "move_ogre", "rule_timer", "judge",
    "pass_each_time",
)  # fmt: skip


def tip(lesson: str, player: int = 0) -> "Announcement":
    return {"priority": BRIEF, "kind": "tip", "lesson": lesson, "player": player}


class Lessons:
    def __init__(self, state: "State", can_say: "Callable[[Announcement], bool]") -> None:
        """`can_say` is false for a tip that the voice lacks, as a pack from an earlier release does."""
        self._state = state
        self._can_say = can_say
        self._heard_this_sitting: set[str] = set()
        self._carried_out: set[str] = set()  # Play has shown that these steps are done, for this sitting.

    def is_due(self, lesson: str) -> bool:
        # Hasty children can draw without having laid anything out, so play excuses no lesson that is unheard.
        if lesson in self._heard_this_sitting or (lesson in self._carried_out and self._count(lesson)):
            return False
        if self._state.way == "screen" and lesson in _NEED_CARDBOARD:
            return False
        return self._count(lesson) < HEARINGS.get(lesson, 0) and self._can_say(tip(lesson))

    def is_new(self, lesson: str) -> bool:
        """Whether the lesson is due, and the table has never heard it to its end."""
        return not self._count(lesson) and self.is_due(lesson)

    def tips(self, *lessons: str) -> "list[Announcement]":
        """Return a tip for each of these lessons that is due."""
        return [tip(lesson) for lesson in lessons if self.is_due(lesson)]

    def note_heard(self, lesson: str) -> None:
        if lesson in BEFORE_A_GAME:
            self._heard_this_sitting.add(lesson)
        if self._count(lesson) < HEARINGS.get(lesson, 0):
            self._store({lesson: self._count(lesson) + 1})

    def note_carried_out(self, lessons: "Iterable[str]") -> None:
        self._carried_out.update(lessons)

    def bring_back(self, lessons: "Iterable[str]") -> None:
        """Make these lessons due once more, for a table that is stuck."""
        self._heard_this_sitting.difference_update(lessons)
        self._store({lesson: min(self._count(lesson), HEARINGS[lesson] - 1) for lesson in lessons})

    def forget_all(self) -> None:
        self._heard_this_sitting, self._carried_out, self._state.coached = set(), set(), {}

    def _count(self, lesson: str) -> int:
        return self._state.coached.get(lesson, 0)

    def _store(self, changes: dict[str, int]) -> None:
        # Every lesson has a count from the start, because a new key would cost the store a full record.
        counts = dict.fromkeys(HEARINGS, 0)
        counts.update(self._state.coached)
        counts.update(changes)
        self._state.coached = counts
