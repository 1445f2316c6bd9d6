"""A story on the emulated chip, with our image."""

from contextlib import closing

import pytest

from emulated.images import image_path
from story.telling import packed
from story.test_story_mode import CARD, NAME, RIVER, Table
from tatons_host.bag import Bag
from tatons_host.emulated.board import EmulatedBoard


@pytest.mark.slow
def test_the_chip_reads_a_scene_from_its_flash_while_it_speaks_another():
    stored = Table(f"{CARD}; press; wait 1", {NAME: packed(frames=6)}).board.files()
    del stored["voice.en"]  # The chip has the shipped one.
    with closing(EmulatedBoard(image_path(), outputs=True)) as board:
        bag = Bag(board=board, files=stored)
        assert board.run(
            board.now_us + 8_000_000, lambda: any(each.get("voice") == "story" for each in bag.events)
        )
        bag.do("tap bridge1 0.2; expect hit; wait 1.2")
    assert [event["words"] for event in bag.events if event.get("voice") == "story"][:3] == RIVER
    assert [event["number"] for event in bag.events if event["event"] == "scene"] == [0, 3]
