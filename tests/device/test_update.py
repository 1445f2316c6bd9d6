"""The real firmware and its voices going onto the quick stand-in: room, releases, and power cuts."""

import contextlib
import itertools
import threading
from binascii import crc32
from unittest import mock

import pytest

from device.bags import stored
from device.stand_in import PowerCut, StandIn, first_release, installed, our_firmware, store_of, voice
from tatons import __version__
from tatons_host.device import compiled, ports, repl, terminal
from tatons_host.device.catalogue import english
from tatons_host.device.jobs import doctor, install, rescue, voices
from tatons_host.device.jobs import pico as jobs
from tatons_host.device.jobs.layout import ROM
from tatons_host.device.jobs.needs import KEEP_ALIVE, Failure
from tatons_host.device.person import Person
from tatons_host.errors import UserError
from tatons_host.story import pack as story_pack
from tatons_host.voice import pack, room

pytestmark = pytest.mark.slow

STORE = store_of("fb98d31", "relay-paused")
OWN = voice("fr", 3)


@pytest.fixture
def firmware():
    return our_firmware()


@pytest.fixture
def packs(monkeypatch):
    small = {f"voice.{language}": voice(language, 10, 1) for language in pack.LANGUAGES}
    monkeypatch.setattr(pack, "shipped", small.get)
    monkeypatch.setattr(story_pack, "shipped_names", list)  # tests/story installs stories.
    return small


def blocks_for(files, free):
    """The size of a drive that has those files, and so many blocks free."""
    with StandIn(files) as pico:
        return 352 - pico.free_blocks() + free


def drive(job, pico, answer=None, after_each=lambda: None):
    """With no port between them. Gives all that the job said, and why it failed if it did."""
    said, lines, reply = [], [], None
    while True:
        try:
            need = job.send(reply)
        except StopIteration:
            return " ".join(said)
        except Failure as failure:
            return " ".join([*said, "FAILED:", english(failure.args[0])])
        reply = None
        if need["do"] == "stop":
            pico.hears(b"\r\x03\x02\x01\x04")
        elif need["do"] == "run":
            printed = pico.hears(f"{need['code']}\x04{need['data']}".encode()).decode()
            reply = printed.removeprefix("OK").split("\x04")[:2]
            after_each()
        elif need["do"] == "restart":
            lines = pico.hears(b"\r\x03\x02\x04").decode().splitlines()
        elif need["do"] == "listen":
            if need["send"]:
                lines += pico.hears(need["send"].encode()).decode().splitlines()
            reply = lines.pop(0) if lines else None
        elif "words" in need:
            said.append(english(need["words"]))
            reply = answer


def update(pico, answer=None, **wishes):
    return drive(install.install(compiled.release(), voices.Selection(**wishes)), pico, answer)


def unstored(files):
    return {name: data for name, data in files.items() if not name.startswith("bag.")}


def game_of(pico):
    state, held = pico.ask("status"), pico.ask("backup")
    return state["phase"], state["elves"], state["left_ms"], held["tokens"], held["settings"]


def cut_at_each(step, before, blocks, work):
    """The stand-in after each power cut, until the work gets to its end."""
    for writes in itertools.count(1, step):
        with StandIn(before, blocks) as pico:
            pico.cut_power_at(writes)
            with contextlib.suppress(PowerCut):
                work(pico)
                assert writes > 4 * step
                return
            yield pico


def with_version(version):
    """The version comes first in the partition, so one that is two bytes longer moves all that follows."""
    with mock.patch.object(compiled, "__version__", version):
        return our_firmware()


def older():
    return with_version("0.3.999")


def test_the_command_updates_the_first_release_on_stock_and_then_copies_nothing(packs):
    with StandIn(first_release() | STORE) as pico:
        first, second = pico.run("install"), pico.run("install")
        assert (first.exit_code, second.exit_code) == (0, 0), first.output
        assert "This bag has version 0.1.0" in first.output and "ring and piezo" in first.output
        assert "up to date" in second.output and "Copying" not in second.output
        assert unstored(pico.files()) == compiled.stock_files()
        assert game_of(pico)[0] == "paused"


@pytest.mark.parametrize("release", ["1458c6a", "988d0f2"])
def test_after_our_image_is_dropped_on_a_bag_the_command_clears_the_old_firmware(firmware, packs, release):
    with StandIn(firmware | installed(release) | STORE | {"voice.own": OWN}) as pico:
        assert game_of(pico)[0] == "paused"
        first, second = pico.run("install"), pico.run("install")
        assert "Voices: en, fr, own." in first.output and "other program" not in first.output
        assert "up to date" in second.output and "Copying" not in second.output
        assert unstored(pico.files()) == firmware | packs | {"voice.own": OWN}
        assert pico.run("install", "--voice", "FR").exit_code == 0
        assert "voice.en" not in pico.files()


