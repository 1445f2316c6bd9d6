"""One pass of the main loop: it connects the inputs, the referee, the outputs, the link and the store.

Nothing here waits for anything, but some jobs take a while: a flash write, a garbage collection, or handling
a tap. A pass does at most one of those, so that the reader and the ring are not left alone for long.

Events say what happened in the game. The announcer turns them into news, which is what the players are told.
A verdict is the part of the news that says whether a tapped token was the right one.
"""

from tatons import __version__
from tatons.announcer import Announcer, batch
from tatons.core.events import event
from tatons.game.die import Die
from tatons.inputs.controls import Controls
from tatons.link.lines import Link
from tatons.outputs import Outputs
from tatons.storage import saver
from tatons.storage.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.boards.board import Board

# Garbage is counted in batches of events and small saves. After _SOME_GARBAGE the bag collects while the
# reader is searching, when that delays nothing. After _MUCH_GARBAGE it collects in any case.
_SOME_GARBAGE = 2
_MUCH_GARBAGE = 7
_STALL_MS = 80  # A garbage collection, or a small save with an erase, takes less time than this.


class App:
    def __init__(self, board: "Board", now: int, cause: str, keep_game: bool, optional_outputs: bool) -> None:
        """`cause` is why the bag started.

        After repeated crashes, the supervisor passes False for both flags.
        """
        board.decide_on_voice()
        store = Store(board)
        self.referee = referee = saver.load(store, Die(board.entropy()), keep_game)
        referee.state.shelf = board.shelf
        # A bag that knows its tokens is not new, so its start is spared this import.
        if board.has_speaker and board.can_speak and not referee.state.tokens:
            from tatons.loop import first_voice

            first_voice.choose(board, referee.state)
        self._board = board
        self._controls = Controls(board, referee)
        self._saver = saver.Saver(board, store, referee)
        self._link = Link(board.usb)
        self._announcer = Announcer(board.can_speak)
        self._outputs = Outputs(board, optional_outputs, referee.state)
        # The first call of present() loads the outputs, which is slow. Making it now, with no news, keeps
        # that delay out of the first cues.
        self._outputs.present(now, [], referee.status(now), referee.state.settings)
        self._next_full_pass = self._garbage = 0
        self._was_switching_off = False
        referee.report(now, [event("boot", version=__version__, cause=cause)] + referee.recap())
        self._saver.report_damage(now)

    def step(self, now: int) -> int:
        """Run one pass. Returns how many ms may go by before the next.

        The jobs come in order of urgency: save, read the inputs, publish events, play the outputs, serve the
        link, collect garbage. A slow job returns 0, which ends the pass and asks for another at once.
        """
        reader = self._board.reader
        if now < self._next_full_pass:  # Until then, only the reader needs attention.
            wait = reader.step(now)
            # `polled` means that a list of tags is waiting. Controls.step() takes it, and clears the flag.
            if not (reader.polled or self._should_collect(now)):
                return min(wait, self._next_full_pass - now)
        self._next_full_pass = 0
        referee = self.referee
        # A roll of the die, and a command's answer, set `save_first`: they are shown only once saved.
        if self._saver.is_due() and (referee.changes.save_first or self._can_stall(now)):
            if not reader.polled:
                reader.step(now)  # After a verdict this turns the field off, so tags reset during the write.
            # A write can stop everything for 65 ms, so the link sends its events first.
            if referee.changes.save_first or not self._link.flush(now):
                self._save(now)
            return 0
        wait = 0 if referee.events else self._controls.step(now)
        if referee.events:
            if not referee.changes.save_first:  # Otherwise the next pass saves, and the one after publishes.
                self._publish(now)
            return 0
        outputs = self._outputs
        hurried = not reader.field_is_off()  # A tap may be about to arrive, so the outputs must be quick.
        wait = min(wait, outputs.step(now, referee.activity.time_left(now), hurried))
        reminder = self._announcer.step(now, outputs.playing)
        if reminder:
            outputs.present(now, reminder, referee.status(now), referee.state.settings)
            self._link.report([], reminder)
            return 0
        if self._link.flush(now) or self._serve_link(now):
            return 0
        self._switch_off_if_due(now)
        if self._should_collect(now):
            self._garbage = 0
            self._board.collect()
            return 0
        self._next_full_pass = now + wait
        return min(wait, self._controls.reader_wait)

    def _serve_link(self, now: int) -> bool:
        """Read a few bytes of a command, and run it once it is complete. True if more may be waiting."""
        if self._link.receive():
            self._board.begin_loading()  # Restoring 40 cards can take seconds.
            from tatons.link import commands  # The commands load on first use, since play needs none.

            commands.serve(self._link, self.referee, self._board, now)
            self._board.end_loading()
        return self._link.receiving

    def _switch_off_if_due(self, now: int) -> None:
        """Cut the power once the bag is asleep or its cells are flat, and its goodbye has ended.

        If the last save failed, it is tried once more. If that fails too, a bag with good cells stays on, so
        as not to lose the game.
        """
        asleep, latch = self.referee.asleep, self._board.latch
        flat = "battery_flat" in self.referee.state.faults
        # The latch sets `pulsed` when it sends its OFF pulse. If the power stays on and the cells are flat,
        # the flag stays set and stops another try at saving, which could brown out. Otherwise it is cleared.
        latch.pulsed = latch.pulsed and flat
        off = (asleep or flat) and not self._outputs.playing
        if off and not (self._was_switching_off or self._saver.saved or latch.pulsed):
            self._saver.retry(now)
        self._was_switching_off = off
        latch.step(now, off and (flat or self._saver.saved))

    def _can_stall(self, now: int) -> bool:
        """Whether the next deadline is far enough off that a write or a collection cannot delay it."""
        return self.referee.activity.ms_to_deadline(now) > _STALL_MS

    def _publish(self, now: int) -> None:
        """Turn the referee's queued events into news, and hand that to the outputs and the link."""
        referee = self.referee
        game = referee.game_in_play()
        verdict = batch.verdict(referee.events, game)
        if verdict:  # The verdict is shown first, because the rest takes some milliseconds to work out.
            self._outputs.verdict(now, verdict)
        events, status = referee.take_events(self._saver.saved), referee.status(now)
        news = self._announcer.tell(events, status, game, referee.state.settings["voice"])
        self._outputs.present(now, news, status, referee.state.settings)
        self._link.report(events, news)
        self._controls.set_asleep(now, referee.asleep)
        self._garbage += 1

    def _save(self, now: int) -> None:
        wrote_full_record = self._saver.save(now)
        self._garbage += _MUCH_GARBAGE if wrote_full_record else 1

    def _should_collect(self, now: int) -> bool:
        """Whether to collect garbage now. That takes about as long as a search, which goes on meanwhile."""
        limit = _SOME_GARBAGE if self._board.reader.is_searching() else _MUCH_GARBAGE
        return self._garbage >= limit and self._can_stall(now)
