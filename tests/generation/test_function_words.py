import pytest

import acronymist
from acronymist import InputError


@pytest.mark.parametrize(
    ("language", "phrase", "short"),
    [
        ("de", "Zentrum für Kunst und Medien", "ZKM"),
        ("fr", "Centre pour l’étude des marées", "CEM"),
        ("es", "Consejo para los Recursos del Mar", "CRM"),
        ("it", "Istituto Nazionale della Previdenza Sociale", "INPS"),
        ("ru", "Министерство по чрезвычайным ситуациям", "МЧС"),
    ],
)
def test_they_are_skipped_whether_the_language_is_named_or_not(language, phrase, short):
    found = acronymist.generate(phrase, 3, language=language)
    assert found == acronymist.generate(phrase, 3)
    [candidate] = [each for each in found if each.text == short]
    assert all(not at or not phrase[at - 1].isalpha() for at in candidate.positions)
    assert acronymist.Generator().probability(short, phrase) == pytest.approx(candidate.probability)


@pytest.mark.parametrize("phrase", ["Cornelia de Lange syndrome", "van der Waals", "cold war era"])
def test_english_keeps_words_that_other_languages_skip(phrase):
    assert acronymist.generate(phrase) == acronymist.generate(phrase, language="en")


@pytest.mark.parametrize(
    ("language", "phrase", "short"),
    [("fr", "La Poste", "LP"), ("it", "Carenza di Vitamina E", "CVE")],
)
def test_labels_and_halves_of_a_name_stay(language, phrase, short):
    assert short in [each.text for each in acronymist.generate(phrase, 2, language=language)]


def test_a_phrase_of_function_words_is_read_whole():
    assert acronymist.generate("de la", language="fr") == acronymist.generate(
        "de la", language="en"
    )


def test_a_malformed_code_is_refused(command):
    with pytest.raises(InputError, match="no language code"):
        acronymist.generate("heart rate", language="1")
    done = command("generate", "heart rate", "--language", "1", status=2)
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
