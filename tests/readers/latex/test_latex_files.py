import pytest
from reading import article, declared

import acronymist
from acronymist._document import markup_of
from acronymist.readers.paths import input_files


def part(body):
    return f"\\documentclass[../main.tex]{{subfiles}}\\begin{{document}}{body}\\end{{document}}NO"


@pytest.mark.parametrize(
    ("preamble", "body", "files", "shown"),
    [
        (
            "",
            r"\subfile{a/one} \input{x}",
            {
                "a/one.tex": part(r"\input{x} \subfile{b/two}"),
                "a/b/two.tex": part(r"\input{x} \input{y} \input{z}"),
                **{"x.tex": "top", "a/x.tex": "a", "a/b/x.tex": "b", "a/y.tex": "y", "z.tex": "z"},
            },
            "a b y z top",
        ),
        (
            "",
            r"\import{a/}{one}",
            {
                "a/one.tex": r"\input{deep/two}",
                "a/deep/two.tex": r"\subimport{b/}{x} \import{b/}{x}",
                **{"a/b/x.tex": "inner", "b/x.tex": "outer", "a/deep/b/x.tex": "NO"},
            },
            "inner outer",
        ),
        ("", r"\input{x} c", {"x.tex": "a \\endinput b\nNO \\iffalse"}, "a b c"),
        ("", r"\input{x}", {"x.tex": "\\ifx\\a\\b\\endinput\\fi\nkept"}, "kept"),
        (r"\def\dir{a}", r"\input \dir/x b", {"a/x.tex": "a"}, "a b"),
        (
            "",
            r"\IfFileExists{x}{\input{x}}{NO} \IfFileExists{y}{\input{y}}{b}",
            {"x.tex": "a"},
            "a b",
        ),
        (
            "",
            r"\InputIfFileExists{x}{a }{NO} \InputIfFileExists{y}{NO}{c}",
            {"x.tex": "b"},
            "a b c",
        ),
        (r"\ifdefined\local\input{gone}\fi\usepackage{gone}", "a", {}, "a"),
        (
            "",
            r"a \begin{tikzpicture}\input{x}\input{gone}\end{tikzpicture}",
            {"x.tex": "NO"},
            "a …",
        ),
    ],
)
def test_includes_are_those_of_tex(write, preamble, body, files, shown):
    for name, text in files.items():
        write(name, text)
    (document,) = acronymist.read(write("main.tex", article(body, preamble)))
    assert (" ".join(document.text.split()), markup_of(document).unread) == (shown, ())


def test_own_packages_give_definitions_and_no_prose(write):
    write("article.cls", r"\RequirePackage{a,sty/b}\title{NO}\renewcommand\cite[1]{NO} NO \ifodd")
    write("a.sty", r"\RequirePackage{a}\newcommand\tool{Tool}\def\box#1{\@box{NO}#1}")
    write("sty/b.sty", r"\newacronym{hr}{HR}{heart rate}\endinput" + "\n\\def\\tool{NO}")
    (document,) = acronymist.read(write("main.tex", article(r"\tool{} \box{a} \gls{hr}\cite{x}")))
    assert declared(document) == [("HR", "heart rate")]
    assert document.text.endswith("rate\n\nTool a HR")
    assert not markup_of(document).unread


def test_a_class_does_not_put_its_workings_into_the_prose(write):
    own = r"""\def\mon{\ifcase\month\or NO\fi}\def\bf{NO}\def\old{\ClassWarning{NO}{NO}}
\newenvironment{figure}{\@float{figure}}{\end@float}"""
    write("article.cls", own)
    main = write("main.tex", article(r"\begin{figure}[t]\mon\bf\old a\end{figure}"))
    assert next(acronymist.read(main)).text == "a"


def test_a_root_may_keep_its_class_in_another_file(write):
    head = write("head.tex", r"\documentclass{book}\newcommand\chap[1]{\input{#1}}")
    main = write("main.tex", r"\input{head}\begin{document}\input{all}\end{document}NO")
    write("all.tex", r"\chap{one}")
    one = write("one.tex", "One")
    assert list(input_files([one, head, main.parent])) == [main]
    assert next(acronymist.read(main)).text == "One"
