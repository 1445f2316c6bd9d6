"""Chooses which voices and stories go on a stopped Pico, makes room for them, and copies them.

The "own" voice is the one that a family has recorded. No pack is removed for lack of room unless the person
agrees. A shipped pack that only lends its room during a copy is emptied, not removed, so that the next run
still knows what the bag had if this one is cut short.
"""

from binascii import a2b_base64

from tatons.drivers import story_pack
from tatons.drivers.voice_pack import FILE_PREFIX, OWN, VOICES
from tatons.loop import first_voice
from tatons.storage import store
from tatons_host.device import store_files
from tatons_host.device.jobs import held_stories, pico
from tatons_host.device.jobs.needs import Failure, Refusal, agrees, need, say, sentence
from tatons_host.story import pack as stories
from tatons_host.voice import pack, room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons_host.device.jobs.needs import Job, Words

_HEADER_BYTES = 48  # This is more than any pack's header.
_SHIPPED_FILES = [FILE_PREFIX + language for language in pack.LANGUAGES]
NO_VOICE_HERE = sentence("no_voice_here")


class Selection:
    """The voices and stories that the user asks for.

    By default the bag keeps what it has. Any room that is left goes to the shipped stories of its language,
    if it has no story, and then to the other languages.
    """

    def __init__(
        self,
        languages: "Sequence[str] | None" = None,
        own: "bytes | None" = None,
        favourite: str = "",
        stories: "dict[str, bytes] | None" = None,
        unwanted: "Sequence[str]" = (),
        adds_languages: bool = True,
    ) -> None:
        self.languages = languages  # If these are given, only they are installed, in this order of priority.
        self.own = own
        self.favourite = favourite  # This language comes first, unless a bag that is in use says otherwise.
        self.stories = stories  # If these packs are given, by their file names, no other story is added.
        self.unwanted = unwanted  # These stories are to be removed.
        self.adds_languages = adds_languages  # If this is false, spare room goes to no second language.


class Plan:
    """The packs that a Pico should have, and which to copy or remove to get there."""

    def __init__(self, sizes: dict[str, int], languages: "Sequence[str]", is_new: bool) -> None:
        self.sizes = sizes  # These are the sizes of the packs that are on the Pico now.
        self.languages = languages
        self.is_new = is_new  # This is true of a bag that has stored nothing yet.
        self.packs: dict[str, bytes] = {}  # This has the content of each pack that could be copied.
        self.wanted: list[str] = []  # These are in order of priority.
        self.chosen: list[str] = []  # The job fails if these cannot be copied.
        self.to_copy: list[str] = []
        self.to_remove: list[str] = []
        self.crowded_out: list[str] = []  # These are the packs to remove that nobody has asked to remove.


