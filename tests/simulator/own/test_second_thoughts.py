"""The bag plays what a family has taught the page, also when they correct it, go back or close the tab."""

import json

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from simulator.own.family import (
    NAMES,
    SAMPLE,
    TILES,
    VOICE_DOOR,
    description_in,
    game_file,
    layout,
    parts_of,
    photograph,
    places_of,
)
from simulator.own.real_files import HEIC
from tatons.rules import FACE_A, TERRAINS
from tatons_host.voice import pack
from voice.speaking import RATE, record, vowel

pytestmark = pytest.mark.slow

ORDER = ["3B", "1A", "8B", "2A", "5A", "7B", "4A", "6B"]


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    return record(tmp_path_factory.mktemp("take") / "a.wav", vowel(), RATE).read_bytes()


def with_place(tiles, face, terrain):
    """Those tiles, with one more place at the end of that face."""
    corrected = json.loads(json.dumps(tiles))
    corrected[int(face[0]) - 1]["AB".index(face[1])].append(terrain)
    return corrected


def test_a_corrected_tile_reaches_the_next_game_and_the_cards(family):
    t = family()
    t.open_file(game_file(circuit=layout(ORDER)))
    t.plays(places_of(ORDER))
    t.step("Circuit")
    t.part("card-name").fill("Sunday")
    t.click("Make it a card")
    t.answers("new card")
    t.add_place("1A", "ice")
    t.leave()
    once = with_place(TILES, "1A", "ice")
    t.plays(places_of(ORDER, once))

    t.do("press; hold 1.2")
    t.enter()
    t.add_place("3B", "sand")
    t.leave()
    t.says("This game keeps the old circuit", "own-notice")
    t.page.reload()
    t.says("This game keeps the old circuit", "own-notice")
    assert (t.state()["phase"], t.state()["circuit"]) == ("paused", places_of(ORDER, once))
    t.shows_tiles(ORDER)
    t.do("send new_game")
    twice = places_of(ORDER, with_place(once, "3B", "sand"))
    t.plays(twice)
    eventually(lambda: list(t.state()["cards"].values()) == [f"circuit={','.join(twice)} line=0 new_game"])

    t.enter()
    t.click("Shuffle for me")
    t.click("Play this circuit")
    eventually(lambda: t.state()["circuit"] != twice)
    t.click("Cards")
    t.click("Sunday")
    t.plays(twice)
    t.shows_tiles(ORDER)
    t.enter()
    t.add_place("6B", "grass")
    t.leave()
    t.plays([*twice, "grass"])

    by_hand = ["ice", "ice", "ice", "ice", "snow"]
    t.do(f"set circuit {' '.join(by_hand)}")
    t.enter()
    t.add_place("2A", "grass")
    t.leave()
    eventually(lambda: len(next(iter(t.state()["cards"].values())).split(",")) == len(twice) + 2)
    t.settle()
    assert t.state()["circuit"] == by_hand


def test_the_order_and_the_line_are_kept_and_the_board_shows_the_tiles_that_were_laid(family):
    # The first two tiles together read like the last one's other face.
    tiles = [[[TERRAINS[(tile + step) % 6] for step in range(1 + tile % 3)], ["snow"]] for tile in range(8)]
    tiles[7][1] = tiles[0][0] + tiles[1][0]
    order = [f"{tile}A" for tile in range(1, 9)]
    t = family()
    t.open_file(game_file(tiles=tiles))
    t.step("Stickers")
    t.says("six pairs", "own-step-stickers")
    t.step("Circuit")
    t.lay(order[:7])
    t.says("only 7 of the 8 tiles", "own-missing")
    t.afresh(t.part("ring").get_by_role("button", name="Line before place 5:")).click()
    between = "The line is after tin foil, and before A."
    t.says(between, "own-line")
    t.lay(["2B"])
    expect(t.part("ring").locator("li:has([aria-pressed=true])")).to_have_text("3A")
    t.says(between, "own-line")
    t.lay(["2A"])
    t.step("Tiles")
    t.leave()
    t.says("until you choose “Play this circuit”", "own-notice")
    t.page.reload()
    t.enter()
    t.click("Clear")
    expect(t.part("ring").locator("li")).to_have_count(0)
    t.click("Undo")
    expect(t.part("ring").locator("li")).to_have_text(order[:7])
    t.lay(order[7:])
    expect(t.part("missing")).to_be_empty()
    t.click("Play this circuit")
    places = places_of(order, tiles)
    t.plays(places[4:] + places[:4])
    t.shows_tiles(order)
    t.choose_way("table")
    guide = t.page.locator("#guide-text")
    expect(guide).to_contain_text("The line goes after tin foil, and before A")
    t.do("set line tapped")
    expect(guide).to_contain_text("leave the line after tin foil and before A")
    t.do("set line mark")
    expect(guide).to_contain_text("The line goes after tin foil, and before A.")
    expect(guide).not_to_contain_text("chequered")


