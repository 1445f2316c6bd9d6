"""Stories going onto the quick stand-in for a Pico: which fit, what is asked, and power cuts."""

import zipfile

import pytest

from device.bags import stored
from device.stand_in import StandIn, our_firmware, voice
from device.test_update import blocks_for, cut_at_each, drive, older, unstored, update
from story.telling import SOCK, packed, titled
from tatons.loop import first_voice
from tatons_host.device.jobs import stories, voices
from tatons_host.errors import BadInput
from tatons_host.story import pack as story_pack
from tatons_host.story.options import chosen_packs
from tatons_host.story.parse import parse
from tatons_host.voice import pack, room

VOICES = {f"voice.{language}": voice(language, 10, 1) for language in pack.LANGUAGES}
FRENCH = {"voice.fr": VOICES["voice.fr"]}
SHIPPED = {
    f"story.{language}.{name}": titled(f"{name} {language}", 6, language)
    for language in pack.LANGUAGES
    for name in ("cake", "sock")
}
CAKE = {"story.fr.cake": SHIPPED["story.fr.cake"]}
OURS = "story.fr.own-1"
IN_USE = stored(voice="fr")


@pytest.fixture(autouse=True)
def small_packs(monkeypatch):
    monkeypatch.setattr(pack, "shipped", VOICES.get)
    monkeypatch.setattr(story_pack, "shipped", SHIPPED.get)
    monkeypatch.setattr(story_pack, "shipped_names", lambda: sorted(SHIPPED))


def bag(files, free):
    """A bag that has these files, and so many blocks for more."""
    files = our_firmware() | files
    return StandIn(files, blocks_for(files, room.SPARE_BLOCKS + free))


def packs_on(pico):
    return {name: data for name, data in pico.files().items() if name.startswith(("voice.", "story."))}


@pytest.mark.parametrize(
    ("free", "names"),
    [
        (15, ["voice.fr"]),
        (21, ["voice.fr", "story.fr.cake"]),
        (32, ["voice.fr", "story.fr.cake", "story.fr.sock", "voice.en"]),
    ],
)
def test_an_empty_drive_gets_its_language_then_stories_then_another_language(free, names):
    assert list(room.choose(room.SPARE_BLOCKS + free, ["fr", "en"])) == names


def test_a_story_that_is_asked_for_must_fit():
    assert list(room.choose(room.SPARE_BLOCKS + 16, ["en"], None, CAKE)) == ["voice.en", "story.fr.cake"]
    with pytest.raises(BadInput, match=r"no room for the story fr\.cake"):
        room.choose(room.SPARE_BLOCKS + 15, ["en"], None, CAKE)


def test_a_familys_file_gives_its_stories_that_are_all_recorded(tmp_path, capsys):
    takes = {str(number): (line.key(), bytes(20 * 52)) for number, line in enumerate(parse(SOCK).lines[::-1])}
    with zipfile.ZipFile(tmp_path / "ours.tatons", "w") as archive:
        archive.writestr("game.json", '{"version": 2}')
        for name, text in (("story_0000000a", SOCK), ("story_0000000b", SOCK.replace("lost", "found"))):
            archive.writestr(f"{name}.txt", text)
            archive.writestr(f"{name}.pack", pack.assemble("en", bytes(2048), takes))
    assert chosen_packs([str(tmp_path / "ours.tatons")]) == {story_pack.file_name(parse(SOCK)): packed()}
    assert '"The found sock" is not all recorded' in capsys.readouterr().err
    (tmp_path / "sock.txt").write_text(SOCK)
    with pytest.raises(BadInput, match="Record it in the page"):
        chosen_packs([str(tmp_path / "sock.txt")])


@pytest.mark.slow
def test_a_new_bag_gets_the_familys_language_and_a_story_whatever_its_image_brought():
    with bag({"voice.en": VOICES["voice.en"], "story.en.cake": SHIPPED["story.en.cake"]}, 5) as pico:
        said = update(pico, "yes", favourite="fr")
        assert 'removed from it: the story "cake en", the voice en?' in said
        assert 'Stories: "cake fr". There is room for 19 KB more' in said
        assert packs_on(pico) == FRENCH | CAKE
        assert pico.files()[first_voice.FILE] == b"fr"
        assert "up to date" in update(pico, favourite="fr")


@pytest.mark.slow
def test_when_the_voices_have_grown_it_asks_and_keeps_the_one_in_use():
    old = {f"voice.{language}": voice(language, 8) for language in pack.LANGUAGES}
    with bag(IN_USE | old, 1) as pico:
        said = update(pico, "no")
        assert "the voice en? Nothing was removed" in said and "FAILED" not in said
        assert packs_on(pico) == old
        update(pico, "yes")
        assert packs_on(pico) == FRENCH | CAKE


@pytest.mark.slow
def test_an_update_keeps_the_stories_and_renews_ours():
    held = {OURS: titled("Ours", 3), "story.en.sock": titled("An older sock", 5), "story.py": b"# A maker's."}
    with StandIn(older() | IN_USE | FRENCH | held) as pico:
        assert 'Stories: "Ours", "sock en".' in update(pico)
        assert packs_on(pico) == VOICES | held | {"story.en.sock": SHIPPED["story.en.sock"]}


@pytest.mark.slow
def test_the_commands_list_send_and_remove_and_never_make_room_unasked():
    with bag(IN_USE | FRENCH | CAKE | {OURS: titled("Ours", 2)[:-1] + b"!"}, 2) as pico:
        before = packs_on(pico)
        listed = pico.run("story", "list").output
        assert "fr.cake" in listed and "cake fr\n" in listed and "Ours (damaged)" in listed
        assert f"room for {(pico.free_blocks() - room.SPARE_BLOCKS) * 4088 // 1024} KB" in listed
        assert "not enough room" in pico.run("story", "install", "fr.sock").stderr
        assert "did you mean 'fr.sock'" in pico.run("story", "install", "fr.sok").stderr
        assert pico.run("story", "remove", "fr.sock").exit_code == 2
        assert "not enough room" in drive(voices.install_own(voice("fr", 6)), pico, "no")
        assert "not recorded" in drive(stories.put({OURS: packed(frames=0)}), pico)
        assert "not a whole story" in drive(stories.put({OURS: VOICES["voice.fr"]}), pico)
        assert "not a whole story" in drive(stories.put({"bag.a": packed()}), pico)
        assert 'no room for the story "Long"' in drive(stories.put({OURS: titled("Long", 12)}), pico, "yes")
        assert packs_on(pico) == before
        assert pico.run("story", "remove", "FR.cake", "fr.own-1").exit_code == 0
        assert packs_on(pico) == FRENCH
        assert pico.run("story", "install", "fr.sock").exit_code == 0
        assert 'the story "sock fr"?' in drive(stories.put(CAKE), pico, "yes")
        assert packs_on(pico) == FRENCH | CAKE


@pytest.mark.slow
def test_a_cut_while_a_familys_story_is_replaced_loses_nothing():
    old, new = titled("Ours", 18), titled("Ours again", 18)
    before = our_firmware() | IN_USE | FRENCH | CAKE | {OURS: old}

    def send(pico):
        assert "FAILED" not in drive(stories.put({OURS: new}), pico)

    for pico in cut_at_each(41, before, blocks_for(before, room.SPARE_BLOCKS + 1), send):
        assert pico.files()[OURS] in (old, new)
        send(pico)
        assert unstored(pico.files()) == unstored(before) | {OURS: new}
