"""Children who have never seen the game. They know no rule, and do only what the voice has told them.

A step that they have been told once becomes a habit. A phrase that was cut off has told them nothing. They
never consult the bag's state to decide anything: it serves only to check their cardboard before each draw.
"""

import random

from support import phrase_of
from tatons import rules
from tatons_host.virtual.tags import STARTER_SET
from tatons_host.voice import phrases
from voice.speaking import SpeakingBag

ELF_UIDS = {elf: f"e1f0000{elf}" for elf in range(1, 5)}
ELF_NAMES = {1: "Pointy", 2: "Round", 3: "Zigzag", 4: "Flower"}
HOW_TO_DRAW = {"tags": "rule_feel", "table": "feel_and_touch", "screen": "feel_on_screen"}
CALLS_TO_PRESS = ("press", "rule_start", "rule_timer_start", "press_to_roll", "play_again")
_PLACES = rules.FACE_A
_GIVE_UP_MS = 120_000


class Newcomers:
    def __init__(self, elves, way="tags", language="en", accuracy=0.75, draw_seconds=(5, 10), **settings):
        """`elves` are the pawns that the children have picked, from the youngest to the oldest."""
        cards = {uid: f"elf={elf}" for elf, uid in ELF_UIDS.items()} if way == "tags" else {}
        stored = {"cards": cards, "way": way}
        self.bag = SpeakingBag(voice=language, taught=False, stored=stored, **settings)
        self.elves, self.way, self.mode = elves, way, settings.get("mode", "relay")
        self.accuracy, self.draw_seconds, self.chance = accuracy, draw_seconds, random.Random(1)
        self.hasty = False  # Hasty children do not wait for the voice to finish before they draw.
        self.names = {words: phrase_of(name) for name, words in reversed(phrases.takes(language).items())}
        self.heard = []  # These are the names of all the phrases that were said to their end.
        self.log = [
            ("The bag is switched on.", [])
        ]  # Each thing that they did, with the words that followed.
        self.habits = set()
        self.to_join, self.wanted, self.in_bag, self.out = [], [], [], []
        self.tiles = self.line = self.ogre = self.in_hand = self.holder = self.named = self.last = None
        self.pawns = {}  # Each pawn's place past the line, by its elf, or by 0 for the one that all share.
        self.steps_for_ogre = self.draws = 0
        self.to_move = self.to_press = self.is_over = self.is_timing = False
        self._read = self._quiet_from = 0
        self._speaking = None

    # Listening.

    def wait(self, seconds):
        self.bag.do(f"wait {seconds:.1f}")
        for event in self.bag.events[self._read :]:
            if event["event"] == "say_cut":
                self._speaking, self._quiet_from = None, event["t"]
                self.log[-1][1].append("…")
            elif event["event"] == "say":
                self._finish_phrase()
                self._speaking, self._quiet_from = event["words"], event["t"] + event["ms"]
                self.log[-1][1].append(event["words"])
        self._read = len(self.bag.events)
        if self.bag.now > self._quiet_from:
            self._finish_phrase()

    def _finish_phrase(self):
        if self._speaking:
            name, self._speaking = self.names[self._speaking], None
            self._obey(name, self.heard[-1] if self.heard else "")
            self.heard.append(name)

    def _obey(self, name, before):
        if name.startswith("player_"):
            self.named = int(name[-1])
            if before == "pass_bag":
                self.habits.add("pass")
                self.holder = self.named
        is_called = name in ("look_for", "listen", "next", "your_turn") and before.startswith("player_")
        if is_called and ("pass" in self.habits or self.way == "screen"):
            self.holder = self.named
        if name in rules.TERRAINS:
            self._hear_terrain(name, before)
        elif name in CALLS_TO_PRESS:
            self.to_press, self.wanted = True, []
        elif name.startswith("join_by"):
            assert name == ("join_by_tap" if self.way == "tags" else "join_by_touch")
            self.to_join = list(self.elves)
        elif name in HOW_TO_DRAW.values():
            assert name == HOW_TO_DRAW[self.way]
            self.habits.add("draw")
        elif name in ("yes", "miss"):
            self._hear_verdict(name == "yes")
        elif name in ("time_up", "out_of_breath"):
            self.wanted, self.is_timing = [], False
        elif name in ("won", "caught"):
            self.is_over, self.wanted = True, []
        else:
            self._obey_on_the_table(name)

    def _hear_terrain(self, terrain, before):
        if before in ("look_for", "listen"):
            self.wanted = [terrain]
        elif before in rules.TERRAINS:
            self.wanted.append(terrain)
        elif before == "elf_on":
            self._stand(terrain)

    def _stand(self, terrain):
        """Follow "Find tile number 3. The elf is on sand", which an owner's name may come before."""
        *_, owner, _, tile, _ = self.heard
        place = 2 * (int(tile) - 1) + rules.TILES_A[int(tile) - 1].index(terrain) + 1
        self.pawns[int(owner[-1]) if len(self.pawns) > 1 else 0] = place

    def _hear_verdict(self, right):
        self.last, self.to_move = "right" if right else "wrong", self.holder if right else False
        if right:
            del self.wanted[:1]
        for step in sorted(self.habits):
            if isinstance(step, str) and step.startswith(self.last):
                self._obey_on_the_table(step.partition(" ")[2])

    def _obey_on_the_table(self, name):
        """A child who is told to place something on tiles that are not there can do nothing."""
        if name in ("leave_out", "put_it_back", "move_elf", "move_own_elf"):
            self.habits.add(f"{self.last} {name}")
        if name == "lay_tiles":
            self.tiles = True
        elif name == "lay_line":
            self.line = self.tiles
        elif name in ("fill_bag", "tokens_back"):
            self.in_bag, self.out, self.in_hand = list(STARTER_SET), [], None
        elif name in ("elf_at_start", "elves_at_start") and self.line:
            if name == "elves_at_start" or len(self.pawns) < 2:
                self.pawns = dict.fromkeys(self.elves if name == "elves_at_start" else [0], 0)
        elif name in ("ogre_next", "ogre_gap_2", "ogre_gap_3") and self.pawns:
            self.ogre = -1 if name == "ogre_next" else -int(name[-1])
        elif name in ("leave_out", "put_it_back") and self.in_hand:
            (self.out if name == "leave_out" else self.in_bag).append(self.in_hand)
            self.in_hand = None
        elif name in ("move_elf", "move_own_elf") and self.to_move is not False:
            self.pawns[self.to_move if name == "move_own_elf" else 0] += 1
            self.to_move = False
        elif name.startswith("roll_") or name == "move_ogre":
            self._hear_the_ogre(name)
        elif name in ("rule_timer", "judge", "pass_each_time"):
            self.habits.add(name)

    def _hear_the_ogre(self, name):
        if name == "move_ogre":
            self.habits.add(name)
        else:
            self.steps_for_ogre = int(name[-1])
        if "move_ogre" in self.habits:
            self.ogre, self.steps_for_ogre = min(self.ogre + self.steps_for_ogre, self.pawns[0]), 0

    # Playing.

    def act(self, what, steps):
        self.log.append((what, []))
        self.bag.do(steps)
        self._quiet_from = max(self._quiet_from, self.bag.now + 500)
        self.wait(0.5)

    def press(self):
        self.to_press = False
        self.act("They press.", "press")
        self.is_timing = self.mode == "timer" and not self.heard[-1].startswith("press_to_roll")

    def play(self, draws=None):
        """Play until the game ends or, in one that has no end, for so many draws."""
        self.is_over, last_draw = False, None if draws is None else self.draws + draws
        while not (self.is_over or self.draws == last_draw):
            quiet_ms = self.bag.now - self._quiet_from
            assert quiet_ms < _GIVE_UP_MS, f"the children are stuck after {self.heard[-12:]}"
            if self.to_join and quiet_ms > 1000:
                self._join(self.to_join.pop(0))
            elif self.wanted and "draw" in self.habits and (self.hasty or quiet_ms > 500):
                self._draw()
            elif self.is_timing and {"rule_timer", "judge"} <= self.habits and quiet_ms > 500:
                self._judge()
            elif self.to_press and quiet_ms > 1500:
                self.press()
            else:
                self.wait(0.5)
        while self.bag.now - self._quiet_from < 2000:
            self.wait(0.5)
        if self.mode != "timer":
            self.check()

    def _join(self, elf):
        steps = f"tap uid:{ELF_UIDS[elf]}" if self.way == "tags" else f"send join {elf}"
        self.act(f"{ELF_NAMES[elf]} elf joins.", steps)

    def _feel_for(self, wanted):
        """Return the token that a child pulls out, or None if the voice has called off the search."""
        for _ in range(round(2 * self.chance.uniform(*self.draw_seconds))):
            self.wait(0.5)
            if not (self.wanted or self.is_timing):
                return None
        assert self.in_hand is None, f"a child still holds a token after {self.heard[-12:]}"
        if self.way == "screen":
            self.in_bag = [uid for uid in STARTER_SET if uid not in self.bag.board.state()["out"]]
        is_right = self.chance.random() < self.accuracy
        fitting = [uid for uid in self.in_bag if (STARTER_SET[uid] == wanted) == is_right]
        assert self.in_bag, "the bag was never filled"
        return self.chance.choice(fitting or self.in_bag)

    def _draw(self):
        uid = self._feel_for(self.wanted[0])
        state = self.bag.board.state()
        if not uid or state["phase"] != rules.SEARCH:  # The bell has begun, and its words will follow.
            self.wanted = []
            return
        assert self.wanted[0] == state["target"]
        if state["players"] > 1:
            assert self.holder == state["seats"][state["player"] - 1], "the wrong child has the bag"
        if not self.hasty:
            self.check()
        self.draws += 1
        self.in_bag.remove(uid)
        self.in_hand = None if self.way == "screen" else uid
        if self.mode != "memory":
            self.wanted = []
        child = ELF_NAMES[self.holder or self.elves[0]]
        self.act(f"{child} elf draws {STARTER_SET[uid]}.", f"tap uid:{uid}")
        self.wait(1.5)

    def _judge(self):
        """With only a timer and a die, the children find the next place for themselves."""
        wanted = _PLACES[self.pawns[0] % len(_PLACES)]
        uid = self._feel_for(wanted)
        if uid and STARTER_SET[uid] == wanted:
            self.in_bag.remove(uid)
            self.pawns[0] += 1
        self.is_over = self.pawns[0] > len(_PLACES) or self.ogre == self.pawns[0]

    def check(self):
        """Their cardboard must be in step with the game that the bag holds."""
        state = self.bag.board.state()
        if self.way == "screen":
            assert not (self.tiles or self.pawns or self.out or self.habits - {"draw"})
            return
        owners = state["seats"] if len(state["elves"]) > 1 else [0]
        assert self.pawns == dict(zip(owners, state["elves"])), self.heard[-20:]
        assert self.ogre == state["ogre"]
        assert state["phase"] != rules.SEARCH or sorted(self.out) == sorted(state["out"])

    def transcript(self, start=0):
        return [(what, " ".join(said)) for what, said in self.log[start:]]
