"""Follows a story from scene to scene. This module also runs on MicroPython."""

from tatons.core import validate
from tatons_host.story.story import MAX_LINES_IN_A_ROW, Scene, Story

SEARCH_SECONDS = 20  # A four-year-old takes about this long to be named, to feel for a token and to tap it.


def mistakes(story: Story) -> "list[tuple[int, ValueError]]":
    """Return the scenes that cannot be reached, cannot end, or run on too long, each with its line."""
    exits = {scene: scene.exits() for scene in story.scenes}
    entrances = {scene: [other for other in exits if scene in exits[other]] for scene in exits}
    reached = _spread([story.scenes[0]], exits)
    can_end = _spread([scene for scene in story.scenes if scene.ends], entrances)
    in_a_row = _lines_in_a_row(story)
    found: list[tuple[int, ValueError]] = []
    for scene in story.scenes:
        name = validate.shown(scene.name)
        if scene not in reached:
            error = validate.error(
                "story_unreached", "nothing leads from the start to the scene {scene}", scene=name
            )
        elif scene not in can_end:
            error = validate.error(
                "story_endless", "from the scene {scene}, the story can never end", scene=name
            )
        elif in_a_row[scene] > MAX_LINES_IN_A_ROW:
            error = validate.error(
                "story_runs_on",
                "from the scene {scene}, more than {count} lines can go by with no token to find",
                scene=name,
                count=MAX_LINES_IN_A_ROW,
            )
        else:
            continue
        found.append((scene.at, error))
    return found


def _spread(start: list[Scene], neighbours: dict[Scene, list[Scene]]) -> list[Scene]:
    """Return these scenes, and all that their neighbours lead to."""
    met = list(start)
    for scene in met:
        met.extend([other for other in neighbours[scene] if other not in met])
    return met


def _lines_in_a_row(story: Story) -> dict[Scene, int]:
    """Return the most lines told from each scene until a token is needed. A loop goes past the limit."""
    counts = dict.fromkeys(story.scenes, 0)
    for _ in range(MAX_LINES_IN_A_ROW + 1):
        for scene in story.scenes:
            after = [] if scene.waits() else [counts[other] for other in scene.next]
            counts[scene] = max(1, len(scene.lines)) + max(after + [0])
    return counts


def paths(story: Story) -> "tuple[int, float]":
    """Return the number of different ways from the start to an end, and their mean length in seconds.

    A way that comes back to an earlier scene is not counted, so a story with a loop has more.
    """
    known: dict[Scene, tuple[int, float]] = {}

    def from_scene(scene: Scene) -> "tuple[int, float]":
        if scene not in known:
            known[scene] = (0, 0)  # This is what a way finds if it comes back here.
            onward = [(1, 0.0)] if scene.ends else [from_scene(other) for other in scene.exits()]
            count = sum(ways for ways, _ in onward)
            seconds = sum(line.estimated_seconds() for line in scene.lines)
            seconds += SEARCH_SECONDS if scene.waits() else 0
            known[scene] = (count, seconds + sum(ways * later for ways, later in onward) / max(1, count))
        return known[scene]

    return from_scene(story.scenes[0])
