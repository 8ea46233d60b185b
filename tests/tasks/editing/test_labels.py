import pytest

import acronymist

FINDER = acronymist.Finder(fast=True, glossary={"VM": "virtual machine"})


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (None, "Then **Create VM** starts it."),
        ("markdown", "Set **VM size** to small."),
        ("markdown", "Now select **VM** again."),
        ("markdown", "Use the __VM__ tab."),
        ("markdown", "See **Home** > **VM** there."),
        ("rst", "Then **Delete this VM** ends it."),
        ("asciidoc", "Then *Create VM* starts it."),
        ("html", "<html><p>Then <strong>Create VM</strong> starts it.</p></html>"),
        ("latex", "\\section{A}\nThen \\textbf{Create VM} starts it."),
        ("markdown", "Klicken Sie danach oben auf der Seite die Schaltfläche **VM** an."),
    ],
)
def test_a_bold_label_stays_as_the_screen_has_it(markup, text):
    assert acronymist.expand(text, finder=FINDER, markup=markup).text == text


@pytest.mark.parametrize(
    "text",
    [
        "The **VM** runs.",
        "A **slow VM** fails.",
        "**The VM is never deleted.**",
        "Click **Start** and the VM shows **Ready** soon.",
    ],
)
def test_emphasis_is_no_label(text):
    expansion = acronymist.expand(text, finder=FINDER, markup="markdown")
    assert expansion.text == text.replace("VM", "virtual machine")
