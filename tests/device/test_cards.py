"""Cards in `tatons backup`, `restore` and `config`."""

import json

import pytest

from device.bags import NO_PORT, VirtualBag, tatons
from support import Bag
from tatons.state import cards
from tatons_host.device import backup_file
from tatons_host.device.backup_file import Backup
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

OWN = "circuit=ice,sand,ice,snow players=3 new_game"
CARDS = {f"04ca00000000{number:02x}": words for number, words in enumerate([*cards.DECK_WORDS, OWN])}
RACE = "04ca0000000002"


def bag_with_cards(held=CARDS):
    return VirtualBag(Bag(";".join(f"send card {uid} {words}" for uid, words in held.items())).board.files())


def cards_of(bag):
    return Bag(files=bag.board.files()).backup()["cards"]


def check(lines):
    return tatons("restore", "-", "--check", "--json", port=NO_PORT, input=f"tatons_backup = 2\n{lines}\nend")


def test_cards_and_new_settings_go_to_another_bag(tmp_path):
    first, second, file = bag_with_cards(), VirtualBag(), tmp_path / "bag.txt"
    assert first.run("config", "line=7", "lock=on", "voice=fr", "mode=memory").exit_code == 0
    assert "16 cards" in first.run("backup", file).output
    assert f"card {RACE} = mode=race new_game  # the race card" in file.read_text()
    assert f"Added card {RACE} = mode=race new_game" in second.run("restore", file).output
    held = Bag(files=second.board.files()).backup()
    assert held["cards"] == CARDS
    assert [held["settings"][name] for name in ("line", "lock", "voice", "mode")] == [7, "on", "fr", "memory"]
    checked = json.loads(tatons("restore", file, "--check", "--json", port=NO_PORT).stdout)
    assert checked == {name: held[name] for name in ("settings", "tokens", "cards")}


def test_the_fullest_bag_can_be_restored():
    words = "circuit=" + ",".join(["pebbles"] * 11) + ",ice"
    full = {f"04ca0000000000{number:06x}": words for number in range(cards.MAX_CARDS)}
    tokens = {uid + "a1b2c3": terrain for uid, terrain in STARTER_SET.items()}
    bag, text = VirtualBag(), backup_file.as_text(Backup({"taught": ["pebbles"] * 64}, tokens, full))
    assert bag.run("restore", "-", input=text).exit_code == 0
    assert cards_of(bag) == full


def test_deleting_the_last_cards_line_drops_it_but_a_file_with_no_list_keeps_it(tmp_path):
    bag, file = bag_with_cards({RACE: "key"}), tmp_path / "bag.txt"
    bag.run("backup", file)
    assert bag.run("restore", "-", input="tatons_backup = 1\nplayers = 4").exit_code == 0
    assert cards_of(bag) == {RACE: "key"}
    edited = "".join(line for line in file.read_text().splitlines(keepends=True) if RACE not in line)
    assert f"Dropped card {RACE} = key" in bag.run("restore", "-", input=edited).output
    assert cards_of(bag) == {}


def test_a_card_that_an_old_backup_makes_a_token_is_dropped_aloud():
    bag, tokens = bag_with_cards({RACE: "key"}), dict(STARTER_SET)
    tokens[RACE] = tokens.pop(STARTER_UIDS["ice1"])
    result = bag.run("restore", "-", input=backup_file.as_text(Backup({}, tokens)))
    assert f"Dropped card {RACE}" in result.output and f"Added ice = {RACE}" in result.output
    assert cards_of(bag) == {}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("card deadbeef = race", "mode=race new_game"),
        ("Card DE:AD:BE:EF  Mode = « Race », new_game", "mode=race new_game"),
        ("card = de ad be ef easier", "easier"),
        ("card: 0xDEADBEEF=new_game turn-seconds=90", "new_game turn_seconds=90"),
        ("card deadbeef = circuit = ice, sand ice snow; players=3 new_game", OWN),
        ("card deadbeef = volume=next", "volume=next"),
    ],
)
def test_a_card_as_people_type_it(line, words):
    assert json.loads(check(line).stdout)["cards"] == {"deadbeef": words}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("\ncard deadbeef = rase", "did you mean 'race'?"),
        ("\ncard deadbeef = player=3", "did you mean 'players'?"),
        ("\ncard deadbeef = mode=rase", "did you mean 'race'?"),
        ("\ncard deadbeef = mode=race newgame", "not 'newgame'"),
        ("\ncard deadbeef = players=", "needs a value"),
        ("\ncard deadbeef", "a card needs"),
        ("\ncard = race", "4, 7 or 10 bytes"),
        ("\ncard 88041122 = race", "cascade tag"),
        ("\ncard 08041122 = race", "phone"),
        ("\ncrad deadbeef = race", "did you mean 'card'?"),
        ("card deadbeef = key\ncard deadbeef = race", "given twice"),
        (
            "\ncard "
            + STARTER_UIDS["ice1"]
            + " = key\n"
            + "\n".join(Backup({}, STARTER_SET).tag_lines().values()),
            "ice token",
        ),
    ],
)
def test_a_bad_card_names_its_line(lines, cause):
    result = check(lines)
    assert (result.exit_code, result.stderr[:11]) == (2, "<stdin>:3: ")
    assert cause in result.stderr


def test_config_lists_makes_changes_and_drops_a_card():
    bag = VirtualBag()
    bag.press()
    assert bag.run("config", "card", "DE:AD:BE:EF", "quiet").output == "card deadbeef = volume=1\nSaved.\n"
    assert "(was volume=1)" in bag.run("config", "card", "deadbeef", "players=3", "new_game").output
    assert bag.run("config").output.endswith("\ncard deadbeef = players=3 new_game\n")
    assert bag.run("config", "drop", "deadbeef").output.startswith("Dropped card deadbeef = players=3")
    assert (cards_of(bag), bag.board.state()["started"]) == ({}, True)
    again = bag.run("config", "drop", "deadbeef")
    assert (again.exit_code, "not one of the tokens or cards" in again.stderr) == (1, True)
