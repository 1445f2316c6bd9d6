"""`tatons replay`, as a user runs it."""

import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from support import monkey, needs_micropython
from tatons_host.cli import main
from tatons_host.scenario.events import fields_of
from tatons_host.virtual import faults

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/*.txt"))
CLEAN = """set players 3
set circuit grass sand ice snow
press  # à tâtons
wait 1.5
tap grass1
expect hit elf=1
"""


def replay(text, *flags):
    return CliRunner().invoke(main, ["replay", "-", *flags], input=text)


def events(text, *flags):
    result = replay(text, "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def everything():
    chance = random.Random(3)
    extras = [
        "power_cut",
        "reboot",
        "status",
        "send backup",
        "send nonsense",
        "set circuit dealt",
        "set calm on",
    ]
    extras += [f"fault {name}\nwait 4\nfault usb_ok" for name in faults.NAMES if name != "flash_damaged"]
    steps = [
        chance.choice([step] * 12 + [f"wait 4\n{chance.choice(extras)}"]) for step in monkey(chance, 700)
    ]
    return "uptime 1073700\nset fair_play on\nset turn_seconds 10\n" + "\n".join(steps).replace(";", "\n")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
@pytest.mark.slow
def test_each_example_meets_its_expectations_in_sentences(example):
    result = CliRunner().invoke(main, ["replay", str(example), "--outputs"])
    assert (result.exit_code, result.stderr) == (0, "")
    assert "finds grass!" in result.stdout


@pytest.mark.slow
@needs_micropython
@pytest.mark.parametrize("text", [*(path.read_text() for path in EXAMPLES), everything()], ids=len)
def test_both_runtimes_print_the_same_to_the_millisecond(text):
    flags = ("--json", "--outputs")
    ours, theirs = replay(text, *flags), replay(text, *flags, "--runtime", "micropython")
    assert (ours.exit_code, theirs.exit_code) == (0, 0), ours.stderr + theirs.stderr
    assert ours.stdout.splitlines() == theirs.stdout.splitlines()


@pytest.mark.slow
def test_every_field_is_declared_and_time_never_goes_back():
    heard = events(everything(), "--outputs")
    assert all(set(event) - {"t", "event"} <= set(fields_of(event["event"])) for event in heard)
    assert [event["t"] for event in heard] == sorted(event["t"] for event in heard)


def test_time_counts_from_the_first_step():
    assert 5000 <= events("wait 5\nstatus")[-1]["t"] < 5060  # The answer's 1 KB takes time to send.


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper().encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("mac_roman"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("cp1252"),
        *(("# A title\n" + CLEAN).replace("\n", end).encode() for end in "\u2028\u2029\x85\v\f"),
        ("# A title\n" + CLEAN).replace("\n", "\x85").encode("latin-1"),
        CLEAN.replace("tâtons", "tâtons… et puis").encode("cp1252"),
        CLEAN.replace("players 3", "players = 3").replace("grass1", "«\u202fgrass1\u202f»").encode(),
        CLEAN.replace("players 3", "players=３").replace("circuit grass", "circuit: „grass“").encode(),
        CLEAN.replace("elf=1", "elf=1,0, terrain=‹ grass ›").replace("1.5", "1.500").encode(),
        pytest.param(CLEAN.replace("à", "a" + "\u0301\u0316" * 200_000).encode(), id="combining"),
        CLEAN.replace("press", "\x1b[32mpress\x1b[0m").replace("players 3", "players 3,0").encode(),
        CLEAN.replace("1.5", "1,5").replace(" ", " \t\u00a0").replace("\n", " \n\n  ").encode(),
        CLEAN.replace("elf=1", "elf = 1").replace("grass sand ice", "grass, sand, ice,").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert events(saved) == events(CLEAN)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pres", "unknown step 'pres'; did you mean 'press'?"),
        ("tap gras1", "did you mean 'grass1'?"),
        ("tap uid:12", "4, 7 or 10 bytes"),
        ("tap uid:88041122", "cascade tag"),
        ("tap", "write it as: tap TAG [SECONDS]"),
        ("wait -1", "not a number of seconds"),
        ("wait nan", "not a number of seconds"),
        ("wait 3,600", "ambiguous: write 3600 or 3.600"),
        ("volts 12", "from 0 to 9.9"),
        ("volts -3", "from 0 to 9.9"),
        ("hold 1,000", "ambiguous"),
        ("set players 1,000", "takes one value"),
        ("set players =", "needs a value"),
        ("wait 86400.1", "24 hours"),
        ("set player 2", "did you mean 'players'?"),
        ("set players 5", "from 1 to 4"),
        ("set players ²³", "from 1 to 4"),
        ("set players ٣", "from 1 to 4"),
        ("set mode rely", "did you mean 'relay'?"),
        ("set circuit grass sand ice", "4 to 64 places"),
        ("set circuit grass sand ice pebles", "did you mean 'pebbles'?"),
        ("dice 0", "from 1 to 3"),
        ("expect hits", "did you mean 'hit'?"),
        ("expect hit plyer=1", "did you mean 'player'?"),
        ("expect hit 1", "key=value"),
        ("fault reader_unpluged", "did you mean 'reader_unplug'?"),
        ("blank", "must be the first step"),
        ("\0", "not a text file"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_played(line, cause):
    result = replay(f"press\n\n{line}\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("<stdin>:3: ")
    assert cause in result.stderr


def test_a_scenario_with_no_steps_says_so():
    assert replay("# press").stderr == "<stdin> has no steps.\n"


def test_a_missing_or_huge_file_is_refused(tmp_path):
    assert "No such file" in CliRunner().invoke(main, ["replay", str(tmp_path / "none.txt")]).stderr
    result = replay("#" * 1_100_000)
    assert (result.exit_code, "1 MB" in result.stderr) == (2, True)


@pytest.mark.parametrize("runtime", ["cpython", pytest.param("micropython", marks=needs_micropython)])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("press\ntap grass1\nexpect hit elf=2", "3: expected hit elf=2, but the last was hit elf=1"),
        ("press\ntap grass1\nexpect hit\nexpect turn", "4: expected turn, but no turn has come since"),
        ("expect turn\npress", "1: expected turn, but no turn has come"),
        ("fault hang\nstatus", "2: the bag did not answer"),
    ],
)
def test_a_failed_expectation_exits_1_after_the_events_so_far(text, message, runtime):
    result = replay(text, "--runtime", runtime)
    assert (result.exit_code, "Player 1" in result.stdout) == (1, True)
    assert result.stderr.startswith(f"<stdin>:{message}")


@pytest.mark.parametrize("runtime", ["cpython", pytest.param("micropython", marks=needs_micropython)])
@pytest.mark.parametrize("backup", ['{"settings":{"X":1},"tokens":{}}', '{"settings":{},"tokens":{"X":1}}'])
def test_half_a_surrogate_pair_in_a_command_is_refused(runtime, backup):
    text = "send restore " + backup.replace("X", "\\ud800")
    assert events(text, "--runtime", runtime)[-1]["event"] == "error"


@pytest.mark.slow
def test_until_gives_up_after_10_minutes():
    result = replay("until ready")
    assert (result.exit_code, result.stderr) == (1, "<stdin>:1: no ready came in 10 minutes\n")


def test_until_sees_an_event_that_came_on_the_heels_of_the_last():
    assert replay("press\nfault reader_unplug\nuntil fault\nuntil paused").exit_code == 0


def test_lists_and_nulls_can_be_expected():
    assert replay("set mode race\nstatus\nexpect state elves=[0, 0] ogre=null asleep=false").exit_code == 0


@pytest.mark.parametrize(
    ("players", "elves", "exit_code"), [(2, "2,0", 0), (2, "2", 1), (1, "2,0", 1), (1, "2", 0)]
)
def test_a_list_that_looks_like_a_decimal_is_a_list(players, elves, exit_code):
    race = (
        f"set mode race\nset players {players}\nset circuit grass sand ice snow\npress\ntap grass1\ntap sand1"
    )
    assert replay(f"{race}\nstatus\nexpect state elves={elves}").exit_code == exit_code


def test_a_comma_that_cannot_mark_thousands_is_a_decimal_one():
    assert events("wait 0,300\nwait 1,25\nstatus") == events("wait 1.55\nstatus")


def test_with_no_micropython_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = replay("press", "--runtime", "micropython")
    assert (result.exit_code, "install micropython" in result.stderr) == (2, True)
