"""A Chromium whose microphone says "Sand!" over and over, and whose camera shows a test card."""

import numpy as np
import pytest

from simulator.own.family import Family, chromium_hearing, spoken
from simulator.tab import PHONE
from voice.speaking import RATE, record


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    take = np.pad(0.3 * spoken("sand"), (RATE // 2, 3 * RATE))
    heard = record(tmp_path_factory.mktemp("microphone") / "sand.wav", take, RATE)
    with chromium_hearing(heard) as launched:
        yield launched


@pytest.fixture
def family(serve, opened):
    """On a phone, behind `tatons play`, after those steps."""

    def start(steps="", **options):
        return opened(Family, serve(steps), **{**PHONE, "permissions": ["microphone", "camera"], **options})

    return start
