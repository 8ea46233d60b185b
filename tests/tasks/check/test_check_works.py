"""`check` judges a whole work, for its readers and by its house style."""

import pytest

import acronymist
from acronymist import Settings
from acronymist.tasks.check.model import default_model

DEFINES = "A heat recovery unit (HRU) warms the air. The HRU is in the loft.\n"


@pytest.fixture
def findings(tmp_path):
    def run(pages, **settings):
        for name, text in pages.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        works = acronymist.read_works(tmp_path)
        return list(acronymist.check_all(works, Settings(**settings)))

    return run


@pytest.fixture
def faults(findings):
    def run(pages, **settings):
        pages = {"index.md": pages} if isinstance(pages, str) else pages
        return [(each.rule, each.short) for each in findings(pages, **settings)]

    return run


def test_a_fault_is_reported_once_with_its_other_places(findings):
    (only,) = findings({"a.md": "The QZX failed.", "b.md": "Each QZX is new.\n\nOur QZX ran."})
    assert only.count == 3
    assert [(each.path[-4:], each.line) for each in only.others] == [("b.md", 1), ("b.md", 3)]
    assert 0.5 <= only.score < 1


def test_a_page_must_define_for_itself_only_if_the_style_says_so(faults):
    pages = {"a.md": DEFINES, "b.md": "Clean the HRU in spring."}
    assert faults(pages) == []
    assert faults(pages, scope="page") == [("undefined", "HRU")]


def test_so_must_a_chapter(faults):
    text = f"# Parts\n\n{DEFINES}\n# Care\n\nClean the HRU in spring.\n"
    assert faults(text) == []
    assert faults(text, scope="chapter") == [("undefined", "HRU")]


def test_a_use_on_another_page_is_a_use(faults):
    assert faults({"a.md": "We fit a heat recovery unit (HRU).", "b.md": "The HRU hums."}) == []


def test_a_style_may_ask_for_more_uses(findings):
    (only,) = findings({"a.md": DEFINES}, min_uses=2)
    assert only.message == "HRU is defined but used only once"


@pytest.mark.parametrize("heading", ["Appendix A", "Executive summary", "Foreword"])
def test_some_parts_start_afresh(faults, heading):
    assert faults(f"# Heat\n\n## Design\n\n{DEFINES}\n## {heading}\n\n{DEFINES}") == []
    assert faults(f"# Heat\n\n## Design\n\n{DEFINES}\n## Care\n\n{DEFINES}") == [
        ("defined-twice", "HRU")
    ]


@pytest.mark.parametrize("heading", ["Further reading", "Changelog", "Funding", "Licence"])
def test_what_is_not_the_authors_prose_raises_nothing(faults, heading):
    assert faults(f"# Heat\n\nIt is warm.\n\n## {heading}\n\nThe QZX was new.\n") == []


def test_comments_switch_a_region_off(faults):
    text = "<!-- acronymist: off -->\n\nThe QZX ran.\n\n<!-- acronymist: on -->\n\nThe QZY ran.\n"
    assert faults(text) == [("undefined", "QZY")]


def test_a_chapter_of_two_roots_is_reported_once(faults):
    root = r"\documentclass{article}\begin{document}\input{chapter}\end{document}"
    pages = {"a.tex": root, "b.tex": root, "chapter.tex": "We log the mean flow rate (MFR) daily."}
    assert faults(pages) == [("unused", "MFR")]


def test_a_unit_may_be_taught_and_not_used(faults):
    assert faults("We sell by the gigabyte (GB) and the megawatt (MW) in this town.") == []
    assert faults("We sell by the molecular weight (MW) in this town.") == [("unused", "MW")]


def test_the_audience_decides_what_is_known(faults):
    text = "The program sends it over TCP and then waits."
    assert faults(text, audience="software") == []
    assert faults(text, audience="medicine") == [("undefined", "TCP")]


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("science", "Neutrons scatter from the thin film, and the spectrum shows magnetic order."),
        ("science", "We prove that the estimator converges, and train a network on the dataset."),
        ("medicine", "Patients in the trial received the drug or a placebo, and few had symptoms."),
        ("software", "Install the server, edit the configuration file and restart the cluster."),
        ("government", "The agency shall award the contract under the federal regulations."),
    ],
)
def test_the_readers_field_is_told_from_the_words(field, text):
    assert default_model().fields_of(text)[field] > 0.5


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("We used 5 kWh, then 6 kWh, and then 7 KWh.", "KWh"),
        ("We ran quantitative polymerase chain reaction (qPCR). The qPCR and QPCR ran.", "QPCR"),
    ],
)
def test_a_slip_of_case(faults, text, short):
    assert faults(text) == [("inconsistent-spelling", short)]


def test_greek_letters_differ_by_their_case(faults):
    assert (
        faults("The echo gap (ΔTE) is long. We add δTE to ΔTE.", select=["inconsistent-spelling"])
        == []
    )


def test_an_entry_that_cannot_spell_its_short_form(faults):
    text = (
        "# Heat\n\nThe HRU feeds the AHU.\n\n## Abbreviations\n\n"
        "| Short | Long |\n|---|---|\n| AHU | air handling unit |\n| HRU | heat recovery fan |\n"
    )
    assert faults(text) == [("mismatched-definition", "HRU")]


def test_a_suggestion_comes_from_the_work_first(findings):
    (only,) = findings({"a.md": "Our Mean Rent Index rose.\n\nThe MRI is read monthly."})
    assert only.message == 'MRI is not defined; it may be "Mean Rent Index"'
