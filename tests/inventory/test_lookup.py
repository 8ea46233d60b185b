import json
import pickle
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

import acronymist
from acronymist import Inventory, ModelError


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return inventory_of(
        tmp_path_factory.mktemp("lookup") / "odd name?#%.sqlite",
        ("MS", "multiple sclerosis", 6, NERVES),
        ("MS", "mass spectrometry", 3, PEPTIDES),
        ("MSs", "Mass-Spectrometries", 1, PEPTIDES),
        ("ms", "millisecond", 2),
        ("DCs", "dendritic cells", 2),
        ("QQ", "quick queue", 1, "zorblat frimbly"),
        ("QQ", "quiet queue", 1, "wuggle snarfle"),
    )


@pytest.fixture(scope="module")
def inventory(file):
    return Inventory(file)


def longs(senses):
    return [sense.long for sense in senses]


def test_without_a_context_the_counts_decide(inventory):
    ranked = [(s.long, s.count, s.probability) for s in inventory.lookup("MS")]
    assert ranked == [("multiple sclerosis", 6, 0.6), ("mass spectrometry", 4, 0.4)]


def test_a_sense_keeps_its_spellings_and_first_examples(inventory):
    sense = inventory.lookup("MS")[1]
    assert sense.variants == ("mass spectrometry", "Mass-Spectrometries")
    assert sense.examples == ("d1-0", "d1-1", "d1-2")
    assert ("MSs", "Mass-Spectrometries", 1) in inventory.pairs()


def test_related_words_choose_a_sense_though_none_was_seen_with_it(inventory):
    assert (
        inventory.lookup("MS", "Proteomic spectra of the analytes")[0].long == "mass spectrometry"
    )
    assert inventory.lookup("MS", "Neurological disability")[0].long == "multiple sclerosis"


def test_jargon_outside_the_vocabulary_chooses_a_sense(inventory):
    assert inventory.lookup("QQ", "the wuggle")[0].long == "quiet queue"
    assert inventory.lookup("QQ", "the frimbly")[0].long == "quick queue"


def test_case_is_kept_but_others_are_tried(inventory):
    assert longs(inventory.lookup("ms")) == ["millisecond"]
    assert len(inventory.lookup("Ms")) == 3


@pytest.mark.parametrize("short", ["DC", "DCs", " dc "])
def test_a_sense_seen_only_in_the_plural_is_shown_in_the_singular(inventory, short):
    assert longs(inventory.lookup(short)) == ["dendritic cell"]


@pytest.mark.parametrize("short", ["XYZ", "", "%", "' OR 1=1 --", "\ud800", "\0"])
def test_an_unknown_short_form_has_no_senses(inventory, short):
    assert inventory.lookup(short, "some \ud800 context") == []


def test_listed_senses_need_not_be_known(inventory):
    among = ["particle filter", "power flow"]
    assert inventory.lookup("PF", "voltage on the grid", among=among)[0].long == "power flow"
    ranked = inventory.lookup("PF", "Bayesian tracking by resampling", among=among)
    assert [(s.long, s.count) for s in ranked] == [("particle filter", 0), ("power flow", 0)]
    assert sum(sense.probability for sense in ranked) == pytest.approx(1)


def test_a_listed_sense_gets_the_counts_of_a_similar_one(inventory):
    [sense] = inventory.lookup("MS", among=["mass spectrometer"])
    assert (sense.long, sense.count) == ("mass spectrometer", 4)
    assert inventory.lookup("MS", among=[]) == []
    with pytest.raises(TypeError, match="list"):
        inventory.lookup("MS", among="mass spectrometry")


def test_an_inventory_is_picklable_and_safe_across_threads(inventory):
    copy = pickle.loads(pickle.dumps(inventory))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(copy.lookup, ["MS", "DC", "QQ"] * 20, [NERVES] * 60))
    assert answers == [inventory.lookup(short, NERVES) for short in ["MS", "DC", "QQ"] * 20]


