"""Reads a story's text, for the commands and for the page. This module also runs on MicroPython.

docs/stories.md describes the format. Reading goes on after a mistake, so that all are reported together.
"""

from tatons import rules
from tatons.core import validate
from tatons.state.settings import LANGUAGES
from tatons_host.story import keywords, routes
from tatons_host.story import story as limits
from tatons_host.story.keywords import folded
from tatons_host.story.story import Line, Scene, Story
from tatons_host.typed import text as typed_text

MAX_MISTAKES = 30
_GIVEN_ONCE = ("title", "language", "picture", "find", "next", "otherwise", "end")


class _TooMuch(Exception):
    """The text is past a limit, so the rest of it is not read. The argument is the error to report."""


def parse(text: str) -> Story:
    """Return the story that a text tells. It raises nothing: look at the story's `mistakes`."""
    reader = _Reader()
    story = reader.story
    try:
        reader.read(text)
    except _TooMuch as too_much:
        story.mistakes.append((reader.at, too_much.args[0]))
    if not story.mistakes:  # A misspelt name would also make its scene seem out of reach.
        story.mistakes = routes.mistakes(story)
    story.mistakes = sorted(story.mistakes, key=lambda mistake: mistake[0])[:MAX_MISTAKES]
    return story


def _tidied(row: str) -> str:
    """Return a row of the text in one form, whichever spaces, dots and quotes its editor chose."""
    pieces = row.replace("…", "...").replace("--", "-").split('"')
    for index in range(1, len(pieces) - 1, 2):  # French puts spaces inside its quotation marks.
        pieces[index] = pieces[index].strip()
    return " ".join('"'.join(pieces).split())


def _split(row: str) -> "tuple[str | None, str, str]":
    """Return a row's keyword, or None if it is spoken, and then the text before and after its colon."""
    head, colon, value = row.partition(":")
    keyword = keywords.KEYWORDS.get(folded(head))
    if not colon:
        return "end" if keyword == "end" else None, head, ""
    first, _, rest = head.partition(" ")
    if keywords.KEYWORDS.get(folded(first)) == "if":
        # A spoken sentence may also begin with "If" and have a colon, but it has more than terrains between.
        words = keywords.listed_words(rest)
        others = [word for word in words if word not in keywords.TERRAINS]
        names_a_scene = " " not in value.strip() and value.strip()[-1:] not in (".", "!", "?")
        if len(others) <= 1 and (len(words) > len(others) or names_a_scene):
            return "if", rest, value.strip()
        return None, head, ""
    return keyword, head, value.strip()