def test_another_file_or_none_takes_the_old_circuit_and_voice_away(family):
    t = family("set voice fr")
    voice = pack.assemble("fr", bytes(range(256)) * 8, {"grass": ("moss", bytes(520))})
    theirs = game_file({"own.pack": voice}, circuit=layout(ORDER))

    def open_instead(data):
        t.give("open", **{"other.tatons": data})
        t.press("#sure [data-close=yes]")
        t.answers("other.tatons is open")

    t.open_file(theirs)
    t.plays(places_of(ORDER))
    open_instead(game_file(circuit=layout(ORDER[::-1])))
    t.plays(places_of(ORDER[::-1]))
    open_instead(game_file(names={"grass": "felt"}))
    t.plays(FACE_A)
    open_instead(theirs)
    t.leave()
    t.holds("voice", "own")
    t.do("press; hold 1.2")
    t.enter(step="File")
    t.click("Erase it all from this browser")
    t.says("ends the game under way", "question")
    t.press("#sure [data-close=yes]")
    t.holds("voice", "fr")
    settings = t.state()["settings"]
    assert (settings["circuit"], settings["taught"], settings["line"]) == ("a", FACE_A, "mark")


def test_a_circuit_whose_order_was_never_stored_still_follows_a_correction(family):
    places = places_of(ORDER)
    t = family()
    t.open_file(SAMPLE.read_bytes())
    t.leave()
    t.do(f"set circuit {' '.join(places)}; send card 04a1b2c3d4e5f6 circuit={','.join(places)} line=mark")
    t.shows_tiles(ORDER)
    t.enter()
    t.add_place("6B", "grass")
    t.leave()
    t.plays([*places, "grass"])
    assert t.state()["cards"] == {"04a1b2c3d4e5f6": f"circuit={','.join(places)},grass line=mark"}


def test_the_chosen_voice_outlives_the_tab_and_a_fresh_bag_gets_the_whole_game(family, take):
    t = family()
    t.open_file(game_file(circuit=layout(ORDER)))
    t.step("Voice")
    t.give("sounds", **{"moss.wav": take})
    t.answers("Files added: 1 of 1")
    t.page.close()
    t.page = t.open_page()
    t.holds("voice", "own")
    assert ("own", "moss") in t.hears("tap grass1")

    t.do("set voice off")
    eventually(lambda: t.kept("chosenVoice") == "off")
    t.page.reload()
    t.enter(step="File")
    assert description_in(t.saved())["voice"] == t.state()["settings"]["voice"] == "off"
    t.leave()
    t.do("set voice own")
    eventually(lambda: t.kept("chosenVoice") == "own")
    t.open_workbench()
    t.click("A fresh bag")
    t.click("Yes, do it")
    eventually(lambda: "set voice off" not in t.served.recording())
    t.plays(places_of(ORDER))
    t.holds("voice", "own")


