import pytest
from lsprotocol import types

import acronymist

pytestmark = pytest.mark.asyncio(loop_scope="module")

# This editor counts in UTF-8.
CLIENT = "neovim@v0.11", {"notes": True}


async def test_notes_are_hints_when_the_editor_asks_for_them(editor):
    editor.write({"page.md": "The PDF is on a USB stick in the USA. The QZX hums; we hear QZX.\n"})
    editor.open("page.md")
    found = acronymist.check(acronymist.read(editor.folder / "page.md"), notes=True)
    levels = {"note": types.DiagnosticSeverity.Hint, "warning": types.DiagnosticSeverity.Warning}
    shown = [(each.message, each.severity) for each in await editor.diagnostics("page.md")]
    assert shown == [(each.message, levels[each.level]) for each in found]
    assert types.DiagnosticSeverity.Hint in dict(shown).values()


async def test_positions_are_in_the_units_that_the_editor_prefers(editor):
    editor.open("page.md", "😀 é heat recovery unit (HRU)\n")
    hover = await editor.hover("page.md", types.Position(0, 30))
    assert hover.range == types.Range(types.Position(0, 28), types.Position(0, 31))