def test_the_real_voices_fit_and_an_update_of_the_firmware_copies_none(firmware):
    with StandIn(firmware | STORE) as pico:
        assert "fr" in update(pico, favourite="fr").partition("Voices:")[2].partition(".")[0]
        assert any(name.startswith("story.fr.") for name in pico.files()) == bool(story_pack.shipped_names())
        pico.flash(pico.files() | older())
        said = update(pico)
        assert "version 0.3.999" in said and "Copying the voice" not in said and "FAILED" not in said
        assert pico.files()[ROM] == firmware[ROM]


def test_an_update_that_would_cost_the_voice_asks_first_and_offers_our_image(packs):
    before = installed("988d0f2") | stored(voice="own") | packs | {"voice.own": OWN}
    with StandIn(before) as pico:
        refused = pico.run("install")
        assert (refused.exit_code, "tatons.uf2" in refused.stderr) == (1, True)
        assert "lose the voice? FAILED" in update(pico, "no")
        assert "FAILED: Nothing was changed" in update(pico, "yes", own=voice("fr", 2, 1))
        assert unstored(pico.files()) == unstored(before)
        assert "FAILED" not in update(pico, "yes")
        assert unstored(pico.files()) == unstored(before) | compiled.stock_files()
        assert pico.ask("about")["can_speak"] is False
        said = drive(doctor.examine(["speaker"], False), pico)
        assert "ring and piezo" in said and "missing" not in said
        assert "FAILED: Nothing was changed" in drive(voices.install_own(OWN), pico)
        pico.flash(before)
        assert pico.run("install", "--voice", "none").exit_code == 0
        assert unstored(pico.files()) == compiled.stock_files() | {"voice.own": OWN}


def test_on_a_full_stock_pico_the_shipped_voices_make_room(packs):
    before = installed("988d0f2") | STORE | {"voice.en": voice("en", 40), "voice.own": OWN}
    with StandIn(before, blocks_for(before, 8)) as pico:
        assert "FAILED" not in update(pico)
        assert unstored(pico.files()) == compiled.stock_files() | {"voice.own": OWN}


@pytest.mark.parametrize("on_our_image", [False, True])
def test_a_main_py_that_a_maker_wrote_or_edited_is_set_aside_and_named(firmware, packs, on_our_image):
    ours = compiled.stock_files()
    for main in b"from tatons.drivers.ring import Ring\n", b"print('mine')\n" + ours["main.py"]:
        with StandIn((firmware if on_our_image else ours) | {"main.py": main}) as pico:
            assert "other program as main.before-tatons.py" in update(pico)
            assert pico.files()["main.before-tatons.py"] == main


def test_a_boot_py_that_imported_from_the_partition_is_gone_before_that_is_erased(firmware, packs):
    with StandIn(older() | {"boot.py": b"import tatons.rules"}) as pico:
        assert "FAILED" not in update(pico)
        assert unstored(pico.files()) == firmware | packs | {"boot.before-tatons.py": b"import tatons.rules"}


@pytest.mark.parametrize("job", [lambda: doctor.examine(["storage"], False), lambda: voices.install_own(OWN)])
def test_a_bag_of_an_earlier_release_is_told_to_update_first_and_left_alone(packs, job):
    before = installed("1458c6a") | STORE | packs
    with StandIn(before) as pico:
        assert "Update it first, with `tatons install`" in drive(job(), pico)
        assert pico.files() == before


def test_a_stopped_bag_is_kept_alive_while_the_person_thinks_and_restarts_once_the_computer_has_gone(
    firmware, monkeypatch
):
    monkeypatch.setattr(terminal, "KEEP_ALIVE_SECONDS", 0.01)
    renewed = threading.Semaphore(0)
    run = repl.Pico.run

    def run_then_wait(driver, code, data=""):
        answer = run(driver, code, data)
        if code == KEEP_ALIVE:
            assert pico.pass_time(40) == b""
            renewed.release()
        return answer

    class Thinker(Person):
        def choose(self, question, *choices):
            assert all(renewed.acquire(timeout=120) for _ in range(3))
            return "no"

    monkeypatch.setattr(repl.Pico, "run", run_then_wait)
    with StandIn(older() | STORE) as pico:
        hears, do, lock = pico.hears, pico.do, threading.Lock()
        pico.hears = lambda data: holding(lock, hears, data)
        pico.do = lambda code: holding(lock, do, code)
        with pico.on_terminal() as port, pytest.raises(UserError, match="Nothing was changed"):
            terminal.drive(install.install(compiled.release(), voices.Selection(), True), port, Thinker())
        drive(jobs.describe(), pico)
        assert pico.pass_time(59) == b""
        assert b'"boot"' in pico.pass_time(2)


