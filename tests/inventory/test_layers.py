import json
import pickle

import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

import acronymist
from acronymist import Finder, Inventory, Meaning

STORAGE = "Container Storage Interface"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layers")
    team = inventory_of(
        folder / "team.sqlite",
        ("CSI", STORAGE, 2),
        ("CSI", "Container Storage Interfce", 1),
        ("KEP", "Kubernetes Enhancement Proposal", 1),
        ("CI/CD", "Careful integration and careful delivery", 1),
        ("OR", "operating room", 1),
        ("ms", "millisecond", 1),
        ("MS", "multiple sclerosis", 20, NERVES),
        ("MS", "mass spectrometry", 20, PEPTIDES),
    )
    company = inventory_of(
        folder / "company.sqlite",
        ("CSI", "customer satisfaction index", 90),
        ("MS", "milestone", 90),
        ("QBZ", "quarterly budget zone", 1),
    )
    return team, company


def meanings(text, inventory, **options):
    [(_, analysis)] = acronymist.analyse(text, inventory=inventory, **options)
    return [(each.span.text, each.meaning) for each in analysis.mentions]


def test_the_first_inventory_to_know_a_short_form_answers(files):
    layered = pickle.loads(pickle.dumps(Inventory(*files, packaged=True)))
    assert layered.lookup("CSI", "fading of a wireless channel")[0].long == STORAGE
    assert layered.lookup("QBZ")[0].long == "quarterly budget zone"
    assert layered.lookup("ASAP")[0].long.lower() == "as soon as possible"
    assert Inventory(*reversed(files)).lookup("CSI")[0].long == "customer satisfaction index"
    assert Inventory(*files).lookup("ASAP") == []


def test_what_is_covered_is_not_listed(files):
    longs = {long for _, long, _ in Inventory(*files).pairs()}
    assert {STORAGE, "quarterly budget zone"} <= longs
    assert "milestone" not in longs


def test_a_short_form_with_one_sense_is_explained_wherever_it_occurs(files):
    found = dict(meanings("Two KEPs on CSI-based CI/CD or MS took 5 ms.", Inventory(*files)))
    assert found == {
        "KEPs": Meaning("Kubernetes Enhancement Proposal", "inventory"),
        "CSI": Meaning(STORAGE, "inventory"),
        "CI/CD": Meaning("careful integration and careful delivery", "inventory"),
        "MS": None,
    }


def test_the_glossary_and_the_document_come_before_the_inventory(files):
    text = "The crime scene investigation (CSI) has a KEP. The CSI is over."
    finder = Finder(glossary={"KEP": "key event plan"})
    assert {meaning for _, meaning in meanings(text, Inventory(*files), finder=finder)} == {
        Meaning("crime scene investigation", "document"),
        Meaning("key event plan", "glossary"),
    }


def test_guesses_come_from_your_inventory_and_then_from_ours(files):
    found = dict(meanings(f"{PEPTIDES} Run MS and HPLC.", Inventory(files[0]), guess=True))
    assert found["MS"] == Meaning("mass spectrometry", "guess")
    assert found["HPLC"].origin == "guess"


def test_the_inventory_in_the_package_explains_nothing_unasked():
    assert meanings("Send it ASAP.", Inventory()) == meanings("Send it ASAP.", None)


def test_expand_heeds_inventories_without_guessing(command, files):
    layers = [each for file in files for each in ("--inventory", file)]
    printed = command("expand", "-", *layers, stdin="The CSI driver needs a QBZ and an MRI.").stdout
    assert printed == f"The {STORAGE} driver needs a quarterly budget zone and an MRI."


def test_expand_leaves_code_alone(files):
    expansion = acronymist.expand(
        "Set `CSI` for CSI.", markup="markdown", inventory=Inventory(*files)
    )
    assert expansion.text == f"Set `CSI` for {STORAGE}."


def test_check_suggests_your_sense(invoke, files, tmp_path):
    (tmp_path / "a.md").write_text("The KEP was read. Every KEP needs an owner. A KEP is short.")
    asked = ["check", tmp_path / "a.md", "--notes", "--format", "jsonl", "--inventory", files[0]]
    [finding] = map(json.loads, invoke(*asked, status=1).out.splitlines())
    assert "Kubernetes Enhancement Proposal" in finding["message"]
