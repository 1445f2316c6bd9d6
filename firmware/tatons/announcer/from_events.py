"""The usual announcements for each event. A mode may replace them, through Mode.news()."""

from tatons import rules
from tatons.core.announcements import ALERT, BRIEF, FULL, LATER, NEXT, with_priority

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Announcement
    from tatons.core.events import Fields, Status


def usual_news(name: str, fields: "Fields", status: "Status") -> "list[Announcement]":
    """An event that is not listed in this file has no announcement of its own."""
    if name in ("hit", "miss"):  # batch.py has already made the verdict, so only the change of hands is left.
        passes = status["phase"] == rules.SEARCH and status["player"] != fields["player"]
        return [{"priority": BRIEF, "kind": "pass", "player": status["player"]}] if passes else []
    if name == "memo":
        return _memo(fields["terrain"], status)
    announcement = (
        _about_play(name, fields, status)
        or _about_set_up(name, fields)
        or _about_the_bag(name, fields, status)
    )
    if not announcement:
        return []
    if name in ("time_up", "out_of_breath"):
        return [announcement, {"priority": FULL, "kind": "tokens_back"}]
    return [announcement]


def _memo(terrain: str, status: "Status") -> "list[Announcement]":
    """A terrain's name on its own sounds like a new target, so follow it with any call for a press."""
    news: list[Announcement] = [{"priority": LATER, "kind": "memo", "terrain": terrain}]
    prompt = status["prompt"]
    if prompt["kind"] == "resume":
        news.append({"priority": LATER, "kind": "ask_resume"})
    elif prompt["kind"] == "ready" or prompt["kind"] == "to_roll" or prompt["kind"] == "play_again":
        news.append(with_priority(LATER, prompt))
    return news


def _about_play(name: str, fields: "Fields", status: "Status") -> "Announcement | None":
    if name in ("turn", "resumed"):
        return {"priority": BRIEF, "kind": "go", "player": status["player"]}
    if name == "cheer":
        return {"priority": BRIEF, "kind": "cheer", "count": fields["count"]}
    if name == "line_near":
        return {"priority": BRIEF, "kind": "line_near", "count": fields["places"]}
    if name == "ignored":
        searching = status["phase"] == rules.SEARCH
        return {"priority": BRIEF if searching else LATER, "kind": "ignored", "reason": fields["reason"]}
    if name == "warning":
        return {"priority": NEXT, "kind": "warning", "seconds": (fields["left_ms"] + 500) // 1000}
    if name == "time_up":
        return {"priority": BRIEF, "kind": "time_up", "player": fields["player"]}
    if name == "out_of_breath":
        return {"priority": BRIEF, "kind": "out_of_breath", "player": fields["player"]}
    if name == "paused":
        return {"priority": BRIEF, "kind": "paused", "left_ms": fields["left_ms"]}
    if name == "taken_back":
        return {"priority": BRIEF, "kind": "taken_back", "terrain": fields["terrain"]}
    if name == "roll":
        return {
            "priority": FULL,
            "kind": "roll",
            "place": None,
            "player": fields["player"],
            "die": fields["die"],
        }
    if name == "won":
        return {"priority": FULL, "kind": "won", "winner": 0}
    if name == "caught":
        return {"priority": FULL, "kind": "caught"}
    if name == "joined":
        return {"priority": BRIEF, "kind": "joined", "elf": fields["elf"]}
    if name == "elf":
        return {"priority": NEXT, "kind": "elf_name", "elf": fields["elf"]}
    if name == "old_game":
        return {"priority": FULL, "kind": "old_game"}
    if name == "line_tap":
        return {"priority": BRIEF, "kind": "line_tap", "terrain": fields["terrain"]}
    return None


def _about_set_up(name: str, fields: "Fields") -> "Announcement | None":
    if name == "card":
        return {"priority": BRIEF, "kind": "card", "card": fields["name"], "settings": fields["settings"]}
    if name == "waiting":
        return {"priority": BRIEF, "kind": "waiting", "names": fields["settings"]}
    if name == "setup":
        return {"priority": BRIEF, "kind": "setup", "phase": fields["phase"]}
    if name == "setting":
        return {
            "priority": BRIEF,
            "kind": "setting",
            "key": fields["key"],
            "page": fields["page"],
            "setting": fields["setting"],
            "value": fields["value"],
            "count": fields["count"],
            "changed": fields["changed"],
        }
    if name == "enrolled":
        return {"priority": BRIEF, "kind": "enrolled", "terrain": fields["terrain"], "uid": fields["uid"]}
    if name == "dropped":
        return {"priority": BRIEF, "kind": "dropped", "terrain": fields["terrain"], "uid": fields["uid"]}
    if name == "unfinished":
        return {"priority": BRIEF, "kind": "unfinished", "count": fields["count"]}
    if name == "taught":
        return {"priority": BRIEF, "kind": "taught", "terrain": fields["terrain"], "count": fields["places"]}
    if name == "playback":
        return {"priority": BRIEF, "kind": "playback", "terrains": fields["circuit"]}
    if name == "card_added":
        return {"priority": BRIEF, "kind": "card_added", "words": fields["words"]}
    if name == "learnt":
        return {"priority": BRIEF, "kind": "learnt", "card": fields["name"]}
    if name == "card_dropped":
        return {"priority": BRIEF, "kind": "card_dropped", "uid": fields["uid"]}
    if name == "refused":
        return {"priority": BRIEF, "kind": "refused", "reason": fields["reason"]}
    if name == "unlocked":
        return {"priority": BRIEF, "kind": "unlocked"}
    if name == "defaults":
        return {"priority": BRIEF, "kind": "defaults"}
    if name == "timer_only":
        return {"priority": BRIEF, "kind": "timer_only", "on": fields["on"]}
    if name == "setup_done" or (name == "offer_ended" and fields["finished"]):
        return {"priority": BRIEF, "kind": "setup_done"}
    return None


def _about_the_bag(name: str, fields: "Fields", status: "Status") -> "Announcement | None":
    if name in ("boot", "awake"):
        return {"priority": BRIEF, "kind": "hello", "cause": fields.get("cause", name)}
    if name == "fault" and fields["part"] != "reader":  # The prompt `no_reader` reports a lost reader.
        return {"priority": ALERT, "kind": "fault", "part": fields["part"]}
    if name == "recovered":
        if fields["part"] == "reader" and status["needs_reader"]:
            return {"priority": BRIEF, "kind": "reader_back"}
        return {"priority": NEXT, "kind": "recovered", "part": fields["part"]}
    if name == "button_stuck":
        return {"priority": NEXT, "kind": "button_stuck", "on": fields["on"]}
    return None
