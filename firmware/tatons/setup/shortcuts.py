"""Ways to change the game without the menu: a picture card, or two taps with the button held."""

from tatons.core.events import event
from tatons.game import modes
from tatons.game.activity import DONE, ENROL, OLD_GAME, RESTART, Outcome
from tatons.game.mode import Mode
from tatons.rules import TERRAINS
from tatons.state import cards, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.game.activity import Activity
    from tatons.state.settings import Settings
    from tatons.state.state import State

NEW_GAME_TAPS = ("snow", "grass")
OLD_GAME_TAPS = ("grass", "snow")
SECOND_TAP_MS = 10_000  # After a shortcut's first tap, the button must stay down this long to open set-up.

# The cards `easier` and `harder` step through these (turn_seconds, ogre_gap) pairs, which go from the hardest
# to the easiest. The defaults are one of them.
_LEVELS = ((15, 1), (30, 1), (45, 1), (60, 1), (90, 2), (120, 3))


def held_taps(terrains: "tuple[str, ...]", has_old_game: bool) -> "Outcome | None":
    """Carry out the shortcut that these terrains spell, if any. They were tapped with the button held."""
    if terrains == NEW_GAME_TAPS:
        return Outcome(then=RESTART, used_hold=True)
    if terrains == OLD_GAME_TAPS and has_old_game:
        return Outcome(then=OLD_GAME, used_hold=True)
    return None


def is_half_done(terrains: "tuple[str, ...]", has_old_game: bool) -> bool:
    """Whether these taps are the first half of a shortcut."""
    first = terrains[0] if len(terrains) == 1 else None
    return first == NEW_GAME_TAPS[0] or (has_old_game and first == OLD_GAME_TAPS[0])


def card_tap(state: "State", uid: str, activity: "Activity", held: bool) -> Outcome:
    """Apply a card's settings, and carry out its actions."""
    words = state.cards[uid]
    if not activity.accepts_cards() or (cards.name_of(words) == "line" and not _has_a_line(state.settings)):
        return Outcome([event("ignored", reason="card")])
    changes, actions = cards.parse(words, state.settings)
    obstacle = modes.obstacle(state, changes)
    if obstacle:
        return Outcome([event("refused", reason=obstacle)], None, held)
    state.change_settings(changes, None if cards.SAME_GROUP in actions else uid)
    if cards.EASIER in actions or cards.HARDER in actions:
        step = _difficulty_step(state.settings, cards.EASIER in actions)
        state.change_settings(step)
        changes.update(step)
    if words == cards.NEW_GAME:
        # The children can start their round of joining again, if a wrong elf is in it.
        state.joining = False
    new_game = cards.NEW_GAME in actions
    same_mode = activity if isinstance(activity, Mode) and activity.name == changes.get("mode") else None
    answer = same_mode.chosen_again() if same_mode and new_game else None
    new_game = new_game and not answer
    events = [event("card", uid=uid, name=cards.name_of(words), settings=changes, new_game=new_game)]
    if answer:
        return Outcome(events + list(answer.events), answer.then, held)
    if cards.KEY not in actions:
        return Outcome(events, RESTART if new_game else DONE, held)
    if held:  # This is the way to learn the tokens anew when the bag knows none of those at hand.
        return Outcome(events, ENROL, held)
    from tatons.setup.menu import Menu  # The menu loads on first use, so that the bag starts sooner.

    outcome = activity.unlock() if isinstance(activity, Menu) else Outcome(then=Menu(state, unlocked=True))
    return Outcome(events + list(outcome.events), outcome.then)


def _has_a_line(chosen: "Settings") -> bool:
    return "line" in modes.named(chosen["mode"]).uses and chosen["circuit"] != "dealt"


def _difficulty_step(chosen: "Settings", easier: bool) -> "Settings":
    """Return the settings that make the game one step easier or harder.

    A game with no clock gets fewer or more terrains. In the others fair play goes off, or it would overrule
    the step.
    """
    if "turn_seconds" not in modes.named(chosen["mode"]).uses:
        return {"terrains": _step_terrains(chosen["terrains"], easier)}
    seconds, gap = chosen["turn_seconds"], chosen["ogre_gap"]
    if easier:
        longer = [level for level in _LEVELS if level[0] > seconds]
        seconds, level_gap = longer[0] if longer else (seconds, _LEVELS[-1][1])
        gap = max(gap, level_gap)
    else:
        shorter = [level for level in _LEVELS if level[0] < seconds]
        seconds, level_gap = shorter[-1] if shorter else (seconds, _LEVELS[0][1])
        gap = min(gap, level_gap)
    return {"turn_seconds": seconds, "ogre_gap": gap, "fair_play": "off"}


def _step_terrains(value: "int | list[str]", easier: bool) -> "int | list[str]":
    """Return the setting with one terrain fewer or more. A choice of terrains stays a choice."""
    terrains = settings.terrains_in_use(value)
    count = len(terrains) + (-1 if easier else 1)
    if count not in settings.named("terrains").steps:
        return value
    if isinstance(value, int):
        return count
    if easier:  # Dropping the first undoes a harder step, if that added one of the first terrains.
        return terrains[1:]
    added = next(each for each in TERRAINS if each not in terrains)
    return [each for each in TERRAINS if each in terrains or each == added]
