"""A Pico has room for one language, so the emulated chip gets the one that its scenario speaks."""

from contextlib import closing

import pytest

from emulated.images import image_path
from tatons_host.emulated.board import EmulatedBoard
from tatons_host.scenario.parse import parse
from tatons_host.scenario.runtimes import spoken_language


@pytest.mark.parametrize(
    ("scenario", "language"),
    [("press", "en"), ("set voice fr\nset voice en", "fr"), ("send card 04010203 voice=fr", "fr")],
)
def test_the_chip_holds_the_voice_that_the_scenario_first_asks_for(scenario, language):
    with closing(EmulatedBoard(image_path(), language=spoken_language(parse(scenario)))) as board:
        assert [name for name in board.pico.image().files() if "voice" in name] == [f"voice.{language}"]
