"""The arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, help="Worker processes.")]
TaggerFolder = Annotated[
    Path | None, typer.Option("--tagger", metavar="DIR", help="Use this tagger or ensemble.")
]
LinkerFolder = Annotated[
    Path | None, typer.Option("--linker", metavar="DIR", help="Use this linker.")
]
Fast = Annotated[bool, typer.Option("--fast", help="Use patterns only, without the tagger.")]
MinScore = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Keep the definitions that are at least this likely."),
]
TextField = Annotated[str, typer.Option(help="The field that holds a record's text.")]
IdField = Annotated[str, typer.Option(help="The field that holds a record's id.")]
MaxCharacters = Annotated[int, typer.Option(min=1, help="The limit on one document's text.")]
MaxMemberBytes = Annotated[
    int, typer.Option(min=1, help="The limit on one archive member, unpacked.")
]
GlossaryFile = Annotated[
    Path | None,
    typer.Option(
        "--glossary", metavar="FILE", help="Your own long forms, as CSV, Markdown, YAML or LaTeX."
    ),
]
InventoryFile = Annotated[
    list[Path] | None,
    typer.Option(
        "--inventory",
        metavar="FILE",
        help="Your own senses, from `mine` or as a table. Of several, the first to know one wins.",
    ),
]
Context = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The text around the short form.")
]
Guess = Annotated[
    bool, typer.Option("--guess", help="Guess undefined short forms from the inventory.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The files' encoding; detected if unset.")
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE", help="The text's language, such as de; as declared or detected if unset."
    ),
]
Root = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="The folder that includes may not leave; the git checkout if unset.",
    ),
]
Together = Annotated[
    bool | None,
    typer.Option(
        "--together/--separately",
        show_default=False,
        help="Read the files as one work, in the order given, or each by itself.",
    ),
]
StdinFilename = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The file that standard input stands for, and so its format."
    ),
]