def plan(selection: Selection) -> "Job[Plan]":
    """Work out a plan, without changing anything on the Pico."""
    own, sizes = selection.own, (yield from _pack_sizes())
    is_new = not (yield from pico.value(f"any(is_file(name) for name in {store.FILES})"))
    result = Plan(sizes, (yield from _languages_by_priority(selection, sizes, is_new)), is_new)
    free = (yield from pico.free_blocks()) + sum(room.blocks(size) for size in sizes.values())
    if own and len(own) > room.bytes_for_own(free):
        raise Refusal(sentence("own_too_large", size=len(own) // 1024, room=room.bytes_for_own(free) // 1024))
    names = _packs_by_priority(selection, result)
    packs = result.packs
    result.wanted = room.fitting(
        free, [(name, len(packs[name]) if name in packs else sizes[name]) for name in names]
    )
    for name in selection.stories or ():
        if name not in result.wanted:
            title = stories.about(packs[name])["title"]
            raise Refusal(sentence("story_too_large", title=title, size=len(packs[name]) // 1024))
    result.chosen = list(selection.stories or ()) + ([pack.OWN_FILE] if own else [])
    result.to_remove = [name for name in sorted(sizes) if name not in result.wanted]
    result.crowded_out = [name for name in result.to_remove if name in names and sizes[name]]
    for name in result.wanted:
        if name in packs and not (yield from pico.has(name, packs[name])):
            result.to_copy.append(name)
    return result


def _packs_by_priority(selection: Selection, plan: Plan) -> list[str]:
    """Return the names of all the packs that are welcome, and fill in the plan's `packs`."""
    first = plan.languages[0] if plan.languages else ""
    held = [name for name in sorted(plan.sizes) if name.startswith(story_pack.FILE_PREFIX)]
    held = [name for name in held if name not in selection.unwanted]
    kept = [name for name in held if stories.is_own(name)]
    # What a new bag holds came with its image, which could not know the family's language.
    kept += [name for name in held if not plan.is_new or stories.language_of(name) == first]
    voices = room.shipped_voices(plan.languages)
    others = [name for name, _ in voices if name != FILE_PREFIX + first]
    usual = room.shipped_stories(first) if selection.stories is None and not kept else []
    plan.packs.update(voices + usual)
    plan.packs.update({name: data for name in held if (data := stories.shipped(name))})
    plan.packs.update(selection.stories or {})
    if selection.own:
        plan.packs[pack.OWN_FILE] = selection.own
    names = [
        name for name in (pack.OWN_FILE, FILE_PREFIX + first) if name in plan.packs or name in plan.sizes
    ]
    names += sorted(selection.stories or ()) + kept
    names += [name for name in others if name in plan.sizes and not plan.is_new]
    names += [name for name, _ in usual] + held
    return names + [name for name in others if selection.adds_languages or name in plan.sizes]


def put(plan: Plan) -> "Job[list[str]]":
    """Carry out the plan, and return the voices that the bag then has.

    A new pack is written beside the old one, which takes extra room. To find it, outdated shipped packs are
    emptied first. For a family's own, up-to-date ones may be emptied too, and are then copied again.
    """
    if plan.crowded_out and not (yield from _agrees_to_remove(plan.crowded_out)):
        if any(name in plan.chosen for name in plan.to_copy):
            raise Failure(sentence("no_room_made"))
        yield say("packs_kept")  # The firmware can speak with the packs of an earlier release.
        return (yield from _report(plan, sorted(plan.sizes)))
    to_copy = list(plan.to_copy)
    evictable = [name for name in reversed(plan.wanted) if name in plan.sizes and name in plan.packs]
    evictable = [name for name in evictable if _is_shipped(name)]
    for name in to_copy:
        if name in plan.sizes and not _is_shipped(name):
            yield from _remove_old_copy_if_no_room(name, plan, evictable)
    for name in plan.to_remove:
        yield from pico.call("remove", name)
    while to_copy:
        name = to_copy[0]
        data = plan.packs[name]
        outdated = [each for each in evictable if each in to_copy]
        up_to_date = [each for each in evictable if each not in to_copy and not _is_shipped(name)]
        emptied = yield from _make_room(len(data), outdated + up_to_date)
        if name.startswith(FILE_PREFIX):
            yield say("copying_voice", voice=named(name[len(FILE_PREFIX) :]), size=len(data) // 1024)
        else:
            yield say("copying_story", title=stories.about(data)["title"], size=len(data) // 1024)
        yield from pico.copy(name, data)
        to_copy = to_copy[1:] + [each for each in reversed(emptied) if each not in to_copy]
    return (yield from _report(plan, plan.wanted))


def _is_shipped(name: str) -> bool:
    return name != pack.OWN_FILE and not stories.is_own(name)


def _agrees_to_remove(names: list[str]) -> "Job[bool]":
    things: list[Words] = []
    for name in names:
        if name.startswith(FILE_PREFIX):
            things.append(sentence("a_voice", voice=named(name[len(FILE_PREFIX) :])))
        else:
            things.append(sentence("a_story", title=(yield from held_stories.about(name))["title"]))
    return (yield from agrees(sentence("make_room", packs=_joined(things)), "voice"))


def _report(plan: Plan, names: list[str]) -> "Job[list[str]]":
    """Tell a new bag which language to speak, say what the bag holds, and return its voices."""
    language = first_language(names, plan.languages).encode()
    if plan.is_new and not language:
        yield from pico.call("remove", first_voice.FILE)
    elif plan.is_new and not (yield from pico.has(first_voice.FILE, language)):
        yield from pico.run(f"with open({first_voice.FILE!r}, 'wb') as file:\n    file.write({language!r})")
    titles = []
    for name in names:
        if name.startswith(story_pack.FILE_PREFIX):
            titles.append((yield from held_stories.about(name))["title"])
    yield need("say", words=summary(names, plan.languages, titles, (yield from pico.free_blocks())))
    return [voice for voice in VOICES if FILE_PREFIX + voice in names]


def first_language(names: "Sequence[str]", languages: "Sequence[str]") -> str:
    """Return the first of the languages whose voice is among these files, or no letters if none is."""
    return ([language for language in languages if FILE_PREFIX + language in names] + [""])[0]


def summary(
    names: "Sequence[str]", languages: "Sequence[str]", titles: list[str], free_blocks: int
) -> "Words":
    """Say which voices are among these files, which languages did not fit, the stories, and the room left."""
    present = [voice for voice in VOICES if FILE_PREFIX + voice in names]
    left_out = [sentence("no_room_for", voice=named(each)) for each in languages if each not in present]
    quoted: list[Words] = [sentence("title", title=title) for title in titles]
    told = sentence("stories", stories=_joined(quoted)) if titles else sentence("no_stories")
    return [sentence("voices", voices=listed(present)), list(left_out), told, room_left(free_blocks)]


def room_left(free_blocks: int) -> "Words":
    size = room.bytes_for_own(free_blocks)
    return sentence("room_left", size=size // 1024, seconds=room.seconds_in(size))


def _joined(things: "Sequence[Words]") -> "Words":
    return sentence("list", first=things[0], rest=_joined(things[1:])) if len(things) > 1 else things[0]


def listed(voices: "Sequence[str]") -> "Words":
    return _joined([named(voice) for voice in voices or ["none"]])


def check_own(own: bytes) -> None:
    try:
        pack.Contents(own)
    except ValueError:
        raise Refusal(sentence("bad_pack")) from None


def install_own(own: bytes) -> "Job[None]":
    """Install the own voice and turn it on, leaving the firmware as it is."""
    yield from stop_bag_on_our_image()
    yield from put((yield from plan(Selection(own=own, stories={}))))
    yield from pico.start()
    yield from use_own()


def use_own() -> "Job[None]":
    yield from pico.command(f"set voice {OWN}")
    yield say("own_in_use")


def remove_own() -> "Job[None]":
    yield from stop_bag_on_our_image()
    languages = yield from _languages_by_priority(Selection(), (yield from _pack_sizes()), False)
    yield from pico.call("remove", pack.OWN_FILE)
    yield from put((yield from plan(Selection(languages, stories={}))))
    yield from pico.start()
    if (yield from pico.command("backup"))["settings"].get("voice") == OWN:
        yield from pico.command(f"set voice {languages[0]}")
        yield say("voice_is_now", voice=named(languages[0]))


def fits(size: int) -> "Job[bool]":
    return room.blocks(size) + room.WORKING_BLOCKS <= (yield from pico.free_blocks())


def _make_room(size: int, names: "Sequence[str]") -> "Job[list[str]]":
    """Empty these packs in turn until a file of this size fits, and return those that were emptied."""
    emptied = []
    for name in names:
        if (yield from fits(size)):
            break
        yield from pico.run(f"open({name!r}, 'wb').close()")
        emptied.append(name)
    return emptied


def needs_our_image() -> Failure:
    return pico.needs_uf2(sentence("voice_needs_our_image"))


def shipped_blocks() -> "Job[int]":
    sizes = yield from _pack_sizes()
    return sum(room.blocks(sizes.get(name, 0)) for name in _SHIPPED_FILES)


def remove_shipped() -> "Job[None]":
    for name in _SHIPPED_FILES:
        yield from pico.call("remove", name)


def _remove_old_copy_if_no_room(name: str, plan: Plan, evictable: list[str]) -> "Job[None]":
    """Remove a family's old pack, if the person agrees, when the new one cannot fit beside it in any way."""
    to_be_had = sum(room.blocks(plan.sizes[each]) for each in evictable + plan.to_remove)
    if room.blocks(len(plan.packs[name])) + room.WORKING_BLOCKS > (yield from pico.free_blocks()) + to_be_had:
        is_voice = name == pack.OWN_FILE
        if not (yield from agrees(sentence("give_up_own" if is_voice else "give_up_story"), "voice")):
            raise Failure(sentence("own_kept" if is_voice else "no_room_made"))
        yield from pico.call("remove", name)


def stop_bag_on_our_image() -> "Job[None]":
    if (yield from pico.stop_bag()) != pico.OUR_IMAGE:
        raise needs_our_image()
    yield from pico.call("remove", pico.PARTIAL)


def _languages_by_priority(selection: Selection, sizes: dict[str, int], is_new: bool) -> "Job[Sequence[str]]":
    """Rank the languages: the own voice's fallback, those on the Pico, the one in use, then the favourite."""
    if selection.languages is not None:
        return selection.languages
    own = selection.own or b""
    if not own and pack.OWN_FILE in sizes:
        own = a2b_base64((yield from pico.call("read", pack.OWN_FILE, 0, _HEADER_BYTES)))
    first = pack.language_of(own) or (selection.favourite if is_new else "")
    has_several = len([name for name in _SHIPPED_FILES if name in sizes]) > 1
    in_use = (yield from voice_in_use()) if has_several else "off"

    def rank(each: str) -> "tuple[Any, ...]":
        return (
            each != first,
            FILE_PREFIX + each not in sizes,
            each != in_use,
            each != selection.favourite,
            each,
        )

    return sorted(pack.LANGUAGES, key=rank)


def voice_in_use() -> "Job[str]":
    """Return the voice that a stopped bag's store has chosen, or "off" if the store cannot be read."""
    files = {}
    for name in store.SLOTS:
        if content := (yield from pico.read(name)):
            files[name] = content
    try:
        held = store_files.backup_of(files)
    except store_files.NewerStore:
        return "off"
    return str(held.settings["voice"]) if held else "off"


def _pack_sizes() -> "Job[dict[str, int]]":
    names = [FILE_PREFIX + voice for voice in VOICES] + (yield from held_stories.names())
    return dict((yield from pico.value(f"[(name, size(name)) for name in {names} if is_file(name)]")))


def named(voice: str) -> "Words":
    return sentence(f"voice_names.{voice}")
