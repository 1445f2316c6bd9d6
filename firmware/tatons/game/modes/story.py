"""A story that the children move on by touch. docs/stories.md describes it, and how to write one.

A story is a file in flash, and this mode knows none by name. It holds only the current passage: the scenes
that are told between one right token and the next search. The last of them asks for a token, or is an ending.
"""

from tatons import rules
from tatons.core import validate
from tatons.core.announcements import BRIEF, FULL, LATER
from tatons.core.events import event
from tatons.game.activity import NEW_GAME, NOTHING, PAUSE_HOLD_MS, Outcome, refusal
from tatons.game.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement, Priority
    from tatons.core.events import Event, Fields, Status
    from tatons.game.die import Die
    from tatons.state.settings import Settings
    from tatons.state.state import State

    Entry = dict[str, Any]  # This is a story's description or a scene, as drivers/story_pack.py reads it.

_SECOND_TAP_MS = 3000  # For this long, the token just found is not taken for an answer to the next scene.
_MAX_STORED_NUMBER = 999  # This bounds a scene's number and the count of misses.


class Story(Mode):
    uses = ("players", "turns")

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        # These are stored. `_numbers` has the scenes of the passage, and is empty until a story begins.
        self._name, self._checksum = "", 0
        self._numbers: list[int] = []
        self._over = self._paused = False
        self._misses = 0
        # These are read from flash, which a game cannot reach while it is being restored.
        self._story: Entry | None = None
        self._scenes: list[Entry] = []
        self._offer: Entry | None = None  # A press would begin this story. Any that is under way waits.
        self._answer: Entry | None = None  # This line answers the last wrong token.
        self._title_was_said = False
        self._must_differ = False  # This is true until the telling has made its first pick by chance.
        self._found_uid, self._found_at = "", 0

    @staticmethod
    def obstacle(state: "State", chosen: "Settings") -> "str | None":
        if not state.shelf().can_tell(chosen):
            return "cannot_tell"
        return None if _first_on_offer(state, chosen) else "no_story"

    def record(self) -> "dict[str, Any]":
        return {
            "name": self._name, "checksum": self._checksum, "scenes": self._numbers, "over": self._over,
            "paused": self._paused, "misses": self._misses, "player": self.player,
        }  # fmt: skip

    def restore(self, record: "dict[str, Any]") -> None:
        numbers = validate.a_list("the game", record.get("scenes"))
        self._numbers = [validate.integer("the game", number, 0, _MAX_STORED_NUMBER) for number in numbers]
        self._name, self._checksum = str(record.get("name")), record.get("checksum", 0)
        self._over, self._paused = bool(record.get("over")), bool(record.get("paused"))
        self._misses = validate.integer("the game", record.get("misses"), 0, _MAX_STORED_NUMBER)
        self.player = validate.integer("the player", record.get("player"), 1, self.settings["players"])
        self._story = self._offer = self._answer = None
        self._found_uid = ""

    def phase(self) -> str:
        if self._offer or not self._numbers:
            return rules.READY
        if self._over:
            return rules.OVER
        return rules.PAUSED if self._paused else rules.SEARCH

    def in_progress(self) -> bool:
        return bool(self._numbers)

    def shares_turns(self) -> bool:
        return bool(self.joined) or super().shares_turns()

    def keep_table(self, last: "Story") -> None:
        self._title_was_said = True  # The title is not repeated for each child who joins.

    def hold_ms(self) -> int:
        return PAUSE_HOLD_MS if self.phase() == rules.SEARCH else super().hold_ms()

    def wants_quick_polls(self) -> bool:
        return self.phase() == rules.SEARCH

    # What the players are told.

    def describe(self, now: int, status: "Status") -> None:
        self._read_flash()
        super().describe(now, status)
        status["players"], status["player"] = self.players_sharing_turns(), self.player
        status["target"] = self._target()
        status["result"] = rules.WON if self.phase() == rules.OVER else None
        story = self._offer or self._story
        if story:
            shown = {key: story[key] for key in ("name", "checksum", "language")}
            scenes = [] if self._offer else self._scenes
            shown["scenes"] = [{"picture": scene["picture"], "lines": scene["lines"]} for scene in scenes]
            shown["title"], shown["answer"] = story["title"]["words"], None if self._offer else self._answer
            status["story"] = shown

    def recap(self) -> "list[Event]":
        self._read_flash()
        if self.phase() == rules.SEARCH:
            return [self._passage_event(), event("ask", target=self._target())]
        if self.phase() == rules.PAUSED:
            return [event("paused", left_ms=0)]
        said, self._title_was_said = self._title_was_said, False
        if self._offer and not said:
            return [event("story", name=self._offer["name"])] + super().recap()
        return super().recap()

    def news(self, name: str, fields: "Fields") -> "list[Announcement] | None":
        if name == "story" and self._offer:
            title = self._offer["title"]["name"]
            return [
                {"priority": BRIEF, "kind": "story_title", "story": self._offer["name"], "lines": [title]}
            ]
        if name == "scene":
            # A tap counts while the bag is still telling, but its verdict waits, so that no word is lost.
            scenes = self._scenes[-1:] if fields["again"] else self._scenes
            lines = [line for scene in scenes for line in scene["lines"]]
            return [self._telling(BRIEF if fields["again"] else FULL, lines)]
        if name == "story_end":
            return [{"priority": FULL, "kind": "ending", "how": "story"}]
        if name == "miss":
            answer = [self._telling(BRIEF, [self._answer])] if self._answer else []
            return answer + [{"priority": LATER, "kind": "feel", "terrain": fields["target"], "alone": False}]
        return None

    def _telling(self, priority: "Priority", lines: "list[Entry]") -> "Announcement":
        names = [line["name"] for line in lines]
        return {"priority": priority, "kind": "story", "story": self._name, "lines": names}

    def _passage_event(self, again: bool = False) -> "Event":
        return event("scene", name=self._name, number=self._numbers[-1], again=again, player=self.player)

    # The inputs.

    def press(self, now: int) -> Outcome:
        self._read_flash()
        phase = self.phase()
        if phase == rules.OVER:
            return Outcome(then=NEW_GAME)
        if not self.state.shelf().can_tell(self.state.settings):
            return refusal("cannot_tell")
        if phase == rules.SEARCH:
            return Outcome([self._passage_event(again=True), event("ask", target=self._target())])
        if phase == rules.PAUSED:
            return self._carry_on()
        return self._begin(self._offer) if self._offer else refusal("no_story")

    def hold(self, now: int) -> Outcome:
        return Outcome(self.pause(now)) if self.phase() == rules.SEARCH else super().hold(now)

    def pause(self, now: int, refund_ms: int = 0) -> "list[Event]":
        if self.phase() != rules.SEARCH:
            return []
        self._paused = True
        return [event("paused", left_ms=0)]

    def chosen_again(self) -> Outcome:
        """Offer the next story. One that is under way is kept until a press begins another."""
        self._read_flash()
        current = self._offer or self._story
        self._offer = self.state.shelf().first_playable(
            self.state.settings["voice"], current["name"] if current else "", 1
        )
        if self._offer and (self._over or not self._numbers):
            self._remember(self._offer["name"])
            return Outcome(then=NEW_GAME) if self._over else Outcome(self.recap())
        if self._offer and self._offer["name"] == self._name:
            return self._carry_on()
        return Outcome(self.recap())

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        self._read_flash()
        if self._offer and self._numbers:  # The children are still feeling for tokens: the card was a slip.
            return self._carry_on()
        if self.phase() != rules.SEARCH:
            return super().tap(now, uid, held)
        if not self.state.shelf().can_tell(self.state.settings):
            return refusal("cannot_tell")
        if uid == self._found_uid and now - self._found_at < _SECOND_TAP_MS:
            return NOTHING
        player, terrain, scene = self.player, self.state.tokens[uid], self._scenes[-1]
        if scene["find"] not in (None, terrain):
            answers = scene["wrong"]
            self._answer = answers[self._misses % len(answers)] if answers else None
            self._misses = (self._misses + 1) % _MAX_STORED_NUMBER
            return Outcome([event("miss", player=player, terrain=terrain, target=scene["find"])])
        if not self._go_to(scene["choices"].get(terrain, scene["next"])):
            return Outcome(self.recap())
        self._found_uid, self._found_at = uid, now
        self.player = rules.left_of(player, self.players_sharing_turns())
        hit = event("hit", player=player, terrain=terrain, elf=0)
        if not scene["find"]:  # Any token was right, so this one says nothing about what the child can feel.
            hit[1]["target"] = None
        return Outcome([hit] + self._new_passage_events())

    # Moving through the story.

    def _begin(self, story: "Entry") -> Outcome:
        self._remember(story["name"])
        self._story, self._name, self._checksum = story, story["name"], story["checksum"]
        self._offer, self._paused, self._must_differ = None, False, True
        if not self._go_to([0]):
            return Outcome(self.recap())
        turn = event("turn", player=self.player, target=self._target())
        return Outcome([turn] + self._new_passage_events())

    def _carry_on(self) -> Outcome:
        self._offer, self._paused = None, False
        return Outcome([event("resumed", left_ms=0), self._passage_event()])

    def _new_passage_events(self) -> "list[Event]":
        return [self._passage_event()] + ([event("story_end", name=self._name)] if self._over else [])

    def _go_to(self, numbers: list[int]) -> bool:
        """Read the passage that begins at one of these scenes. Returns False if the story cannot be read."""
        self._numbers, self._scenes, self._answer = [], [], None
        try:
            while numbers:
                self._numbers.append(self._pick(numbers))
                scene = self.state.shelf().scene(self._story, self._numbers[-1])
                self._scenes.append(scene)
                numbers = [] if scene["find"] else scene["next"]
        except (OSError, ValueError):
            self._give_up()
            return False
        self._over = not (scene["find"] or scene["choices"])
        return True

    def _pick(self, numbers: list[int]) -> int:
        """Pick by chance. A telling's first such pick is never the last telling's, so the two differ."""
        if not (self._must_differ and len(set(numbers)) > 1):
            return numbers[self.die.below(len(numbers))]
        others = [number for number in numbers if number != self.state.story.get("pick")]
        self._must_differ = False
        self.state.story = {"name": self._name, "pick": others[self.die.below(len(others))]}
        return int(self.state.story["pick"])

    def _remember(self, name: str) -> None:
        """Make this the story that the next game offers first."""
        if name != self.state.story.get("name"):
            self.state.story = {"name": name, "pick": None}

    def _read_flash(self) -> None:
        """Read what is not yet in memory. A story that has gone or changed gives way to an offer."""
        if self._numbers and not self._story:
            shelf = self.state.shelf()
            self._story = story = shelf.about(self._name)
            try:
                if not story or story["checksum"] != self._checksum:
                    raise ValueError("the story is not the one that was begun")
                self._scenes = [shelf.scene(story, number) for number in self._numbers]
            except (OSError, ValueError):
                self._give_up()
        if not (self._numbers or self._offer):
            self._offer = _first_on_offer(self.state, self.state.settings)

    def _give_up(self) -> None:
        self._story, self._numbers, self._scenes, self._over = None, [], [], False

    def _target(self) -> "str | None":
        return self._scenes[-1]["find"] if self.phase() in (rules.SEARCH, rules.PAUSED) else None


def _first_on_offer(state: "State", chosen: "Settings") -> "Entry | None":
    """Return the story that was chosen last, or else another that the bag can play, if it has one."""
    story: Entry | None = state.shelf().first_playable(chosen["voice"], state.story.get("name", ""), 0)
    return story


MODE = Story