class _Reader:
    def __init__(self) -> None:
        self.story = Story()
        self.at = 1  # This is the number of the row that is being read.
        self._scenes: dict[str, Scene] = {}
        self._lines: dict[tuple[bool, str], Line] = {}
        # These list the keywords that have been met: before the first scene, in this one, and in each.
        self._given_first: list[str] = []
        self._given = self._given_first
        self._given_in: dict[Scene, list[str]] = {}
        # A scene may be named before it is written, so these lists are filled once all have been read.
        self._links: list[tuple[int, str, list[Scene]]] = []
        self._maybe_misspelt: list[tuple[int, str, str]] = []

    def read(self, text: str) -> None:
        if len(text) > limits.MAX_LETTERS:
            raise _TooMuch(
                validate.error(
                    "story_long", "a story's text has {count} characters at most", count=limits.MAX_LETTERS
                )
            )
        if "\0" in text:
            raise _TooMuch(validate.error("not_text", "this is not a text file"))
        for self.at, row in enumerate(typed_text.plain(text).split("\n"), 1):
            row = _tidied(row)
            if row and not row.startswith("#"):
                try:
                    self._read_row(row)
                except ValueError as mistake:
                    self.story.mistakes.append((self.at, mistake))
            if len(self.story.mistakes) >= MAX_MISTAKES:
                return
        self._link_scenes()
        self._check_whole()

    def _read_row(self, row: str) -> None:
        keyword, head, value = _split(row)
        if keyword in _GIVEN_ONCE and keyword in self._given:
            raise validate.error("twice", "{field} is given twice", field=validate.shown(folded(head)))
        if keyword:
            self._given.append(keyword)
        if keyword == "scene":
            self._begin_scene(value)
        elif keyword and keyword != "end" and not value:
            raise validate.error("story_empty", "something must follow the colon")
        elif keyword in ("title", "language") and self.story.scenes:
            raise validate.error("story_too_late", "this line must come before the first scene")
        elif keyword == "title":
            self._read_title(head, value)
        elif keyword == "language":
            self.story.language = self._one_of(folded(value), keywords.LANGUAGES, LANGUAGES)
        elif keyword == "wrong":
            self._add_answer(value)
        elif self.story.scenes:
            self._read_in_scene(self.story.scenes[-1], keyword, head, value, row)
        else:
            raise validate.error("story_no_scene", "this line must come after a line such as 'scene: start'")

    def _read_title(self, head: str, value: str) -> None:
        self.story.language = self.story.language or keywords.LANGUAGE_OF_TITLE[folded(head)]
        self.story.title = self._line(value)

    def _begin_scene(self, name: str) -> None:
        if len(self.story.scenes) == limits.MAX_SCENES:
            raise _TooMuch(
                validate.error("story_scenes", "a story has {count} scenes at most", count=limits.MAX_SCENES)
            )
        scene = Scene(name, self.at)
        self.story.scenes.append(scene)
        self._given = self._given_in[scene] = []
        if not folded(name) or "," in name or len(name) > 40:
            raise validate.error("story_name", "a scene needs a short name, with no comma")
        if folded(name) in self._scenes:
            raise validate.error(
                "story_same_name",
                "there is already a scene called {scene}, on line {line}",
                scene=validate.shown(name),
                line=self._scenes[folded(name)].at,
            )
        self._scenes[folded(name)] = scene

    def _read_in_scene(self, scene: Scene, keyword: "str | None", head: str, value: str, row: str) -> None:
        if keyword == "picture":
            name = " ".join(keywords.listed_words(value))
            scene.picture = self._one_of(name, keywords.PICTURES, keywords.PICTURE_NAMES[self._language()])
        elif keyword == "find":
            scene.find = self._terrain(" ".join(keywords.listed_words(value)))
        elif keyword == "next":
            scene.next = self._link(value)
        elif keyword == "if":
            self._add_choice(scene, head, value)
        elif keyword == "otherwise":
            scene.choices[""] = self._link(value)
        elif keyword == "end":
            scene.ends = True
            if value:
                raise validate.error("story_after_end", "write 'end' alone on its line")
        else:
            scene.lines.append(self._line(row))
            if value and not keyword and " " not in head.strip():
                self._maybe_misspelt.append((self.at, folded(head), value))

    def _add_choice(self, scene: Scene, terrains: str, names: str) -> None:
        scenes = self._link(names)
        for word in keywords.listed_words(terrains) or [""]:
            terrain = self._terrain(word)
            if terrain in scene.choices:
                raise validate.error("twice", "{field} is given twice", field=validate.shown(word))
            scene.choices[terrain] = scenes

    def _add_answer(self, value: str) -> None:
        answers = self.story.scenes[-1].wrong if self.story.scenes else self.story.wrong
        if len(answers) == limits.MAX_ANSWERS:
            raise validate.error(
                "story_answers", "give {count} answers to a wrong token at most", count=limits.MAX_ANSWERS
            )
        answers.append(self._line(value))

    def _line(self, row: str) -> Line:
        keyword, _, value = _split(row)
        ogre = keyword == "ogre"
        words = value if ogre else row
        if not words:
            raise validate.error("story_empty", "something must follow the colon")
        if len(words) > limits.MAX_LINE_LETTERS:
            raise validate.error(
                "story_line_long",
                "a spoken line has {count} characters at most: cut this one in two",
                count=limits.MAX_LINE_LETTERS,
            )
        lines = self.story.lines
        if (ogre, words) not in self._lines:
            if len(lines) == limits.MAX_LINES:
                raise _TooMuch(
                    validate.error(
                        "story_lines",
                        "a story has {count} different spoken lines at most",
                        count=limits.MAX_LINES,
                    )
                )
            lines.append(Line(str(len(lines) + 1), words, ogre, self.at))
            self._lines[ogre, words] = lines[-1]
        return self._lines[ogre, words]

    def _terrain(self, word: str) -> str:
        return self._one_of(word, keywords.TERRAINS, keywords.TERRAIN_NAMES[self._language()])

    def _language(self) -> str:
        return self.story.language or "en"

    def _one_of(self, word: str, meanings: dict[str, str], to_suggest: "tuple[str, ...]") -> str:
        if word not in meanings:
            raise typed_text.suggested(_unknown(word), word, to_suggest)
        return meanings[word]

    def _link(self, names: str) -> list[Scene]:
        scenes: list[Scene] = []
        self._links.append((self.at, names, scenes))
        return scenes

    # What can be checked only once every row has been read.

    def _link_scenes(self) -> None:
        mistakes = self.story.mistakes
        for at, names, scenes in self._links:
            for name in names.strip(" ,").split(",")[: limits.MAX_SCENES]:
                if folded(name) in self._scenes:
                    scenes.append(self._scenes[folded(name)])
                elif self._scenes and len(mistakes) < MAX_MISTAKES:
                    cause = validate.error(
                        "story_no_such_scene",
                        "there is no scene called {scene}",
                        scene=validate.shown(name.strip()),
                    )
                    mistakes.append((at, typed_text.suggested(cause, folded(name), sorted(self._scenes))))
        for at, word, value in self._maybe_misspelt:
            # "fnd: bridge" would otherwise be read aloud, and its scene would ask for nothing.
            is_a_name = folded(value) in keywords.TERRAINS or folded(value.split(",")[0]) in self._scenes
            if is_a_name and not value.endswith("."):
                mistakes.append((at, typed_text.suggested(_unknown(word), word, sorted(keywords.KEYWORDS))))

    def _check_whole(self) -> None:
        story = self.story
        if "title" not in self._given_first:
            error = validate.error("story_title", "a story begins with a line such as 'title: The lost sock'")
            story.mistakes.append((1, error))
        if not story.scenes:
            error = validate.error(
                "story_no_scenes", "a story needs a scene, which begins with a line such as 'scene: start'"
            )
            story.mistakes.append((1, error))
        for scene in story.scenes:
            try:
                _check_scene(scene, self._given_in[scene])
            except ValueError as mistake:
                story.mistakes.append((scene.at, mistake))


