"""Puts the firmware, its voices and stories on a Pico. What the bag has stored is never changed.

Our image gets the firmware in its ROMFS partition, and stock MicroPython as two files on its drive. Wherever
the cable is pulled, the bag either plays or blinks that its update is unfinished, and the next run finishes.
"""

from tatons import __version__
from tatons_host.device.jobs import partition, pico, tidy, voices
from tatons_host.device.jobs.layout import BUNDLE, FOLDER, MAIN, ROM
from tatons_host.device.jobs.needs import Failure, agrees, need, say, sentence
from tatons_host.voice import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tatons_host.device.jobs.needs import Job, Need

_VERSIONS_WITH_VOICE_ON_STOCK = ("0.2.0", "0.3.0")


class Release:
    """The firmware's files, by their names in layout.py, and the built-in modules that they import."""

    def __init__(self, files: dict[str, bytes], imports: "Sequence[str]") -> None:
        self.files = files
        self.imports = imports


def install(
    release: Release, selection: voices.Selection, ask_first: bool = False, downgrade: bool = False
) -> "Job[list[str]]":
    """Install the release, and return the voices that the bag then has.

    With `ask_first`, the person is asked before any change. With `downgrade`, a newer firmware is replaced
    without asking.
    """
    is_our_image = (yield from pico.stop()) == pico.OUR_IMAGE
    yield from pico.run(tidy.TOOLS)
    yield from _check_bytecode(release)
    if (selection.own or selection.stories) and not is_our_image:
        raise voices.needs_our_image()

    # First find out what is on the Pico, and get any consent that is needed. Nothing changes yet.
    version = yield from pico.call("version")
    versions = {"theirs": version, "ours": __version__}
    missing = yield from _missing_files(release, is_our_image)
    in_the_way = yield from tidy.in_the_way(release.imports)
    in_folder = yield from pico.call("is_folder", FOLDER)
    is_up_to_date = not (missing or in_the_way or (in_folder and not is_our_image))
    plan = (yield from voices.plan(selection)) if is_up_to_date and is_our_image else None
    if pico.is_newer(version):
        if not downgrade:
            yield from pico.confirm_downgrade(version)
    elif is_up_to_date and not (plan and (plan.to_copy or plan.to_remove)):
        yield say("found_current", **versions)
    else:
        yield say("found_voices" if is_up_to_date else _found_sentence_key(version, is_our_image), **versions)
        if not is_our_image and selection.languages != [] and (yield from _would_lose_voice(version)):
            if not (yield from agrees(sentence("loses_voice"))):
                raise voices.needs_our_image()
        elif (
            ask_first and not (is_up_to_date and selection.own) and not (yield from agrees(sentence("go_on")))
        ):
            raise Failure(sentence("left_as_it_was"))

    yield from tidy.remove_leftovers()
    if is_our_image:
        yield from _update_our_image(release, missing, in_the_way)
        installed_voices = yield from voices.put((yield from voices.plan(selection)))
    else:
        yield from _update_stock(release, missing, in_the_way, selection)
        yield need("say", words=voices.NO_VOICE_HERE)
        installed_voices = []
    yield from pico.start()
    if selection.own:
        yield from voices.use_own()
    yield say("installed", **versions)
    return installed_voices


def _check_bytecode(release: Release) -> "Job[None]":
    theirs = yield from pico.value("getattr(sys.implementation, '_mpy', 0) & 0xFF")
    ours = release.files[BUNDLE][1]  # An .mpy's second byte is its version. Any sub-version will do.
    if theirs != ours:
        raise pico.needs_uf2(sentence("other_bytecode", theirs=theirs, ours=ours))


def _missing_files(release: Release, is_our_image: bool) -> "Job[list[str]]":
    """Return the firmware's files that the Pico lacks, or has another version of."""
    if is_our_image:
        return [] if (yield from partition.holds(release.files[ROM])) else [ROM]
    missing = []
    for name in (MAIN, BUNDLE):
        if not (yield from pico.has(name, release.files[name])):
            missing.append(name)
    return missing


def _found_sentence_key(version: "str | None", is_our_image: bool) -> str:
    if version is None:  # Our image ships with the firmware, so if it has none, an update was cut short.
        return "found_unfinished" if is_our_image else "found_bare"
    return "found_other_build" if version == __version__ else "found_older"


def _would_lose_voice(version: "str | None") -> "Job[bool]":
    """Tell whether a bag on stock MicroPython has its voice on, under a release that could speak there."""
    return version in _VERSIONS_WITH_VOICE_ON_STOCK and (yield from voices.voice_in_use()) != "off"


def _update_our_image(release: Release, missing: list[str], in_the_way: list[str]) -> "Job[None]":
    for path in in_the_way:
        yield from tidy.set_aside(path)
    if "boot.py" in in_the_way:  # boot.py may have imported from the partition, so reset without it.
        yield from pico.stop()
        yield from pico.run(tidy.TOOLS)
    if missing:
        yield _say_copying(ROM, release)
        yield from partition.write(release.files[ROM])
    for name in (MAIN, BUNDLE):  # Our image never runs these, and the voices need the room.
        yield from pico.call("remove", name)
    yield from tidy.remove_old_folder()


def _update_stock(
    release: Release, missing: list[str], in_the_way: list[str], selection: voices.Selection
) -> "Job[None]":
    """Copy the files under temporary names, so that the old firmware plays until both are verified.

    main.py is then renamed into place first, because it can start either the old firmware or the new.
    """
    staged = {MAIN: tidy.STAGED_MAIN, BUNDLE: pico.PARTIAL}
    if selection.languages == []:
        yield from voices.remove_shipped()
    yield from _make_room(sum(len(release.files[name]) for name in missing))
    for name in missing:
        yield _say_copying(name, release)
        yield from pico.stage(name, release.files[name], staged[name])
    for path in in_the_way:
        yield from tidy.set_aside(path)
    for name in missing:
        yield from pico.call("os.rename", staged[name], name)
    yield from tidy.remove_old_folder()


def _make_room(size: int) -> "Job[None]":
    """Make room for this many bytes, if need be by removing the shipped voices, which stock cannot play."""
    if not size or (yield from voices.fits(size)):
        return
    needed = room.blocks(size) + room.WORKING_BLOCKS
    free = (yield from pico.free_blocks()) + (yield from voices.shipped_blocks())
    if needed > free:
        kilobytes = room.BLOCK_BYTES // 1024
        raise Failure(sentence("full", needed=needed * kilobytes, free=free * kilobytes))
    yield from voices.remove_shipped()


def _say_copying(name: str, release: Release) -> "Need":
    kilobytes = (len(release.files[name]) + 1023) // 1024
    return say("copying", name=name, size=kilobytes)
