"""What the relay and the race share. It connects rules.Game to the taps, the start line and the store."""

from tatons import rules
from tatons.core import validate
from tatons.core.announcements import BRIEF, FULL, VERDICT
from tatons.core.events import event
from tatons.game import circuits
from tatons.game.activity import NOTHING, Outcome, refusal
from tatons.game.start_line import StartLine
from tatons.game.timed import Timed
from tatons.state import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement, Prompt
    from tatons.core.events import Event, Fields, Status
    from tatons.game.die import Die
    from tatons.state.state import State

_NEAR_THE_LINE = 3  # The players are told when an elf has this many moves left.
_STREAK_FOR_A_CHEER = 3


class BoardGame(Timed):
    turns: rules.Game
    uses: "tuple[str, ...]" = ("players", "turns", "turn_seconds", "circuit", "taught", "terrains", "line")

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        chosen = self.settings
        self._line = StartLine(circuits.chosen(chosen, die), chosen, die)
        self._streak = 0  # This counts the hits in a row within one turn.
        circuit = self._line.circuit()
        self.turns = rules.Game(self.name, chosen["players"], chosen["ogre_gap"], circuit, state.tokens)

    def keep_table(self, last: "BoardGame") -> None:
        self._line, self.turns.circuit = last._line, last.turns.circuit

    def record(self) -> "dict[str, Any]":
        game, record = self.turns, super().record()
        record["circuit"] = game.circuit
        record["line"] = self._line.gap
        record["run"] = self._streak
        record["elves"] = game.elves
        record["ogre"] = game.ogre
        record["out"] = game.out
        record["finder"] = game.finder
        return record

    def restore(self, record: "dict[str, Any]") -> None:
        super().restore(record)
        game, known = self.turns, list(self.state.tokens)
        game.circuit = settings.check_circuit("the circuit", record.get("circuit"))
        self._line = StartLine(game.circuit, self.settings, self.die)
        self._line.restore(game.circuit, record.get("line", 0))
        self._streak = validate.integer("the run", record.get("run", 0), 0, rules.MAX_PLACES)
        elves = validate.a_list("elves", record.get("elves"))
        count = rules.elf_count(self.name, game.players)
        validate.integer("the number of elves", len(elves), count, count)
        game.elves = [validate.integer("an elf", elf, 0, len(game.circuit) + 1) for elf in elves]
        if game.ogre is not None:
            game.ogre = validate.integer("the ogre", record.get("ogre"), -rules.MAX_OGRE_GAP, game.elves[0])
        out = validate.a_list("out", record.get("out"))
        game.out = [validate.one_of("a token", uid, known) for uid in out]
        game.finder = validate.integer("the finder", record.get("finder"), 0, game.players if out else 0)
        if (game.phase == rules.OVER) != (game.result() is not None) or len(set(out)) < len(out):
            raise ValueError("no game could have come to this")

    def describe(self, now: int, status: "Status") -> None:
        super().describe(now, status)
        game = self.turns
        status["elves"] = list(game.elves)
        status["ogre"] = game.ogre
        status["circuit"] = game.circuit
        status["line"] = self._line.gap
        status["face"] = self.settings["circuit"]
        status["target_place"] = game.target_place()
        status["undoable"] = game.undoable()
        status["result"] = game.result()
        status["winner"] = game.player if game.result() == rules.WON else None
        status["on_table"] = list(game.out)
        if game.phase in (rules.SEARCH, rules.PAUSED):
            status["out"] = status["on_table"]

    def prompt(self, status: "Status") -> "Prompt":
        if self._line.gap is None:
            return self._line.prompt()
        if status["winner"]:
            return {"kind": "play_again", "result": rules.WON, "winner": self._owner(status["winner"])}
        return super().prompt(status)

    def verdict(self, right: bool, fields: "Fields") -> "Announcement":
        player, terrain = fields["player"], fields["terrain"]
        if right:
            return {"priority": VERDICT, "kind": "hit", "player": player, "terrain": terrain}
        return {"priority": VERDICT, "kind": "miss", "player": player, "terrain": terrain}

    def news(self, name: str, fields: "Fields") -> "list[Announcement] | None":
        game = self.turns
        if name == "won":
            return [{"priority": FULL, "kind": "won", "winner": self._owner(fields["player"])}]
        if name == "roll":
            player, ogre = fields["player"], fields["ogre"]
            place = self._line.place(ogre, "behind_elf", game.elves[0] - ogre)
            return [
                {"priority": FULL, "kind": "roll", "place": place, "player": player, "die": fields["die"]}
            ]
        if name == "ogre_near" and self.state.settings["calm"] != "on":
            return [{"priority": BRIEF, "kind": "ogre_near", "gap": fields["gap"]}]
        if name == "undone" or (name == "taken_back" and fields["kind"] == "hit"):
            # The elf has already moved back, so the token that was taken back is its target again.
            owner = self._owner(fields["player"])
            position = game.elves[owner - 1 if owner else 0]
            terrain = game.circuit[position % len(game.circuit)]
            return [
                {"priority": BRIEF, "kind": "taken_back", "terrain": terrain},
                {"priority": FULL, "kind": "elf_back", "owner": owner, "terrain": terrain},
            ]
        return None

    def layout(self, at_start: bool) -> "list[Announcement]":
        layout = self._line.layout()
        if self._line.gap is None:  # The pawns cannot be placed until the line is known.
            return layout
        return layout + (self._pawns_at_start() if at_start else self._pawns_and_tokens())

    def _pawns_at_start(self) -> "list[Announcement]":
        game = self.turns
        layout: list[Announcement] = [{"priority": BRIEF, "kind": "start", "count": len(game.elves)}]
        if game.ogre is not None:
            gap = game.elves[0] - game.ogre
            place = self._line.place(game.ogre, "behind_elf", gap)
            # Fair play may have chosen a longer head start, which the players can learn only from this.
            layout.append(
                {"priority": FULL if gap > 1 else BRIEF, "kind": "head_start", "gap": gap, "place": place}
            )
        return layout

    def _pawns_and_tokens(self) -> "list[Announcement]":
        game = self.turns
        layout: list[Announcement] = []
        for index, position in enumerate(game.elves):
            owner, place = self._owner(index + 1), self._line.place(position, "past_line", position)
            if position == 0:
                _, terrain, _ = place
                place = "start", terrain, 0
            layout.append(
                {"priority": BRIEF, "kind": "elf", "owner": owner, "position": position, "place": place}
            )
        if game.ogre is not None:
            gap = game.elves[0] - game.ogre
            place = self._line.place(game.ogre, "behind_elf", gap)
            layout.append({"priority": BRIEF, "kind": "ogre", "gap": gap, "place": place})
        if game.phase == rules.PAUSED and game.out:
            terrains = [game.tokens[uid] for uid in game.out]
            layout.append({"priority": BRIEF, "kind": "tokens_out", "terrains": terrains})
        else:
            layout.append({"priority": BRIEF, "kind": "tokens_back"})
        return layout

    def _owner(self, player: int) -> int:
        """Return the `owner` for an announcement: the player, or 0 if all share one elf."""
        return player if len(self.turns.elves) > 1 else 0

    def recap(self) -> "list[Event]":
        return ([] if self.turns.started else self._line.recap()) + super().recap()

    def wants_quick_polls(self) -> bool:
        return self.clock.running

    def sync_tokens(self) -> None:
        if self.turns.tokens is not self.state.tokens:
            self.turns.change_tokens(self.state.tokens)

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        game = self.turns
        if self.clock.running:
            if uid not in game.out:
                # If this draw ends the search and is then undone, the search gets this time back.
                self.clock.note(now)
            return Outcome(self.after_move(game.draw(uid)))
        if self._line.gap is None and not (game.started or held):
            # The bag has asked where the line is, and this token names the next place after it.
            events = self._line.tap(self.state.tokens[uid])
            game.circuit = self._line.circuit()
            return Outcome(events)
        # To undo a hit, a player taps its token with the button held. Tapping the twin instead is an easy
        # slip, so that also uses up the push: as a press, it might roll the die.
        undoing = held and game.undoable() is not None
        if undoing and uid == game.undoable():
            return self.undo(now)
        return Outcome(super().tap(now, uid, held).events, used_hold=undoing)

    def undo(self, now: int) -> Outcome:
        token = self.turns.undoable()
        if not token:
            return NOTHING
        return Outcome(self.after_move(self.turns.undo(token, self.clock.noted_ms)), used_hold=True)

    def press(self, now: int) -> Outcome:
        if "reader" in self.state.faults and self.phase() in (rules.READY, rules.PAUSED):
            return refusal("no_reader")  # The clock would run with no way to score.
        if self._line.gap is None and not (self.turns.started or self._line.fall_back_to_mark()):
            return Outcome(self._line.recap())
        return super().press(now)

    def after_move(self, events: "list[Event]") -> "list[Event]":
        """Add encouragement after a hit: that the line is near, or else a cheer for a streak."""
        name, fields = events[0]
        if name == "hit" and not self.turns.result():
            self._streak += 1
            if self.turns.moves_to_win(fields["elf"]) == _NEAR_THE_LINE:
                events.insert(1, event("line_near", player=fields["player"], places=_NEAR_THE_LINE))
            elif self._streak % _STREAK_FOR_A_CHEER == 0:
                events.insert(1, event("cheer", count=self._streak))
        elif name in ("miss", "turn", "undone"):
            self._streak = 0
        return super().after_move(events)

    def reader_lost(self, now: int, lost_ms: int) -> Outcome:
        return Outcome(self.pause(now, lost_ms))