def test_a_take_is_kept_at_done_and_whatever_is_erased_can_be_had_back(family, take):
    t = family()
    t.enter(VOICE_DOOR)
    # Done is pressed from inside the page, once the word has been heard and before the pause ends the take.
    t.page.evaluate(
        """() => {
            let heard = false;
            new MutationObserver((_, observer) => {
                const { value } = document.getElementById("own-level");
                if (value > 0.1) heard = true;
                if (!heard || value > 0.01) return;
                observer.disconnect();
                window.stateAtDone = document.getElementById("own-recorder").dataset.state;
                document.querySelector("#own [data-close]").click();
            }).observe(document.getElementById("own-level"), { attributes: true });
        }"""
    )
    t.press("#own-record")
    t.holds("voice", "own")
    assert t.page.evaluate("stateAtDone") == "recording"

    t.enter(step="Terrains")
    t.give("photo", **{"a.jpg": photograph()})
    expect(t.part("no-picture")).to_be_visible()
    before = parts_of(t.saved("offer-save"))
    t.drop({"grass.wav": take})
    t.says("Recording replaced: Grass", "own-undo-text")
    t.click("Erase")
    t.says("Recording erased: Grass", "own-undo-text")
    t.click("Remove the picture")
    for undone in ("Picture removed", "Recording erased", "Recording replaced"):
        t.says(undone, "own-undo-text")
        t.click("Undo")
    expect(t.part("undo")).to_be_hidden()
    assert parts_of(t.saved("offer-save")) == before


def test_a_take_that_comes_before_its_new_name_is_stored_still_says_that_name(family, take):
    t = family()
    t.enter(step="Terrains")
    t.page.evaluate(  # The name is typed at the very moment of the drop.
        """addEventListener("drop", () => {
            const name = document.getElementById("own-name");
            name.value = "moss";
            name.dispatchEvent(new Event("input"));
        }, { capture: true })"""
    )
    t.drop({"moss.wav": take})
    t.answers("Files added: 1 of 1")
    assert pack.Contents(parts_of(t.saved("offer-save"))["own.pack"]).words["grass"] == "moss"


def test_the_voice_follows_a_new_name_and_keeps_its_language(family, take):
    t = family(locale="fr")
    t.enter("Enregistrer votre voix", "Terrains")
    t.drop({"IMG_1.heic": HEIC})
    t.answers("IMG_1.heic : Ce navigateur n’ouvre pas les images HEIC")
    t.drop({"IMG_2": photograph(), "sable.WAV": take})
    expect(t.part("no-picture")).to_be_visible()
    t.answers("Fichiers ajoutés : 1 sur 1")
    t.leave()
    t.holds("voice", "own")
    t.click("English")
    t.enter()
    t.click("Back to the original")
    t.holds("voice", "fr")
    t.click("Use my game")
    t.holds("voice", "own")

    t.part("name").fill("moss")
    t.drop({"moss.wav": take})
    t.answers("Files added: 1 of 1")
    assert pack.Contents(parts_of(t.saved("offer-save"))["own.pack"]).language == "fr"
    for name, is_stale in [("cork", True), ("Moss", False), ("", True)]:
        t.part("name").fill(name)
        expect(t.part("stale")).to_be_visible(visible=is_stale)
    t.leave()
    t.says("The voice still says an old name for: grass. Record it again.", "own-notice")
    t.enter(VOICE_DOOR)
    t.says("Grass", "own-phrase")
    t.part("language").select_option("English")
    eventually(lambda: t.kept("voice.language") == "en")


def test_a_file_brings_its_own_circuit_and_the_names_of_its_cards(family):
    uid, places = "04a1b2c3d4e5f6", places_of(ORDER)
    words = f"circuit={','.join(places)} new_game"
    t = family(f"send card {uid} {words}; tap uid:{uid}")
    card = {"name": NAMES["snow"], "words": words, "circuit": layout(ORDER)}
    t.open_file(game_file(cards={uid: card}, circuit=layout(ORDER[::-1])))
    t.leave()
    t.plays(places_of(ORDER[::-1]))
    assert t.kept("circuit") == layout(ORDER[::-1])
    t.click("Cards")
    expect(t.page.locator("#deck .own")).to_have_text(NAMES["snow"])
    t.do(f"send card {uid} players=4")
    expect(t.page.locator("#deck .own")).to_have_text("Players: 4")
