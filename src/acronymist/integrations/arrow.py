"""Arrow schemas of the results, so that a table's types never depend on its first rows."""

from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from acronymist._results import Analysis, Definition, Location, Meaning, Span
from acronymist.errors import InputError
from acronymist.system.extras import require

if TYPE_CHECKING:
    import pyarrow

_SCALARS = {str: "string", int: "int64", float: "float64", bool: "bool"}


def arrow_schema(kind: type | Literal["jsonl"] = Analysis) -> "pyarrow.Schema":
    """Return the schema of what a result's `to_dict()` gives, whether or not it found anything.

    Args:
        kind: The result's class, such as `Analysis` or `Chunk`; or "jsonl", for the records of
            `find --format jsonl` and of `mine`.
    """
    require("corpus", "pyarrow")
    import pyarrow

    if kind == "jsonl":
        return pyarrow.schema(_arrow_type(_record()))
    if not (isinstance(kind, type) and is_dataclass(kind) and hasattr(kind, "to_dict")):
        raise InputError(
            f'{kind!r} is neither the class of a result, such as Analysis, nor "jsonl"'
        )
    return pyarrow.schema(_arrow_type(kind))


def _record() -> dict[str, Any]:
    mention = {**_fields_of(Span), "definition": int, "meaning": Meaning, "location": Location}
    return {
        "schema": int,
        "id": str,
        "definitions": [{**_fields_of(Definition), "location": Location}],
        "mentions": [mention],
        "unread": [str],
        "text": str,
    }


def _fields_of(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in fields(kind) if not each.name.startswith("_")}


def _arrow_type(kind: Any) -> "pyarrow.DataType":
    """Translate an annotation, a dict of them, or a list that holds one."""
    import pyarrow

    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, dict):
        return pyarrow.struct({name: _arrow_type(each) for name, each in kind.items()})
    if isinstance(kind, list) or origin is tuple:
        return pyarrow.list_(_arrow_type((arguments or kind)[0]))
    if origin in (Union, UnionType):
        [known] = (each for each in arguments if each is not NoneType)
        return _arrow_type(known)
    if origin is Literal:
        return _arrow_type(type(arguments[0]))
    if is_dataclass(kind):
        return _arrow_type(_fields_of(kind))
    return pyarrow.type_for_alias(_SCALARS[kind])
