import json

import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

from acronymist import Document, Finder, Inventory, Meaning
from acronymist.tasks.guess import with_guesses


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return inventory_of(
        tmp_path_factory.mktemp("guess") / "inventory.sqlite",
        ("MS", "multiple sclerosis", 20, NERVES),
        ("MS", "mass spectrometry", 20, PEPTIDES),
        ("CNN", "convolutional neural network", 10, "deep image classifier"),
        ("CNN", "convolution neural network", 9, "deep image classifier"),
        ("GLB", "galactic lensing bias", 1, "telescope survey of distant galaxies"),
    )


def meanings(text, file):
    analysis = with_guesses(Document("text", text), Finder(fast=True).find(text), Inventory(file))
    return [mention.meaning for mention in analysis.mentions]


def test_a_guess_follows_the_context_and_is_marked(file):
    guess = Meaning("mass spectrometry", "guess")
    assert meanings(f"{PEPTIDES} Then MS was run, and MS again.", file) == [guess, guess]


def test_near_spellings_do_not_split_the_vote(file):
    guess = Meaning("convolutional neural network", "guess")
    assert meanings("Two CNNs label the images.", file) == [guess]


@pytest.mark.parametrize(
    "text", ["This is MS.", "The loan is covered by the GLB and its rules.", "Patients had XQZ."]
)
def test_no_guess_is_made_when_unsure(file, text):
    assert meanings(text, file) == [None]


def test_the_documents_own_definition_wins(file):
    found = meanings(f"We ran the mobile station (MS). {PEPTIDES} The MS moved.", file)
    assert set(found) == {Meaning("mobile station", "document")}


def test_find_guesses_from_a_given_inventory(command, file):
    asked = ["find", "-", "--fast", "--guess", "--inventory", file, "--format", "jsonl"]
    [mention] = json.loads(command(*asked, stdin=f"{NERVES} All had MS.").stdout)["mentions"]
    assert mention["meaning"] == {"long_form": "multiple sclerosis", "origin": "guess"}