def test_what_is_not_an_inventory_is_refused_by_name(file, tmp_path):
    newer = tmp_path / "newer.sqlite"
    newer.write_bytes(file.read_bytes())
    with closing(sqlite3.connect(newer)) as database:
        database.execute("PRAGMA user_version = 99")
    (tmp_path / "text").write_text("words " * 100)
    (tmp_path / "empty").touch()
    (tmp_path / "cut").write_bytes(file.read_bytes()[:5000])
    for name, cause in {
        "newer.sqlite": "format 99 is unknown",
        "text": "not an inventory",
        "empty": "not an inventory",
        "cut": "damaged",
        "absent": "no such inventory",
    }.items():
        with pytest.raises(ModelError, match=f"{name}: .*{cause}"):
            Inventory(tmp_path / name).lookup("MS")


def test_the_command_prints_a_table_or_json(command, file):
    table = command("lookup", "MS", "--inventory", file, "-n", 1).stdout
    confidence = f"{Inventory(file).lookup('MS')[0].confidence:.3f}"
    assert [line.split()[:4] for line in table.splitlines()] == [
        ["probability", "confidence", "documents", "long"],
        ["0.600", confidence, "6", "multiple"],
    ]
    asked = ["lookup", "MS", "--context", PEPTIDES, "--format", "jsonl", "--inventory", file]
    assert json.loads(command(*asked).stdout.splitlines()[0])["long"] == "mass spectrometry"
    assert "no sense of XQZ" in command("lookup", "XQZ", "--inventory", file).stderr


@pytest.mark.parametrize(
    ("short", "context", "long"),
    [
        ("MS", "Patients with relapsing MS were given interferon.", "multiple sclerosis"),
        ("MS", "Peptides were separated by chromatography before MS.", "mass spectrometry"),
        ("RF", "The RF classifier beat boosted trees.", "random forest"),
        ("RF", "The antenna harvests RF power.", "radio frequency"),
        ("CNNs", "We trained two CNNs.", "convolutional neural network"),
        ("CI", "The build broke in CI", "continuous integration"),
        ("CI", "odds ratio 1.4, 95% CI 1.1 to 1.9", "confidence interval"),
        ("ASAP", "", "as soon as possible"),
        ("PTO", "", "paid time off"),
        ("OKRs", "", "objectives and key results"),
        ("EKS", "", "elastic kubernetes service"),
    ],
)
def test_the_inventory_in_the_package(short, context, long):
    assert acronymist.lookup(short, context=context)[0].long.lower().replace("-", " ") == long


def test_confidence_allows_for_a_sense_that_we_lack(inventory):
    [apt], [odd] = (
        inventory.lookup("DC", context)
        for context in ("immune cells present antigens", "the bus to Washington was late")
    )
    assert apt.probability == odd.probability == 1
    assert odd.confidence < 0.5 < apt.confidence < 1


def test_a_sense_in_the_package_says_where_it_is_from():
    sense = acronymist.lookup("DVT")[0]
    assert sense.field == "medicine"
    assert {"model-labelled", "clinical-wikipedia", "pubmed_clef_tar"} <= set(sense.sources)


def test_no_coarse_sense_is_in_the_package():
    assert acronymist.lookup("LMAO") == acronymist.lookup("STFU") == []
    longs = [each.long for short in ("PITA", "SOB", "WTH") for each in acronymist.lookup(short)]
    assert not re.search(r"\b(ass|bitch|hell)\b", " ".join(longs))


def test_a_sense_pickled_by_the_first_release_opens():
    sense = object.__new__(acronymist.Sense)
    sense.__setstate__(["MS", "mass spectrometry", 0.5, 3, (), ()])
    assert pickle.loads(pickle.dumps(sense)) == acronymist.Sense("MS", "mass spectrometry", 0.5, 3)
