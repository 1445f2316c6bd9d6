"""At a table with no tags, a token is lost and found again."""

import pytest

from simulator.desk import eventually

pytestmark = pytest.mark.slow


def test_the_game_goes_on_without_a_lost_token_and_takes_it_back(table):
    t = table()
    whole = t.state()["tokens"]
    t.choose_way("table")

    def declare_lost():
        t.do("hold 3")
        t.afresh(t.page.locator("#pictures [data-terrain=snow]")).click()
        t.click("Do that for me")
        t.says("A token is lost")
        t.click("sand")

    declare_lost()
    t.says("Touch your elves")
    assert sorted([*t.state()["tokens"].values(), "sand"]) == sorted(whole.values())
    declare_lost()
    t.says("Now tap the new sand token")
    t.click("sand")
    eventually(lambda: t.state()["tokens"] == whole)