def _unknown(word: str) -> ValueError:
    return validate.error("story_word", "{word} is not known here", word=validate.shown(word))


def _check_scene(scene: Scene, given: list[str]) -> None:
    """Check that the scene has one way on, and give `otherwise` to the terrains that have no `if`."""
    name = validate.shown(scene.name)
    free_choice = "if" in given or "otherwise" in given
    ways_on = [free_choice, "next" in given, "end" in given].count(True)
    if not ways_on:
        raise validate.error(
            "story_no_way", "the scene {scene} needs a line 'next:', 'if' or 'end'", scene=name
        )
    if ways_on > 1:
        raise validate.error(
            "story_two_ways", "the scene {scene} can have only one of 'next:', 'if' and 'end'", scene=name
        )
    if "find" in given and "next" not in given:
        raise validate.error(
            "story_find", "the scene {scene} has 'find:', so it must go on with 'next:'", scene=name
        )
    if "wrong" in given and "find" not in given:
        raise validate.error("story_wrong", "the scene {scene} has 'wrong:', but no 'find:'", scene=name)
    if not scene.lines and (free_choice or "find" in given):
        raise validate.error(
            "story_silent", "the scene {scene} waits for a token, so it must say something", scene=name
        )
    if "otherwise" in given:
        otherwise = scene.choices.pop("", [])
        scene.choices = {terrain: scene.choices.get(terrain, otherwise) for terrain in rules.TERRAINS}
    elif free_choice and len(scene.choices) < len(rules.TERRAINS):
        raise validate.error(
            "story_otherwise", "the scene {scene} needs a line 'otherwise:', for the other tokens", scene=name
        )
