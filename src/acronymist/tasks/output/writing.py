"""The way to every format in which `find` writes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from acronymist._document import Document
from acronymist._results import Analysis
from acronymist.errors import InputError
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.tasks.output import reports

if TYPE_CHECKING:
    from acronymist.inventory.inventory import Inventory


def write_analyses(
    analysed: Iterable[tuple[Document, Analysis]],
    stream: TextIO,
    format: str = "table",
    *,
    include_text: bool = False,
    finder: Finder | None = None,
    inventory: "Inventory | None" = None,
) -> None:
    """Write what `analyse` yields: a document at a time, but for "html".

    Args:
        analysed: Documents with their analyses.
        stream: Where to write.
        format: "table", "jsonl", "csv", "bioc" or "html".
        include_text: Add the text that the offsets index to JSON Lines.
        finder: The finder whose glossary the HTML page uses, in place of the default.
        inventory: The inventory that its findings draw on, in place of the one in the package.
    """
    match format:
        case "table":
            reports.write_table(analysed, stream)
        case "jsonl":
            reports.write_json_lines(analysed, stream, include_text)
        case "csv":
            reports.write_csv(analysed, stream)
        case "bioc":
            from acronymist.tasks.output.bioc import write_bioc

            write_bioc(analysed, stream)
        case "html":
            from acronymist.inventory.inventory import default_inventory
            from acronymist.tasks.review.report import report_of_analyses

            finder, inventory = finder or default_finder(), inventory or default_inventory()
            stream.writelines(report_of_analyses(analysed, finder, inventory))
        case _:
            raise InputError(f'there is no format "{format}"; try table, jsonl, csv, bioc or html')
