"""The picture cards, as they come out of a two-sided printer."""

import pytest

from printing.rendered import page_titled, word_boxes
from tatons.state.cards import DECK
from tatons_host.printing import PAPERS
from tatons_host.words import load

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("paper", PAPERS)
def test_behind_each_card_is_the_number_by_which_the_bag_asks_for_it(paper):
    page = page_titled("Picture cards: the backs")
    assert page % 2 == 0
    fronts, backs = word_boxes("en", paper)[page - 2 : page]
    for number, name in enumerate(DECK, 1):
        label = load("en")["common"]["cards"][name].split()[-1]
        left, top, right, _, _ = max((word for word in fronts if word[4] == label), key=lambda word: word[1])
        behind = PAPERS[paper][0] - (left + right) / 2
        numbers = [
            text for x, y, _, _, text in backs if text.isdigit() and 0 < behind - x < 30 and 0 < top - y < 50
        ]
        assert numbers == [str(number)], name
