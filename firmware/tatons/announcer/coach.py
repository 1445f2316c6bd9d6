"""Turns the news into the voice's script, which teaches a new table and then steps back.

Only a bag that talks loads this file. outputs/show.py asks script() what to say for each batch, tells heard()
what was said to its end, and asks step() whether a silence means that the table is stuck.

The script differs from the news that the ring shows in three ways. It has a tip for each step that lessons.py
says is due. It names the child before the target. And it leaves out what does not fit the way of playing.
"""

from tatons import rules
from tatons.announcer import lessons
from tatons.announcer.lessons import Lessons, tip
from tatons.core.announcements import BRIEF, FULL, LATER, NEXT, VERDICT, with_priority
from tatons.state import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tatons.core.announcements import Announcement, Kind
    from tatons.core.events import Status
    from tatons.state.state import State

    Script = list[Announcement]

STUCK_MS = 15_000  # After this much silence, a table that should press or draw is told so again.
STUCK_AGAIN_MS = 30_000  # If a table has still not begun after this much more, the whole set-up is repeated.
# The voice waits for so many seconds after these lessons, while the children carry them out.
_SECONDS_TO_DO = {"join_by_tap": 6, "join_by_touch": 6, "lay_tiles": 15, "lay_line": 4, "fill_bag": 6}
_SECONDS_TO_JOIN = 4
_SECONDS_FOR_PAWNS = 5
_HOW_TO_DRAW = {"tags": "rule_feel", "table": "feel_and_touch", "screen": "feel_on_screen"}
_ABOUT_CARDBOARD: "tuple[Kind, ...]" = (
    "circuit", "line", "start", "head_start", "elf", "ogre", "elf_back", "tokens_back", "tokens_out",
)  # fmt: skip
_TARGETS: "tuple[Kind, ...]" = ("search", "seek", "call", "recall")
_DONE_AFTER_A_DRAW = ("join_by_tap", "join_by_touch", "fill_bag")
_DONE_AFTER_A_MOVE = ("lay_tiles", "lay_line", "elf_at_start", "ogre_next", "one_elf")


