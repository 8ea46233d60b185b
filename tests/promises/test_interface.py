"""What is released keeps working: things may be added, and none removed or changed."""

from pathlib import Path

import pytest
from promises import interface
from promises.interface import NEEDS

RELEASED = Path(__file__).parent / "released"


def broken(part, facts):
    released, now = set((RELEASED / f"{part}.txt").read_text().splitlines()), set(facts)
    assert released
    lost = [f"lost: {fact}" for fact in released - now if not fact.startswith(NEEDS)]
    new_needs = [
        f"new: {fact}"
        for fact in now - released
        if fact.startswith(NEEDS) and fact.removeprefix(NEEDS).partition(" | ")[0] in released
    ]
    return sorted(lost + new_needs)


def test_names_and_signatures():
    pytest.importorskip("datatrove")
    assert broken("names", interface.names()) == []


def test_commands_and_flags():
    assert broken("flags", interface.flags()) == []


def test_routes():
    pytest.importorskip("fastapi")
    assert broken("routes", interface.routes()) == []


def test_json_and_csv_fields(tmp_path):
    assert broken("fields", interface.fields(tmp_path)) == []


def test_a_loss_and_a_new_demand_are_noticed_but_an_addition_is_not():
    facts = set(interface.flags()) - {"$ acronymist merge"}
    facts |= {"needs $ acronymist find | --key", "$ acronymist new", "needs $ acronymist new | -x"}
    assert broken("flags", facts) == [
        "lost: $ acronymist merge",
        "new: needs $ acronymist find | --key",
    ]
