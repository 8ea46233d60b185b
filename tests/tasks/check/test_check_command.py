import json
import re
import shlex

import pytest

NOTES = "Fine.\n\nThe QZX met heart rate variability (HRV).\n"


@pytest.fixture
def run(command, tmp_path):
    """Run `check` in a project whose one file has an undefined and an unused short form."""
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/my notes.md").write_text(NOTES)

    def check(*arguments, status=1, cwd=tmp_path):
        return command("check", "--fast", *arguments, status=status, cwd=cwd)

    return check


def test_text_and_an_unreadable_file(run):
    done = run("absent.md", "docs", status=2)
    assert done.stdout.splitlines() == [
        "docs/my notes.md:3:5: undefined QZX is not defined",
        "docs/my notes.md:3:37: unused HRV is defined but never used",
    ]
    assert "absent.md" in done.stderr


def test_json_lines(run):
    finding = json.loads(run("docs", "--format", "jsonl", "--select", "undefined").stdout)
    assert (finding["schema"], finding["rule"], finding["short"]) == (1, "undefined", "QZX")
    assert finding["location"] == {
        "path": "docs/my notes.md",
        "line": 3,
        "column": 5,
        "end_line": 3,
        "end_column": 8,
    }
    assert (finding["level"], finding["excerpt"]) == ("warning", NOTES.split("\n")[2])


def test_sarif(run):
    log = json.loads(run("docs", "--format", "sarif").stdout)
    (only,) = log["runs"]
    result = only["results"][1]
    assert log["version"] == "2.1.0"
    assert (
        only["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "unused"
    )
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "docs/my%20notes.md"},
        "region": {"startLine": 3, "startColumn": 37, "endLine": 3, "endColumn": 40},
    }
    clean = run("docs", "--format", "sarif", "--allow", "QZX,HRV", status=0)
    assert json.loads(clean.stdout)["runs"][0]["results"] == []


def test_annotations_for_github(run):
    first = run("docs", "--format", "github").stdout.splitlines()[0]
    assert first == (
        "::warning title=undefined,file=docs/my notes.md,line=3,endLine=3,col=5,endColumn=8"
        "::QZX is not defined"
    )


def test_a_page_shows_the_words_as_text(run, tmp_path):
    (tmp_path / "a.txt").write_text("The QZX ran and printed <script twice.")
    page = run("a.txt", "--format", "html").stdout
    assert "<mark>QZX</mark> ran and printed &lt;script" in page


def test_notes_are_asked_for_and_fail_no_run(run, tmp_path):
    (tmp_path / "a.md").write_text("Send the PDF by Friday.")
    assert run("a.md", status=0).stdout == ""
    assert run("a.md", "--notes", status=0).stdout.endswith("[note]\n")


def test_excluded_files_still_explain_the_others(run, tmp_path):
    (tmp_path / "docs/archive").mkdir()
    (tmp_path / "docs/archive/old.md").write_text("A quiz box (QZX) met the QZY.")
    (tmp_path / "acronymist.toml").write_text('exclude = ["docs/archive"]\n')
    assert re.findall("QZ.|HRV", run("docs").stdout) == ["HRV"]


def test_an_old_baseline_covers_the_rule_that_was_split_off(run, tmp_path):
    (tmp_path / "a.tex").write_text(
        r"\acrodef{WFS}{wave field synthesis} We use \acs{WFS}. Then WFS fails."
    )
    assert "typed-without-macro" in run("a.tex").stdout
    known = tmp_path / "known.json"
    run("a.tex", "--baseline", known, "--write-baseline", status=0)
    known.write_text(known.read_text().replace("typed-without-macro", "inconsistent-spelling"))
    run("a.tex", "--baseline", known, status=0)


def test_settings_are_found_above_the_files(run, tmp_path):
    (tmp_path / "own.csv").write_text("QZX,quiz box\n")
    settings = '[tool.acronymist]\nversion = 1\nignore = ["unused"]\nglossary = "own.csv"\n'
    (tmp_path / "pyproject.toml").write_text(settings)
    (tmp_path / "docs/pyproject.toml").write_text("[tool.other]\n")
    run(tmp_path / "docs", status=0, cwd=tmp_path.parent)
    (tmp_path / "acronymist.toml").write_text('allow = ["HRV"]\n')
    assert re.findall("QZX|HRV", run("docs").stdout) == ["QZX"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("version = 2", "version 2 is unknown"),
        ('alow = ["A"]', 'no setting "alow"'),
        ('allow = "QZX"', "allow must be a list"),
        ('ignore = ["unusd"]', 'no rule "unusd"'),
        ('audience = "kids"', 'no audience "kids"'),
        ("min-uses = 0", "min-uses must be a whole number"),
        ("allow = [", "not valid TOML"),
    ],
)
def test_bad_settings_are_refused_by_name(run, tmp_path, settings, complaint):
    (tmp_path / "acronymist.toml").write_text(settings)
    (line,) = run("docs", status=2).stderr.splitlines()
    assert "acronymist.toml: " in line
    assert complaint in line


def test_a_baseline_hides_old_findings_and_no_new_one(run, tmp_path):
    assert "--write-baseline" in run("docs", "--baseline", "known.json", status=2).stderr
    (tmp_path / "other.md").write_text("The QZW ran.\n")
    run("docs", "--baseline", "known.json", "--write-baseline", status=0)
    run("other.md", "--baseline", "known.json", "--write-baseline", status=0)
    (tmp_path / "docs/my notes.md").write_text("The QZY is new.\n\n" + NOTES)
    done = run("..", "--baseline", "../known.json", cwd=tmp_path / "docs")
    assert re.findall("QZ.|HRV", done.stdout) == ["QZY"]


def test_a_file_that_is_no_baseline_is_not_overwritten(run, tmp_path):
    done = run("docs", "--baseline", "docs/my notes.md", "--write-baseline", status=2)
    assert "not a baseline" in done.stderr
    assert (tmp_path / "docs/my notes.md").read_text() == NOTES


def test_the_pre_commit_hook_runs_check(command, repository, tmp_path):
    hook = dict(re.findall(r"(\w+): (.*)", (repository / ".pre-commit-hooks.yaml").read_text()))
    (tmp_path / "a.md").write_text(NOTES)
    assert re.search(hook["files"], "a.md")
    done = command(*shlex.split(hook["entry"])[1:], "a.md", status=1, cwd=tmp_path)
    assert done.stdout.startswith("a.md:3:5: undefined")
