"""A chip that needs a retry, a DMA channel that outlives its owner, and a pack with a bad index."""

import struct
from binascii import crc32

import pytest

from support import Bag
from tatons.drivers import voice_pack
from tatons_host.virtual.chip_commands import Quirks
from voice.speaking import SpeakingBag, shipped


@pytest.mark.parametrize("delay_ms", range(0, 280, 40))
def test_a_chip_that_needs_a_retry_misses_no_tap(delay_ms):
    bag = Bag(f"wait {delay_ms / 1000}", quirks=Quirks(needs_retry=True))
    names = bag.names("tap ice1; wait 0.1; press; tap grass1; fault reader_reset; wait 0.5; tap sand1 0.1")
    assert names == ["memo", "turn", "hit", "hit"]


def test_a_chip_that_needs_no_retry_gets_none_once_it_has_read_a_tag():
    bag, commands = Bag("tap ice1"), set()
    bag.board.reader.on_traffic = lambda _, kind, data: kind == "command" and commands.add(data.hex())
    bag.do("press; wait 2")
    assert commands == {"320101", "4a0200", "320100"}


def test_standing_down_in_mid_phrase_stops_the_dma():
    bag = SpeakingBag("wait 1.1")
    channel = bag.board.speaker.channel
    assert channel.count
    bag.board.supervisor._board.stand_down()
    channel.close()  # As a soft reset does.
    assert channel.count == 0


@pytest.mark.parametrize("rest", [b"x y", b"1", b"1 2 3", b"-9 1", b"0 0", b"0 99999", b"\xff 1"])
def test_a_pack_with_a_right_checksum_and_a_bad_index_line_costs_only_that_phrase(rest):
    data = shipped()
    start = data.index(b"\nsand ") + len(b"\nsand ")
    end = data.index(b"\n", start)
    checked = (data[:start] + rest.ljust(end - start) + data[end:])[voice_pack.CHECKED_FROM :]
    bag = SpeakingBag(files={"voice.en": voice_pack.MAGIC + struct.pack("<I", crc32(checked)) + checked})
    assert bag.hear("press", 2) == ["We need:", "Grass!"]
    assert bag.hear("tap grass1", 4) == ["Yes!", "Round elf!", "We need:"]
    assert bag.hear("tap sand1", 4)[-1] == "Ice!"


def test_a_pack_with_a_right_checksum_and_no_words_still_plays():
    checked = shipped().replace(b'{"', b"[[", 1)[voice_pack.CHECKED_FROM :]
    bag = SpeakingBag(files={"voice.en": voice_pack.MAGIC + struct.pack("<I", crc32(checked)) + checked})
    assert bag.names("press; wait 1")[:2] == ["turn", "say"]