def holding(lock, action, given):
    with lock:
        return action(given)


@pytest.mark.parametrize("on_our_image", [False, True])
def test_a_power_cut_anywhere_loses_nothing_and_a_second_run_finishes(firmware, packs, on_our_image):
    kept = STORE | {"voice.own": OWN, "voice.fr": packs["voice.fr"]}
    before = (older() if on_our_image else first_release()) | kept | {"voice.en": voice("en", 9)}
    after = firmware | packs if on_our_image else compiled.stock_files() | {"voice.en": before["voice.en"]}
    with StandIn(firmware | STORE) as pico:
        game = game_of(pico)
    for pico in cut_at_each(19 if on_our_image else 43, before, 352, update):
        files = pico.files()
        assert kept.items() <= files.items()
        if on_our_image:
            assert files[ROM] in (before[ROM], firmware[ROM]) or files[ROM][:3] != firmware[ROM][:3]
        else:
            package = {name: data for name, data in files.items() if name.startswith("tatons/")}
            assert not package or package | {"main.py": before["main.py"]} == first_release()
            assert package or files["tatons.mpy"] == after["tatons.mpy"]
        said = update(pico)
        assert "FAILED" not in said and "voice fr" not in said
        assert unstored(pico.files()) == after | unstored(kept)
        assert game_of(pico) == game


def test_with_room_for_one_language_a_cut_does_not_change_which(firmware, packs):
    before = firmware | STORE | {"voice.fr": voice("fr", 14)}
    for pico in cut_at_each(11, before, blocks_for(before, room.SPARE_BLOCKS - 2), update):
        assert "Voices: fr. There is no room for en." in update(pico)


def test_a_new_own_voice_borrows_room_and_the_old_one_stays_until_it_is_whole(firmware, packs):
    old, new = voice("fr", 20, 1), voice("fr", 20, 2)
    before = firmware | STORE | packs | {"voice.own": old}

    def send(pico):
        assert "FAILED" not in drive(voices.install_own(new), pico)

    for pico in cut_at_each(37, before, blocks_for(before, room.SPARE_BLOCKS + 1), send):
        assert pico.files()["voice.own"] in (old, new)
        send(pico)
        assert unstored(pico.files()) == firmware | packs | {"voice.own": new}
        assert pico.ask("backup")["settings"]["voice"] == "own"


def test_an_own_voice_goes_first_only_if_the_person_agrees(firmware, packs):
    old, new = voice("fr", 50, 1), voice("fr", 50, 2)
    before = firmware | STORE | packs | {"voice.own": old}
    with StandIn(before, blocks_for(before, room.SPARE_BLOCKS + 1)) as pico:
        assert "FAILED: There is no room for your new voice" in drive(voices.install_own(new), pico, "no")
        assert unstored(pico.files()) == unstored(before)
        assert "Leave some out" in drive(voices.install_own(voice("fr", 80)), pico, "yes")
        assert unstored(pico.files()) == unstored(before)
        assert "now speaks with your voice" in drive(voices.install_own(new), pico, "yes")
        assert unstored(pico.files()) == firmware | packs | {"voice.own": new}


def test_a_newer_release_is_replaced_only_on_request(firmware, packs):
    major, minor, _ = __version__.split(".")
    newer = with_version(f"{major}.{int(minor) + 10}.0")
    with StandIn(newer) as pico:
        refused = pico.run("install")
        assert (refused.exit_code, "--downgrade" in refused.stderr) == (1, True)
        assert "FAILED" in drive(voices.install_own(OWN), pico, "no")
        assert unstored(pico.files()) == newer
        assert pico.run("install", "--downgrade").exit_code == 0
        assert firmware.items() <= pico.files().items()


def test_a_pico_that_falls_silent_is_given_up(firmware, packs, monkeypatch):
    monkeypatch.setattr(ports, "PATIENCE_SECONDS", 2)
    with StandIn() as pico:
        hears = pico.hears

        def hears_until_the_copy(data):
            if b"read(8192" in data:
                pico.hears = lambda data: b""
            return hears(data.partition(b"read(8192")[0])

        pico.hears = hears_until_the_copy
        result = pico.run("install")
    assert (result.exit_code, "stopped answering" in result.stderr) == (1, True)


def test_a_store_from_a_later_release_is_not_taken_for_an_empty_one():
    record = b"tatons %08x 99 1\n{}" % crc32(b"99 1\n{}")
    assert rescue.as_backup({}) is None
    with pytest.raises(Failure):
        rescue.as_backup({"bag.a": record})
