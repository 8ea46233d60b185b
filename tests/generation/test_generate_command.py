import json

import pytest


def initials(*words):
    return "".join(word[0] for word in words).upper()


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_table_shows_the_letters(command):
    lines = command("generate", "traumatic brain injury", "-n", 3, "--letters").stdout.splitlines()
    assert len(lines) == 4
    assert lines[1].split()[:2] == ["1", "TBI"]
    assert lines[1].split()[3:6] == ["[t]raumatic", "[b]rain", "[i]njury"]


def test_the_table_says_what_a_candidate_already_means(command):
    lines = command("generate", "Mobile Robot Interface", "Quick Zebra Joiner", "-n", 1).stdout
    taken, free = (table.splitlines()[1] for table in lines.split("\n\n"))
    assert taken.lower().endswith("already means magnetic resonance imaging")
    assert free.split()[1:-1] == ["QZJ"]


def test_good_phrases_are_answered_beside_bad_ones(command):
    done = command(
        "generate", "", "-", "?!", "a" * 501, "--format", "jsonl", "-n", 2,
        stdin="heart rate\n\nРоссийская академия наук\n", status=2,
    )  # fmt: skip
    assert [row["candidates"][0]["text"] for row in rows_of(done)] == ["HR", "РАН"]
    causes = ["is empty", "no letter or digit", "--max-characters"]
    assert all(cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True))


def test_a_phrase_cannot_drive_the_terminal(command):
    assert "\x1b" not in command("generate", "red \x1b[31m alert", "--letters").stdout


def test_coverage_counts_distinct_pairs_and_drops_none(command, tmp_path):
    rows = ["heart rate\tHR", "heart rate\tHR", "heart rate\tQZX", "???\tQ", "body mass index\tBMI"]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows))
    done = command("evaluate", "generation", tmp_path / "pairs.tsv", "--format", "jsonl")
    scores = {row["measure"]: (row["all"], row["five actions"]) for row in rows_of(done)}
    assert scores["pairs"] == (4, 2)
    assert scores["initials"] == scores["top 1"] == scores["top 10"] == (50, 100)


def test_the_experiments_of_the_paper(command, write_table, tmp_path):
    pytest.importorskip("matplotlib")
    table, plot = write_table(initials, count=40), tmp_path / "curve.png"
    done = command("evaluate", "generation", table, "--paper", "--plot", plot, "--format", "jsonl")
    rows = rows_of(done)
    assert [row["paper"] for row in rows[:3]] == [1901, 47.3, 55.2]
    assert [row["MEMM"] for row in rows[:3]] == [40, 100, 100]
    assert [row["features"] for row in rows if "features" in row][:2] == ["UNI", "UNI, BI"]
    curve = {row["training pairs"]: row["top 1"] for row in rows if "model" in row}
    assert list(curve) == [2, 4, 8, 16, 32]
    assert curve[2] < curve[32]
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_the_curve_of_a_recipe_never_trains_on_its_test_pairs(command, write_table, tmp_path):
    pytest.importorskip("torch")
    table = write_table(initials, count=30)
    (tmp_path / "test.tsv").write_text("".join(table.read_text().splitlines(True)[:11]))
    settings = 'kind = "generator"\npairs = ["pairs.tsv"]\nwidth = 8\nepochs = 1\nheld_out = 0'
    (tmp_path / "tiny.toml").write_text(settings)
    done = command(
        "evaluate", "generation", "test.tsv", "--curve", "tiny.toml", "--data", ".", cwd=tmp_path
    )
    assert [line.split()[:2] for line in done.stdout.splitlines()[2:]] == [
        ["network", "20"],
        ["MEMM", "20"],
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--plot", "curve.png"], "add --paper or --curve"),
        (["--paper", "--model", "m"], "choose one"),
        ([], "no such file"),
    ],
)
def test_mistakes_get_one_line(command, tmp_path, arguments, cause):
    done = command("evaluate", "generation", "absent.tsv", *arguments, status=2, cwd=tmp_path)
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1
