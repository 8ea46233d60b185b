import pytest

import acronymist


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def document_of(write):
    def document_of(name, content, **options):
        (document,) = acronymist.read(write(name, content), **options)
        return document

    return document_of
