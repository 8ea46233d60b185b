"""Describes the public interface of whichever `acronymist` is importable, a fact a line.

Each fact stays true when something is added. The exception are those that start with `NEEDS`,
which say what a caller must give: they may vanish, but nothing released may gain one.
"""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
import urllib.request
from enum import Enum, EnumType
from importlib import import_module
from importlib.metadata import entry_points
from typing import Literal, get_args, get_origin, get_type_hints

import typer

import acronymist
from acronymist.cli import app

NEEDS = "needs "
COMMAND = [sys.executable, "-m", "acronymist"]

NOTE = "We measured heart rate variability (HRV) and blood pressure (BP). HRV fell in the XQZ.\n"
JSON_OUTPUTS = [
    "find note.md --format jsonl --include-text",
    "check note.md --format jsonl",
    "check note.md --format sarif",
    "expand note.md --format jsonl",
    "generate microparticle --format jsonl",
    "lookup MS --format jsonl",
    "query electrocardiogram --format json",
    "tag tokens.json",
    "evaluate generation pairs.tsv --format jsonl",
]
CSV_OUTPUTS = ["find note.md --format csv", "glossary note.md --format csv"]


def names():
    """Yield the exported names, their members and their arguments."""
    for module in map(import_module, ["acronymist", "acronymist.corpus"]):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            yield from _members(value, path) if isinstance(value, type) else _arguments(value, path)
    for point in entry_points(name="acronymist"):
        yield f"entry point in {point.group}"


def _members(kind, path):
    for base in kind.__mro__[1:-1]:
        if not base.__name__.startswith("_"):
            yield f"{path} is a {base.__name__}"
    if issubclass(kind, Exception):
        return
    yield from _arguments(kind, path)
    own = [base for base in kind.__mro__ if base.__module__.startswith("acronymist")]
    members = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        members |= {field.name for field in dataclasses.fields(kind)}
    for name in members:
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(kind, name, None)):
                yield from _arguments(member, f"{path}.{name}")


def _arguments(function, path):
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(p for p in parameters if not re.match(r"_|self\Z", p.name)):
        yield f"{path} | {each.name}"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{path} | {each.name} has place {place}"
        if each.default is not each.empty:
            yield f"{path} | {each.name} defaults to {each.default!r}"
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{NEEDS}{path} | {each.name}"


def flags(command=None, path="acronymist"):
    """Yield the commands, their arguments and their options."""
    command = command or typer.main.get_command(app)
    yield f"$ {path}"
    annotations = get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    places = (f"argument {number}" for number in range(len(command.params)))
    for each in command.params:
        is_option = each.param_type_name == "option"
        for name in [*each.opts, *each.secondary_opts] if is_option else [next(places)]:
            yield from _flag(each, annotations.get(each.name), f"$ {path} | {name}")
    for name, below in getattr(command, "commands", {}).items():
        yield from flags(below, f"{path} {name}")


def _flag(parameter, annotation, path):
    yield f"{path} takes {'no' if getattr(parameter, 'is_flag', False) else 'a'} value"
    if parameter.required:
        yield NEEDS + path
    if parameter.multiple or parameter.nargs == -1:
        yield f"{path} repeats"
    if parameter.envvar:
        yield f"{path} reads {parameter.envvar}"
    if default := parameter.default:
        yield f"{path} defaults to {default.value if isinstance(default, Enum) else default}"
    for choice in _choices(annotation):
        yield f"{path} accepts {choice}"


def _choices(annotation):
    if isinstance(annotation, EnumType):
        return [each.value for each in annotation]
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def routes():
    """Yield the service's routes, and the fields of their requests and answers."""
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline().decode())[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"{address}/openapi.json") as answer:
                described = json.load(answer)
        finally:
            server.terminate()
    schemas = described["components"]["schemas"]
    for route, methods in described["paths"].items():
        for method, operation in methods.items():
            yield (path := f"{method.upper()} {route}")
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for role, body in bodies.items():
                for media, content in body.get("content", {}).items():
                    where = f"{path} {role} {media} "
                    yield from _schema(content["schema"], where, schemas, role == "request")


def _schema(schema, path, schemas, is_request):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from _schema(choice, path, schemas, is_request)
    if "type" in schema:
        yield f"{path}: {schema['type']}"
    if is_request and schema.get("default"):
        yield f"{path} defaults to {schema['default']}"
    for value in schema.get("enum", ()):
        yield f"{path} may be {value}"
    if "items" in schema:
        yield from _schema(schema["items"], f"{path}[]", schemas, is_request)
    for name, field in schema.get("properties", {}).items():
        yield from _schema(field, f"{path}.{name}", schemas, is_request)
        if is_request and name in schema.get("required", ()):
            yield f"{NEEDS}{path.partition(' request')[0]} | {name}"


def fields(folder):
    """Yield the fields of what the commands print, and of the results' `to_dict`."""
    (folder / "note.md").write_text(NOTE)
    (folder / "acronymist.toml").write_text("select = ['undefined', 'unused']")
    (folder / "tokens.json").write_text('[{"id": "a", "tokens": ["An", "MRI"]}]')
    (folder / "pairs.tsv").write_text("heart rate\tHR\n")

    def lines_of(arguments):
        done = subprocess.run([*COMMAND, *arguments.split()], cwd=folder, capture_output=True)
        assert done.stdout, done.stderr
        return done.stdout.decode().splitlines()

    for arguments in JSON_OUTPUTS:
        lines = lines_of(arguments)
        for written in lines if "jsonl" in arguments else ["".join(lines)]:
            yield from _shape(json.loads(written), f"{arguments} | ")
    for arguments in CSV_OUTPUTS:
        for place, heading in enumerate(lines_of(arguments)[0].split(",")):
            yield f"{arguments} | column {place} is {heading}"
    results = [
        *acronymist.read(folder / "note.md"),
        acronymist.find(NOTE),
        *acronymist.check(NOTE, select=["undefined", "unused"]),
        acronymist.expand(NOTE),
        *acronymist.generate("heart rate"),
        *acronymist.lookup("MS"),
    ]
    for result in results:
        yield from _shape(json.loads(json.dumps(result.to_dict())), f"{type(result).__name__} | ")


def _shape(value, path):
    if isinstance(value, dict):
        for name, member in value.items():
            yield f"{path}.{name}"
            yield from _shape(member, f"{path}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from _shape(item, f"{path}[]")
    elif value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
