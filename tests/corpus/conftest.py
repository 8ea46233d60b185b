from importlib.util import find_spec

import pytest
from toy_corpus import write_corpus

collect_ignore_glob = [] if find_spec("datatrove") else ["test_*.py"]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("mining") / "corpus", files=3)


@pytest.fixture(scope="session")
def mined(command, corpus):
    """The folder of an undisturbed run with one worker."""
    command("mine", corpus, "-o", corpus.parent / "mined")
    return corpus.parent / "mined"


@pytest.fixture(scope="session")
def expected(mined):
    return (mined / "inventory.sqlite").read_bytes()


@pytest.fixture
def begun(mined, tmp_path):
    """A run that has its plan and nothing else.

    A task saves its statistics after its output and before its marker. A folder in that file's
    place makes the task fail, and a pipe makes it hang.
    """
    (tmp_path / "out/logs/stats").mkdir(parents=True)
    (tmp_path / "out/plan.json").write_bytes((mined / "plan.json").read_bytes())
    return tmp_path / "out"


@pytest.fixture
def updates(tmp_path):
    """PubMed files in which 1 is revised, 2 is deleted, and 4 is deleted and then given again."""

    def file(records, deleted=()):
        articles = "".join(
            f'<PubmedArticle><MedlineCitation Status="MEDLINE">\n<PMID Version="1">{pmid}</PMID>'
            f"<Article><ArticleTitle>The {title} fell.</ArticleTitle></Article>"
            "<CommentsCorrections><PMID>3</PMID></CommentsCorrections>"
            "</MedlineCitation></PubmedArticle>"
            for pmid, title in records
        )
        pmids = "".join(f'<PMID Version="1">{pmid}</PMID>\n' for pmid in deleted)
        deletions = f"<DeleteCitation>\n{pmids}</DeleteCitation>"
        return f"<PubmedArticleSet>{articles}{deletions}</PubmedArticleSet>"

    old, new = "heart rate (HR)", "hazard ratio (HR)"
    (folder := tmp_path / "pubmed").mkdir()
    first = [(1, old), (2, old), (3, "blood pressure (BP)"), (4, old)]
    (folder / "pubmed26n0001.xml").write_text(file(first))
    (folder / "pubmed26n0002.xml").write_text(file([(1, old), (1, new)], deleted=[2, 4]))
    (folder / "pubmed26n0003.xml").write_text(file([(4, new)]))
    return folder
