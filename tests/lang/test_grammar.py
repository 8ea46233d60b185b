import pytest

import acronymist
from acronymist.lang.language import ENGLISH

NOUNS = [
    pair.split(":")
    for pair in """cell:cells study:studies day:days class:classes box:boxes epoch:epochs
    woman:women man:men chairman:chairmen child:children mouse:mice foot:feet tooth:teeth life:lives
    half:halves leaf:leaves echo:echoes criterion:criteria mitochondrion:mitochondria medium:media
    mycobacterium:mycobacteria maximum:maxima radius:radii locus:loci vertebra:vertebrae
    matrix:matrices index:indices axis:axes crisis:crises analysis:analyses fibrosis:fibroses
    virus:viruses campus:campuses bias:biases cache:caches specimen:specimens human:humans
    dose:doses use:uses size:sizes quiz:quizzes""".split()
]


@pytest.mark.parametrize(("one", "many"), NOUNS)
def test_plurals_work_both_ways(one, many):
    plurals = ENGLISH.grammar.plurals
    assert [plurals.plural(one), plurals.plural(many)] == [many, many]
    assert [plurals.singular(one), plurals.singular(many)] == [one, one]
    assert ENGLISH.long_key(f"{many} of note") == ENGLISH.long_key(f"{one} of note")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("We saw young single women (YSWs). One YSW left.", "One young single woman left."),
        ("We saw a pregnant woman (PW). Two PWs left.", "Two pregnant women left."),
        ("We used conditioned media (CMs). One CM failed.", "One conditioned medium failed."),
        ("We use a PersistentVolume (PV). Two PVs failed.", "Two PersistentVolumes failed."),
        ("We read social media (SM). It is SM-based.", "It is social media-based."),
    ],
)
def test_a_long_form_takes_the_number_of_its_mention(text, ending):
    assert acronymist.expand(text, finder=acronymist.Finder(fast=True)).text.endswith(ending)