class Coach:
    def __init__(self, state: "State", can_say: "Callable[[Announcement], bool]") -> None:
        self._state = state
        self._lessons = Lessons(state, can_say)
        self._status: Status = {}
        self._holder = 0  # This player had the bag after the last batch.
        self._mode = ""
        # Before a game, this is its layout until the table has heard the set-up through, or has drawn.
        self._unheard_layout: Script | None = None
        self._heard_layout: Script | None = None
        self._untold_moves = 0  # The elf has made so many moves before the table knew to move its pawn.
        self._stuck_after_ms = self._silent_since = 0  # The first is 0 if no silence means being stuck.

    def script(self, news: "Script", status: "Status") -> "Script":
        """Return what the voice says for one batch of news, apart from the verdict, which has begun."""
        self._status = status
        self._notice(news)
        prompt = with_priority(BRIEF, status["prompt"])
        if prompt not in news:
            script = self._asides(news)
        elif prompt["kind"] == "offer":
            self._unheard_layout = status["layout"]  # A press will end the offer, and start the game.
            # A token that is tapped twice skips the card on offer, so its first tap says how.
            script = [tip("skip_card") if each["kind"] == "memo" else each for each in news]
        elif self._is_before_a_game():
            script = self._before_a_game(news, prompt)
        else:
            script = self._late_set_up(news) + self._in_a_game(news, prompt)
        self._holder, self._mode = status["player"], status["mode"]
        return self._fitted(script)

    def opening(self, status: "Status") -> "Script":
        """Return what a voice that has just been chosen says, to take up the game where it stands."""
        self._heard_layout = None
        layout = [] if status["started"] else status["layout"]
        return self.script(layout + [with_priority(BRIEF, status["prompt"])], status)

    def heard(self, announcement: "Announcement") -> None:
        """Note an announcement of the script that was said to its end. One that is cut off does not count."""
        if announcement["kind"] == "tip":
            lesson = announcement["lesson"]
            if lesson == self._how_to_move() and self._untold_moves and self._lessons.is_new(lesson):
                self._untold_moves -= 1
            self._lessons.note_heard(lesson)
        elif announcement["kind"] == "elf":
            self._untold_moves = 0
        elif announcement["kind"] == "ready" and self._unheard_layout is not None:
            self._heard_layout, self._unheard_layout = self._unheard_layout, None

    def step(self, now: int, playing: bool) -> "Script | None":
        """Return help for a table that has been silent for too long. `playing` is true during speech."""
        if playing:
            self._silent_since = now
        if not self._stuck_after_ms or now - self._silent_since < self._stuck_after_ms:
            return None
        return self._fitted([with_priority(LATER, each) for each in self._help()])

    # What the news shows about the table.

    def _notice(self, news: "Script") -> None:
        status, taught = self._status, self._lessons
        for each in news:
            kind = each["kind"]
            if each["priority"] == VERDICT:
                taught.note_carried_out(_DONE_AFTER_A_DRAW)
                if kind == "hit" and taught.is_new(self._how_to_move()):
                    self._untold_moves += 1
            if each["priority"] == VERDICT or kind in ("time_up", "new_game", "hello"):
                self._unheard_layout = self._heard_layout = None
            if kind in ("hit", "roll"):
                taught.note_carried_out(_DONE_AFTER_A_MOVE)
            elif kind == "new_game":
                self._untold_moves = 0
            elif kind == "defaults":
                taught.forget_all()
            elif each["kind"] == "ignored" and each["reason"] == "already_out":
                taught.bring_back(["leave_out"])
        if news:
            waits_for = status["prompt"]["kind"]
            # In a search the announcer's hint comes first, so the table is stuck only if that did not help.
            hinted = any(each["kind"] == "feel" and each["alone"] for each in news)
            self._stuck_after_ms = STUCK_MS if hinted or waits_for in ("ready", "to_roll", "recall") else 0

    def _is_before_a_game(self) -> bool:
        return self._status["prompt"]["kind"] in ("ready", "ask_line") and not self._status["started"]

    def _fitted(self, script: "Script") -> "Script":
        left_out = _ABOUT_CARDBOARD if self._state.way == "screen" else ()
        return [each for each in script if each["priority"] != VERDICT and each["kind"] not in left_out]

    def _asides(self, news: "Script") -> "Script":
        """A token that is tapped during the long set-up is named at once, and not when that is over."""
        if self._unheard_layout is not None and news and news[0]["kind"] == "memo":
            return [with_priority(NEXT, news[0])]
        return news

    # Before a game.

    def _before_a_game(self, news: "Script", prompt: "Announcement") -> "Script":
        status, at = self._status, news.index(prompt)
        layout = status["layout"]
        script = [each for each in news[:at] if each not in layout]
        if self._mode not in ("", status["mode"]) and not {"card", "timer_only"} & set(_kinds(news)):
            script.insert(0, tip("mode_" + status["mode"]))  # Nothing else has named the new game.
        script += self._invitation(news)
        # A card or an elf repeats the layout, which a table that has just heard it does not need.
        if layout != self._heard_layout or self._mode != status["mode"] or "line" in _kinds(news):
            self._unheard_layout = layout
            script += self._set_up([each for each in news[:at] if each in layout], True)
        self._holder = 0
        return script + self._call_to_start(prompt) + news[at + 1 :]

    def _invitation(self, news: "Script") -> "Script":
        """Ask the children to join, and leave them the time to."""
        state, status = self._state, self._status
        if "joined" in _kinds(news):
            is_full = status["players"] == rules.MAX_PLAYERS
            return [] if is_full else [tip("anyone_else"), _wait(_SECONDS_TO_JOIN)]
        if status["joining"]:
            return []
        if state.way != "tags":
            return self._step("join_by_touch", True)
        return self._step("join_by_tap", True) if any(map(cards.elf_of, state.cards.values())) else []

    def _set_up(self, layout: "Script", patient: bool) -> "Script":
        """Return the layout with its tips, and then the aim. If `patient`, each step is given its time."""
        status, taught = self._status, self._lessons
        mode, printed_tiles = status["mode"], status["face"] in ("a", "b")
        script: Script = []
        if mode == "timer":  # This mode knows nothing of the table, so the printed rules apply.
            script = self._step("lay_tiles", patient) + self._step("lay_line", patient)
            script += taught.tips("elf_at_start", "ogre_next")
            mode = rules.RELAY
        for each in layout:
            kind = each["kind"]
            if kind == "circuit" and printed_tiles:
                laying = self._step("lay_tiles", patient)
                script += laying[:1] + [each] + laying[1:]
            elif kind == "line_mark" and printed_tiles:
                script += self._step("lay_line", patient)
            elif kind == "start" and mode == rules.RELAY and status["players"] > 1:
                script += taught.tips("one_elf") + [each]
            else:
                script.append(each)
        if status["prompt"]["kind"] == "ask_line":  # The tokens are needed to show where the line is.
            return script
        filling = self._step("fill_bag", patient)
        if filling and patient and "start" in _kinds(layout):
            script.append(_wait(_SECONDS_FOR_PAWNS))
        return script + filling + taught.tips("rule_" + mode)

    def _step(self, lesson: str, patient: bool) -> "Script":
        tips = self._lessons.tips(lesson)
        return tips + [_wait(_SECONDS_TO_DO[lesson])] if tips and patient else tips

    def _late_set_up(self, news: "Script") -> "Script":
        """Repeat the set-up for children who have pressed the button before they ever heard it."""
        status = self._status
        if self._unheard_layout is None or status["phase"] != rules.SEARCH:
            return []
        script = self._set_up([each for each in self._unheard_layout if each not in news], False)
        is_new = any(each["kind"] == "tip" and self._lessons.is_new(each["lesson"]) for each in script)
        return script if is_new else []

    # In a game.

    def _in_a_game(self, news: "Script", prompt: "Announcement") -> "Script":
        status, kinds = self._status, _kinds(news)
        passes = "pass" in kinds
        names_the_child = passes
        script: Script = []
        for each in news:
            kind = each["kind"]
            # Against the clock, these two would keep the next child waiting.
            if kind == "pass" or (passes and kind in ("cheer", "drew") and status["left_ms"] is not None):
                continue
            if names_the_child and kind in _TARGETS:
                names_the_child = False
                script += self._hand_over()
            if each == prompt:
                script += self._ask(prompt, kinds)
            elif kind == "cheer" and "search" in _kinds(script):
                script.insert(_kinds(script).index("search"), each)  # Praise belongs to the find.
            else:
                script += [each] + self._tips_after(kind)
            if kind == "drew" or (kind == "miss" and passes and status["left_ms"] is not None):
                script += self._lessons.tips("put_it_back")
        return script

    def _tips_after(self, kind: "Kind") -> "Script":
        taught, searching = self._lessons, self._status["phase"] == rules.SEARCH
        if kind == "hit" and searching:
            return taught.tips("leave_out", self._how_to_move())
        if kind == "found":
            return taught.tips("found_goes_back")
        if kind == "ignored" and searching and self._status["out"]:
            return taught.tips("leave_out")
        if kind in ("hit", "roll"):  # A hasty press comes next, and must not cut off the pawn's move.
            lesson = "move_ogre" if kind == "roll" else self._how_to_move()
            return [with_priority(FULL, each) for each in taught.tips(lesson)]
        return []

    def _how_to_move(self) -> str:
        return "move_own_elf" if len(self._status["elves"]) > 1 else "move_elf"

    def _hand_over(self) -> "Script":
        player = self._status["player"]
        if self._lessons.is_due("pass_bag"):
            return [tip("pass_bag", player)]
        return [{"priority": BRIEF, "kind": "pass", "player": player}]

    def _ask(self, prompt: "Announcement", kinds: "list[Kind]") -> "Script":
        """Return the prompt, with the tips that say how to answer it."""
        status, taught = self._status, self._lessons
        if prompt["kind"] == "ready":
            pawns = [each for each in status["layout"] if each["kind"] in ("elf", "ogre")]
            return (pawns if self._untold_moves and "elf" not in kinds else []) + self._call_to_start(prompt)
        if prompt["kind"] == "timing":
            passing = taught.tips("pass_each_time") if status["players"] > 1 else []
            return [prompt] + taught.tips("rule_timer", "judge") + passing + taught.tips("rule_timer_roll")
        how = _HOW_TO_DRAW[self._state.way]
        tips = taught.tips(how) if "miss" not in kinds or taught.is_new(how) else []
        if prompt["kind"] == "recall":
            return tips + taught.tips("press_to_repeat") if "call" in kinds else [tip("next")]
        if prompt["kind"] == "search" or prompt["kind"] == "seek":
            has_hint = "feel" in kinds or not prompt["terrain"]
            return [prompt] + ([] if has_hint else taught.tips(f"feel_{prompt['terrain']}")) + tips
        return [prompt]

    def _call_to_start(self, prompt: "Announcement") -> "Script":
        if prompt["kind"] != "ready" or prompt["alone"] or prompt["player"] == self._holder:
            return [prompt]
        if not self._lessons.is_due("pass_bag"):
            return [prompt]
        unnamed = prompt.copy()
        unnamed["alone"] = True  # The tip has just named the child.
        return [tip("pass_bag", prompt["player"]), unnamed]

    # When the table is stuck.

    def _help(self) -> "Script":
        """Say again what the bag is waiting for, with the lessons that it takes. It does not nag on."""
        status, taught = self._status, self._lessons
        prompt, first_time = with_priority(BRIEF, status["prompt"]), self._stuck_after_ms == STUCK_MS
        self._stuck_after_ms = 0
        if prompt["kind"] == "to_roll":
            taught.bring_back(["move_ogre"])
            return [{"priority": BRIEF, "kind": "tokens_back"}, prompt]
        if prompt["kind"] != "ready":
            taught.bring_back(lessons.IN_A_GAME)
            named = self._hand_over() if status["players"] > 1 else []
            return named + self._ask(prompt, ["call", "feel"])
        if not first_time:
            taught.bring_back(lessons.BEFORE_A_GAME)
            taught.bring_back(lessons.IN_A_GAME)
            self._heard_layout = None
            return self._before_a_game(status["layout"] + [prompt], prompt)
        if not status["started"]:
            self._stuck_after_ms = STUCK_AGAIN_MS
        taught.bring_back(["pass_bag"])
        named = [] if prompt["alone"] else self._hand_over()
        return named + [tip("rule_timer_start") if status["mode"] == "timer" else tip("rule_start")]


def _kinds(script: "Script") -> "list[Kind]":
    return [each["kind"] for each in script]


def _wait(seconds: int) -> "Announcement":
    return {"priority": BRIEF, "kind": "wait", "seconds": seconds}
