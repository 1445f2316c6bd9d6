"""Turns a folder of a family's own recordings into a voice pack, and writes the list of what to record.

Start reading at `own_pack`. The list, phrases.txt, may stay in the folder with the family's own words in it.
"""

import math
import os
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tatons.drivers.speech_codec import FRAME_SAMPLES, RATE
from tatons.rules import TERRAINS
from tatons_host import output_file, words
from tatons_host.errors import BadInput
from tatons_host.text_file import read_text
from tatons_host.typed import words as typed_words
from tatons_host.voice import game_file, pack, phrases
from tatons_host.voice.file_names import PhraseMatcher, normalise_name

if TYPE_CHECKING:
    from tatons_host.voice.encoder import Samples

LIST_FILE = "phrases.txt"
MAX_FILES = 1000
MAX_WORDS_CHARACTERS = 100
_LANGUAGE_KEY = "language"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_GAME_FILES = {game_file.DESCRIPTION, game_file.VOICE, *(f"{terrain}.jpg" for terrain in TERRAINS)}
_MAX_WRAPPING_FOLDERS = 3  # Zipping a folder and unzipping it can each put one more folder around the files.
_MAX_UNMATCHED_NAMED = 10
# Windows hides extensions, so people add a second one.
_LIST_NAME = re.compile(r"phrases(\.txt)+", re.IGNORECASE)
# This matches a comment after a phrase's words, but not the # in words such as "Token #2".
_TRAILING_COMMENT = re.compile(r"\s#(?!\s*\d)(\s.*)?$")


def list_text(language: str) -> str:
    """Return the text of phrases.txt, which has a line `name = words` for each phrase."""
    heading = words.load(language)["voice"]["list"]["heading"]
    lines = [*(f"# {line}" for line in heading.splitlines()), "", f"{_LANGUAGE_KEY} = {language}"]
    for title, group in phrases.by_group(language).items():
        lines += ["", f"# {title}", *(f"{name} = {text}" for name, text in group.items())]
    return "\n".join(lines) + "\n"


