"""A story as its text describes it, and the limits on its size. This module also runs on MicroPython."""

MAX_LETTERS = 50_000  # This limits the whole text, with its comments.
MAX_SCENES = 60
MAX_LINES = 150  # This limits the different spoken lines, so that the pack's index stays small.
MAX_LINE_LETTERS = 160
MAX_LINES_IN_A_ROW = 24  # The bag holds in memory all that it tells between two tokens.
MAX_ANSWERS = 8  # This limits the answers to a wrong token, in one scene or for the whole story.
MAX_LINE_SECONDS = 8
MAX_SECONDS = 200
_LETTERS_A_SECOND = 15  # This is the pace of the shipped stories.


class Line:
    """Something that is said. A line that comes again word for word is the same object."""

    def __init__(self, name: str, words: str, ogre: bool, at: int) -> None:
        self.name = name  # This is the name of its recording in the pack.
        self.words = words
        self.ogre = ogre
        self.at = at  # This is the number of the text's line on which it first appears.

    def key(self) -> str:
        """Return the words by which a family's recording of it is kept, whatever its place in the text."""
        return "ogre: " + self.words if self.ogre else self.words

    def estimated_seconds(self) -> float:
        return len(self.words) / _LETTERS_A_SECOND


class Scene:
    def __init__(self, name: str, at: int) -> None:
        self.name = name
        self.at = at
        self.picture: str | None = None
        self.lines: list[Line] = []
        self.find: str | None = None
        self.wrong: list[Line] = []
        # Each list has the scenes that may follow, among which chance picks. A free choice has one for each
        # terrain in `choices`, and nothing in `next`.
        self.next: list[Scene] = []
        self.choices: dict[str, list[Scene]] = {}
        self.ends = False

    def waits(self) -> bool:
        """Whether the scene waits for a token."""
        return bool(self.find or self.choices)

    def exits(self) -> "list[Scene]":
        """Return each scene that may follow, once."""
        exits: list[Scene] = []
        for scenes in [self.next] + [self.choices[terrain] for terrain in sorted(self.choices)]:
            for scene in scenes:
                if scene not in exits:
                    exits.append(scene)
        return exits


class Story:
    """A story can be played only if it has no mistakes."""

    def __init__(self) -> None:
        self.title: Line | None = None
        self.language = ""
        self.wrong: list[Line] = []
        self.scenes: list[Scene] = []
        self.lines: list[Line] = []  # These are all that must be recorded, in the order of the text.
        self.mistakes: list[tuple[int, ValueError]] = []  # Each has the number of its line in the text.

    def estimated_seconds(self) -> float:
        """Return how long the recordings of all the lines would be."""
        return sum(line.estimated_seconds() for line in self.lines)
