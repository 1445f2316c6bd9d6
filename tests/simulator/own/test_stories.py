"""A family writes a story, plays it with its words on the screen, records it, and sends it to a bag."""

import json

import pytest
from playwright.sync_api import expect

from device.stand_in import StandIn, our_firmware, store_of, voice
from simulator.desk import eventually
from simulator.own.family import FromDisk, game_file, parts_of, zipped
from simulator.setup.cable import SCRIPT, Cable
from tatons.drivers import speech_codec
from tatons_host.device.jobs.pico import PARTIAL
from tatons_host.story import pack as story_pack
from tatons_host.story.parse import parse
from tatons_host.voice import pack, room

pytestmark = pytest.mark.slow

DOOR = "Write a story"
TEXT = """title: Zoé's <b>raft</b>
wrong: ogre: Not <img src=x> that!

scene: river
picture: river
The river is in our way.
find: bridge
next: bank

scene: bank
picture: dragon
ogre: Hello!
next: fork

scene: fork
Take any token.
if snow: home
otherwise: home

scene: home
picture: house
They all sleep.
end
"""
TITLE = "Zoé’s <b>raft</b>"
STORY_ID = "story_0123abcd"
SHORT = "title: {}\nscene: one\nHello.\nfind: ice\nnext: two\nscene: two\nend\n"


def recordings(text, frames=5):
    """Return the pack in which a family's file keeps a take for each line of this text."""
    takes = {
        line.name: ("ogre: " * line.ogre + line.words, bytes([128]) * speech_codec.FRAME_BYTES * frames)
        for line in parse(text).lines
    }
    return pack.assemble("en", bytes(speech_codec.CODEBOOK_BYTES), takes)


def file_with(text, takes):
    parts = {f"{STORY_ID}.txt": text, f"{STORY_ID}.pack": takes}
    return game_file(parts, version=2, names={}, tiles=[[[], []]] * 8, stories=[STORY_ID])


def write(t, text, verdict="No mistakes"):
    t.step("Write")
    t.part("text").fill(text)
    eventually(lambda: text in t.kept("stories.map(({ text }) => text)"))
    t.says(verdict, "own-verdict")


def tap(t, token):
    t.do(f"wait 4; tap {token}")


def test_a_story_is_written_corrected_and_played_with_no_sound(family):
    t = family(viewport={"width": 320, "height": 460})
    t.enter(DOOR)
    t.click("New story from the example")
    t.says("No mistakes", "own-verdict")
    write(t, TEXT.replace("bridge", "brigde"), "Mistakes to correct: 1")
    t.says("did you mean 'bridge'", "own-mistakes")
    t.click("Line 7")
    selected = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert t.part("text").evaluate(selected) == "find: brigde"
    t.check_accessible()
    t.press("#own-try-story")
    t.answers("Correct the story’s mistakes first")

    write(t, TEXT)
    t.press("#own-try-story")
    t.says(TITLE, "scene-told")
    t.do("press")
    t.says("The river is in our way.", "scene-told")
    t.says("Find: bridge", "scene-wanted")
    tap(t, "sand1")
    t.says("Not <img src=x> that!", "scene-wanted")
    t.says("it feels ridged", "scene-wanted")
    t.check_accessible()

    t.choose_way("table")
    t.page.reload()
    t.says("The river is in our way.", "scene-told")
    t.check_in_sight("#scene-told p, #scene-wanted > *, #ring, #pictures button, #button")
    tap(t, "bridge1")
    expect(t.page.locator("#scene-told p")).to_have_text(["Hello!", "Take any token."])
    expect(t.page.locator("#scene-told").get_by_role("img", name="The ogre says:")).to_have_count(1)
    tap(t, "ice1")
    t.says("They all sleep.", "scene-told")
    t.says("The end", "scene-wanted")
    assert t.state()["settings"]["voice"] == "off"
    expect(t.page.locator("#all-games [aria-pressed=true]")).to_have_text(TITLE)