def write_list(folder: Path, language: str) -> Path:
    path = folder / LIST_FILE
    if os.path.isdir(folder) and (lists := _phrase_lists(_list_folder(folder))):
        raise BadInput(
            f"{lists[0]} is there already, and may hold your own words. Delete it to get a new one."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {folder}: {error.strerror}") from None
    output_file.save(path, list_text(language).encode())
    return path


def own_pack(source: Path, language: str | None, warn: Callable[[str], None]) -> bytes:
    """Return the pack of a family's own voice, or raise BadInput.

    `source` is a folder of recordings, a pack that `tatons voice pack` wrote, or the page's `.tatons` file,
    which may have been unzipped into a folder.
    """
    unzipped = []
    if os.path.isdir(source):
        unzipped = _unzipped_game(source)
        if not unzipped:
            return _pack_from_folder(source, language, warn)
    if language:
        raise BadInput(f"{source}: --lang goes with a folder of recordings; a pack has its language in it")
    try:
        data = game_file.pack_from_files(unzipped) if unzipped else _pack_in_file(source)
        if len(data) > pack.MAX_BYTES:
            raise ValueError(f"it is larger than a pack's limit of {pack.MAX_BYTES // 1024} KB")
        describe(data)  # This raises ValueError if the pack is damaged.
    except OSError as error:
        raise BadInput(f"{source}: cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(
            f"{source}: {error}. Name a folder of recordings, a pack made from one, or the page's file."
        ) from None
    return data


def check_replaceable(path: Path) -> None:
    """Refuse to overwrite a file that is not a pack, so that a typing mistake cannot destroy a recording."""
    try:
        with path.open("rb") as file:
            start = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise BadInput(f"{path} is there already, and cannot be read: {error.strerror}") from None
    if start and not pack.language_of(start):
        raise BadInput(f"{path} is there already, and is not a voice pack. Choose another name.")


def describe(data: bytes) -> str:
    """Return a summary of a pack for the user: its size, and the length of each phrase."""
    contents = pack.Contents(data)
    total = len(phrases.by_name(contents.language))
    rest = ""
    if len(contents.words) < total:
        rest = f" The rest are said in the shipped voice {contents.language}."
    width = max(map(len, contents.words), default=0)
    lengths = "".join(f"\n  {name:<{width}}  {contents.seconds(name):.1f} s" for name in contents.words)
    kilobytes = math.ceil(len(data) / 1024)
    return f"{len(contents.words)} of the {total} phrases, in {kilobytes} KB.{rest}{lengths}"


def _pack_in_file(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(game_file.MAX_BYTES + 1)
    return game_file.pack_from_zip(data) if data.startswith(game_file.MAGIC) else data


def _unzipped_game(folder: Path) -> list[Path]:
    """Return the files of an unzipped `.tatons` file, or none unless the folder has one and no recording."""
    for _ in range(_MAX_WRAPPING_FOLDERS + 1):
        paths = [path for path in _list_folder(folder) if not _is_system_file(path)]
        if len(paths) != 1 or not os.path.isdir(paths[0]):
            break
        folder = paths[0]
    files = [path for path in paths if os.path.isfile(path)]
    if not _has_game(files):
        return []
    matcher = PhraseMatcher(_read_list(_phrase_lists(files)))
    return [] if any(matcher.phrases_for(path.name) for path in _without_game(files)) else files


def _has_game(paths: list[Path]) -> bool:
    return any(game_file.base_name(path.name) == game_file.DESCRIPTION for path in paths)


def _without_game(paths: list[Path]) -> list[Path]:
    """Leave out a game's files. Its pictures are named after terrains, and would pass for recordings."""
    return [path for path in paths if game_file.base_name(path.name) not in _GAME_FILES]


def _is_system_file(path: Path) -> bool:
    return path.name.startswith(".") or path.name.lower() in _SYSTEM_FILES


def _pack_from_folder(folder: Path, language: str | None, warn: Callable[[str], None]) -> bytes:
    """Encode a folder's recordings. The problems of all its files are reported together, in one error."""
    from tatons_host.voice import encoder  # It is imported late because numpy is slow to load.

    paths = _list_folder(folder)
    if _has_game(paths):
        warn(f"{folder}: left out: the page's game, with any voice in it; the recordings beside it are used")
        paths = _without_game(paths)
    own_words = _read_list(_phrase_lists(paths))
    listed_language = own_words.pop(_LANGUAGE_KEY, pack.LANGUAGES[0])
    language = language or listed_language
    texts = phrases.by_name(language) | own_words
    matcher = PhraseMatcher(own_words)
    files = _group_by_phrase(paths, matcher, warn)
    recorded, total_samples, problems = {}, 0, []
    for (name, *others), candidates in files.items():
        try:
            if not (found := _read_recording(candidates, matcher, warn)):
                continue
            path, samples = found
            if others:
                matching = " and ".join([name, *others])
                raise BadInput(f"{path}: these words fit {matching}; give the file one of those names")
        except BadInput as error:
            problems.append(str(error))
            continue
        recorded[name] = texts[name], samples
        # A phrase fills whole frames.
        total_samples += math.ceil(len(samples) / FRAME_SAMPLES) * FRAME_SAMPLES
        if total_samples > pack.MAX_SECONDS * RATE:
            problems.append(
                f"{folder}: the first {len(recorded)} of {len(files)} recordings pass a pack's limit of "
                f"{pack.MAX_SECONDS} s. Say them more briefly, or leave some out."
            )
            break
    if problems:
        raise BadInput("\n".join([*problems, "No pack was made, and nothing was changed."]))
    if not recorded:
        raise BadInput(
            f"{folder}: no recording here is named after a phrase, such as sand.m4a. "
            "`tatons voice list` gives the names."
        )
    data = encoder.make_pack(language, recorded)
    if len(data) > pack.MAX_BYTES:
        raise BadInput(f"{folder}: with its words, the pack passes the limit of {pack.MAX_BYTES // 1024} KB")
    return data


def _list_folder(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            paths = sorted(Path(entry) for entry in islice(entries, MAX_FILES + 1))
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read: {error.strerror}") from None
    if len(paths) > MAX_FILES:
        raise BadInput(
            f"{folder}: it holds over {MAX_FILES} files. Give the recordings a folder of their own."
        )
    return paths


def _phrase_lists(paths: list[Path]) -> list[Path]:
    return [path for path in paths if _LIST_NAME.fullmatch(path.name) and os.path.isfile(path)]


def _group_by_phrase(
    paths: list[Path], matcher: PhraseMatcher, warn: Callable[[str], None]
) -> dict[tuple[str, ...], list[Path]]:
    """Group the files by the phrase that each is named after, and warn of those that match none.

    Each key holds one phrase's name, or several if the file is named after words that they share.
    """
    files: dict[tuple[str, ...], list[Path]] = {}
    unmatched = []
    for path in paths:
        name = path.name.lower()
        if _is_system_file(path) or name.endswith(".pack") or _LIST_NAME.fullmatch(name):
            continue
        if os.path.isfile(path) and (phrase_names := matcher.phrases_for(path.name)):
            files.setdefault(tuple(phrase_names), []).append(path)
        else:
            unmatched.append(path)
    for path in unmatched[:_MAX_UNMATCHED_NAMED]:
        reason = matcher.no_such_phrase(path.name) if os.path.isfile(path) else "it is not a file"
        warn(f"{path}: left out: {reason}")
    if more := unmatched[_MAX_UNMATCHED_NAMED:]:
        warn(f"{more[0].parent}: left out: {len(more)} more with no phrase's name")
    return files


def _read_recording(
    paths: list[Path], matcher: PhraseMatcher, warn: Callable[[str], None]
) -> "tuple[Path, Samples] | None":
    """Return the one playable recording among a phrase's files, with its samples, or None.

    A file with the phrase's name is preferred to one named after its words. Two playable files of the same
    rank are an error.
    """
    from tatons_host.voice import sound  # It is imported late because PyAV is slow to load.

    found, unplayable = None, {}
    for path in sorted(paths, key=lambda path: not matcher.is_exact(path.name)):
        if found and matcher.is_exact(found[0].name) and not matcher.is_exact(path.name):
            warn(f"{path}: left out: {found[0].name} is for the same phrase")
            continue
        try:
            samples = sound.read_phrase(path)
        except sound.NotARecording as error:
            unplayable[path] = error
            continue
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        if found:
            raise BadInput(f"{path}: {found[0].name} is for the same phrase; keep one of them")
        found = path, samples
    for path, reason in unplayable.items():
        if not found and matcher.is_exact(path.name):
            raise BadInput(f"{path}: {reason}")
        warn(f"{path}: left out: {reason}")
    return found


def _read_list(lists: list[Path]) -> dict[str, str]:
    """Parse the folder's phrases.txt, if it has one. Return the words by name, and any `language` line."""
    if not lists:
        return {}
    path, *others = lists
    if others:
        raise BadInput(f"{others[0]}: {path.name} is a list of phrases too; keep one of them")
    names = phrases.by_name(pack.LANGUAGES[0])
    entries: dict[str, str] = {}
    for number, line in enumerate(read_text(str(path)).split("\n"), 1):
        left, equals, _ = line.partition("#")[0].partition("=")
        name, text = normalise_name(left), " ".join(_TRAILING_COMMENT.sub("", line.partition("=")[2]).split())
        if not (name or equals):
            continue
        if not equals:
            problem = "write a phrase's name, then =, then its words"
        elif name == _LANGUAGE_KEY:
            text = " ".join(typed_words.items(text.partition("#")[0]))
            problem = (
                ""
                if text in pack.LANGUAGES
                else f"the language of the phrases left out must be {' or '.join(pack.LANGUAGES)}"
            )
        elif name not in names:
            problem = PhraseMatcher({}).no_such_phrase(name)
        else:
            problem = f"over {MAX_WORDS_CHARACTERS} characters" if len(text) > MAX_WORDS_CHARACTERS else ""
        if text and not problem and entries.setdefault(name, text) != text:
            problem = f"{name} is given twice, as {entries[name]!r} and as {text!r}; keep one line"
        if problem:
            raise BadInput(f"{path}:{number}: {problem}")
    return entries
