import pytest


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.md").write_text("an ÅB, ZB, DARF\n", encoding="utf-8")
    (tmp_path / "own.csv").write_text("ÅB,Zentralbank\nZB,Zoo Bus\n", encoding="utf-8")
    return tmp_path


def test_each_command_takes_the_language(command, folder):
    def output(name, *options):
        return command(name, "a.md", "--fast", "--glossary=own.csv", *options, cwd=folder).stdout

    assert "DARF" in output("find")
    assert "DARF" not in output("find", "--language=de")
    assert "DARF" not in output("check", "--notes", "--language=de")
    assert output("expand", "--language=de").startswith("an ÅB (Zentralbank)")
    rows = output("glossary", "--format=csv", "--language=da").splitlines()
    assert [row.partition(",")[0] for row in rows[1:]] == ["ZB", "ÅB"]


def test_a_list_in_another_alphabet_is_ours_to_write_again(command, folder):
    for _ in range(2):
        command("glossary", "a.md", "--glossary=own.csv", "--language=da", "-o", "l.md", cwd=folder)
    assert (folder / "l.md").read_text(encoding="utf-8").endswith("Zentralbank |\n")


def test_a_name_is_no_code(command, folder):
    done = command("find", "a.md", "--language=German", cwd=folder, status=2)
    assert "'German' is no language code" in done.stderr