def test_a_text_file_reads_the_same_however_it_was_saved(family):
    t = family(locale="fr")
    t.enter("Écrire une histoire")
    t.press("#own-example")
    t.says("Aucune erreur", "own-verdict")
    text = "titre : L’œuf gelé\nscène : début\nIl était une fois…\nfin\n"
    saved_as = [
        *((encoding, "\r\n") for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        ("utf-8", "\r"),
        ("utf-32", "\n"),
    ]
    for encoding, line_end in saved_as:
        t.give("open-text", **{f"{encoding}.txt": text.replace("\n", line_end).encode(encoding)})
        t.answers(f"{encoding}.txt est ouvert")
        assert t.kept("stories.slice(1).map(({ text }) => text)") == [text]
    for name, data, cause in [
        ("word.docx", zipped({"word/document.xml": text}), "pas du texte brut"),
        ("textedit.rtf", b"{\\rtf1 titre : x}", "pas du texte brut"),
        ("novel.txt", b"a" * 200_001, "limite de 200"),
    ]:
        t.give("open-text", **{name: data})
        t.answers(name)
        t.answers(cause)

    changed = text.replace("fin", "suite : ailleurs")
    t.give("open-text", **{"changed.txt": changed.encode()})
    t.press("#sure [data-close=yes]")
    t.says("Ligne 4aucune scène ne s’appelle 'ailleurs'", "own-mistakes")
    t.press("#own-undo")
    t.says("Aucune erreur", "own-verdict")
    t.press("#own-erase-story")
    t.press("#sure [data-close=yes]")
    expect(t.part("story")).to_be_hidden()
    t.press("#own-undo")
    expect(t.part("text")).to_have_value(text)
    with t.page.expect_download() as download:
        t.press("#own-save-text")
    assert download.value.path().read_text("utf-8") == text


def test_a_recording_follows_its_words_and_outlives_a_slip(family):
    t = family("set voice en")
    t.enter(DOOR)
    t.give("open-text", **{"raft.txt": TEXT.encode()})
    t.answers("raft.txt is open")
    t.step("Record")
    t.part("lines").select_option(index=2)
    t.says("The river is in our way.", "own-story-line")
    t.record()
    take = t.kept("stories[0].takes.values().next().value.frames.join()")

    moved = TEXT.replace("The river", "Look!\nThe river")
    write(t, moved)
    t.step("Record")
    expect(t.part("lines").locator("option", has_text="✓")).to_have_text("✓ 4. The river is in our way.")
    write(t, moved.replace("our way", "the way"))
    t.page.reload()
    t.enter(DOOR, "Record")
    t.says("The river is in our way.", "own-unused-list")
    t.check_accessible()
    t.part("lines").select_option(index=3)
    t.click("Use for this line")
    expect(t.part("unused")).to_be_hidden()

    saved = t.saved("offer-save")
    parts = parts_of(saved)
    (story_id,) = json.loads(parts["game.json"])["stories"]
    assert set(parts) == {"game.json", f"{story_id}.txt", f"{story_id}.pack"}
    assert pack.Contents(parts[f"{story_id}.pack"]).words == {"1": "The river is in the way."}
    t.step("File")
    t.click("Erase it all from this browser")
    t.press("#sure [data-close=yes]")
    expect(t.part("forget")).to_be_disabled()  # Until then, opening a file would ask to replace the game.
    t.give("open", **{"ours.tatons": saved})
    t.answers("ours.tatons is open")
    assert t.kept("stories[0].takes.values().next().value.frames.join()") == take
    t.step("Write")
    t.press("#own-try-story")
    t.says(TITLE, "scene-told")
    assert "The river is in the way." in [words for _, words in t.hears("press; wait 3")]


def test_the_one_file_decodes_a_story_when_it_is_played_and_keeps_its_place(opened, one_file):
    note_decoding = (
        "const decode = atob; sizes = []; atob = (text) => (sizes.push(text.length), decode(text));"
    )
    t = opened(FromDisk, one_file.as_uri(), script=note_decoding, offline=True)
    packs = t.page.locator("script[data-path]")
    decoded = (
        "(all) => all.filter((one) => sizes.includes(one.textContent.length)).map((one) => one.dataset.path)"
    )
    assert (packs.count(), packs.evaluate_all(decoded)) == (len(story_pack.shipped_names()), [])
    name = "story.en.sock"
    t.page.locator(f"#all-games [data-game='{name}']").dispatch_event("click")
    t.says(story_pack.about(story_pack.shipped(name))["title"], "scene-told")
    assert [path.rpartition("/")[2] for path in packs.evaluate_all(decoded)] == [name]

    t.open_file(file_with(TEXT, recordings(TEXT, frames=1000)))
    t.leave()
    t.page.locator("#all-games [data-game*=own-]").dispatch_event("click")
    t.says(TITLE, "scene-told")
    t.press("#button")
    t.says("The river", "scene-told")
    t.token("bridge1")
    t.says("Take any token.", "scene-told")
    stored = "Object.values(JSON.parse(localStorage['tatons.flash'])).join('')"
    eventually(lambda: b"[1,2]" in bytes.fromhex(t.page.evaluate(stored)).replace(b" ", b""))
    t.page.reload()
    t.says("Take any token.", "scene-told")
    assert t.page.evaluate("JSON.stringify(localStorage).length") < 20_000


def test_a_real_bag_shows_its_room_and_loses_no_story_unasked(family, monkeypatch):
    voices = {"voice.en": voice("en", 2, 1)}
    monkeypatch.setattr(pack, "shipped", voices.get)
    theirs = parse(SHORT.format("Granny's tale"))
    sound = {line.name: bytes(speech_codec.FRAME_BYTES) for line in theirs.lines}
    held = {story_pack.file_name(theirs): story_pack.build(theirs, frames=sound)}
    files = our_firmware() | voices | held | store_of("1458c6a", "cards-and-lock")
    with StandIn(files, blocks=60) as pico:  # No shipped story fits on so small a drive.
        t = family(script=SCRIPT)
        cable = Cable(t, pico)

        def stories():
            return {name: data for name, data in pico.files().items() if name.startswith("story.")}

        def box(title):
            return t.afresh(t.part("shelf-list").get_by_role("checkbox", name=title))

        t.open_file(file_with(TEXT, recordings(TEXT)))
        t.leave()
        t.enter(DOOR)
        t.click("New story from the example")
        t.says("No mistakes", "own-verdict")
        t.step("Send to a bag")
        t.click("Look in the bag")
        expect(box("Granny’s tale")).to_be_checked()
        expect(box("Lines still to record: 10")).to_be_disabled()
        t.check_accessible()
        box(story_pack.about(story_pack.shipped("story.en.cake"))["title"]).click()
        t.says("Leave one out", "own-shelf-room-text")
        expect(t.part("send-stories")).to_be_disabled()

        t.click("Look in the bag")
        t.says("The ticked stories take", "own-shelf-room-text")
        free = pico.free_blocks() - room.SPARE_BLOCKS
        assert t.part("shelf-room").evaluate("({ max, value }) => max - value") == free
        box("raft").click()
        cable.pull_when = lambda text: f"os.rename(*({PARTIAL!r}" in text
        t.click("Send to the bag")
        t.answers("The cable has come out")
        assert (stories(), PARTIAL in pico.files()) == (held, True)
        cable.pull_when = lambda text: False
        pico.power_off()
        cable.plug_in()

        t.click("Look in the bag")
        box("raft").click()
        box("Granny’s tale").click()
        t.click("Send to the bag")
        t.says("This page has no copy of: “Granny’s tale”", "question")
        t.press("#sure [data-close=no]")
        assert stories() == held
        t.click("Send to the bag")
        t.press("#sure [data-close=yes]")
        t.answers("now holds the stories that you chose")
        (sent,) = stories().values()
        assert story_pack.about(sent).items() >= {"title": "Zoé's <b>raft</b>", "recorded": True}.items()
        expect(box("It is in the bag")).to_be_checked()
        assert cable.is_running()
