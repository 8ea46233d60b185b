import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from asking import DIRECT, FORM, form, send, zipped
from reading import pdf

import acronymist

TEXT = "😀 The heart rate (HR) rose. The HR fell in the QXZ."


def upload(server, name, data, route="/v1/find/file", **fields):
    return send(server + route, form("file", {name: data}, **fields), FORM)


def answer(server, verb, described_by, **body):
    """Return a verb's answer, which must be what the OpenAPI description promises."""
    from acronymist.server import schemas

    status, content = send(f"{server}/v1/{verb}", body)
    assert status == 200, content
    getattr(schemas, described_by).model_validate(content)
    return content


def plain(results):
    return json.loads(json.dumps([each.to_dict() for each in results]))


def test_health_and_description(server):
    assert send(f"{server}/health")[1]["status"] == "ok"
    verbs = "find find/file tag generate check expand lookup query define".split()
    verbs += ["review", "review/options", "review/download"]
    assert set(send(f"{server}/openapi.json")[1]["paths"]) == {
        "/health",
        *(f"/v1/{verb}" for verb in verbs),
    }


@pytest.mark.parametrize("padding", [0, 60_000], ids=["thread", "process"])
def test_find(server, padding):
    text = " " * padding + TEXT
    found = answer(server, "find", "Found", text=text)
    assert [each["long_form"] for each in found["definitions"]] == ["heart rate"]
    assert [text[each["start"] : each["end"]] for each in found["mentions"]] == ["HR", "HR", "QXZ"]


def test_the_other_verbs_answer_as_the_functions_do(server):
    sentences = [["Many", "GPUs", "idle"], []]
    assert answer(server, "tag", "Tagged", sentences=sentences)["labels"] == acronymist.tag(
        sentences
    )
    generated = answer(server, "generate", "Generated", phrase="heart rate", n=3)["candidates"]
    assert [each["text"] for each in generated] == [
        each.text for each in acronymist.generate("heart rate", 3)
    ]
    findings = answer(server, "check", "Checked", text=TEXT)["findings"]
    assert findings == plain(acronymist.check(TEXT)) != []
    assert answer(server, "check", "Checked", text=TEXT, allow=["QXZ"])["findings"] == []
    expanded = answer(server, "expand", "Expanded", text=TEXT, append=True)
    assert "The HR (heart rate) fell" in expanded["text"]
    senses = answer(server, "lookup", "LookedUp", short="HR")["senses"]
    assert (
        [each["long"] for each in senses] == [each.long for each in acronymist.lookup("HR")] != []
    )


def test_a_query_is_rewritten(server):
    rewritten = answer(server, "query", "Rewritten", text="ECG in athletes", field="title")
    assert rewritten["lucene"] == acronymist.rewrite_query("ECG in athletes").to_lucene("title")
    assert "electrocardiogram" in rewritten["pubmed"]


def test_expand_edits_only_the_prose_of_markup(server):
    text = "The heart rate (HR) rose. The HR fell. % HR\n"
    expanded = answer(server, "expand", "Expanded", text=text, markup="latex")
    assert expanded["text"] == "The heart rate (HR) rose. The heart rate fell. % HR\n"
    status, problem = send(f"{server}/v1/expand", {"text": text, "markup": "pdf"})
    assert (status, "cannot be edited" in problem["detail"]) == (422, True)


def test_a_request_may_name_its_language(server):
    text = "The heart rate (HR) rose. An HR of two is low."
    german = answer(server, "expand", "Expanded", text=text, language="de")["text"]
    assert german == acronymist.expand(text, language="de").text != acronymist.expand(text).text
    for status, problem in (
        send(f"{server}/v1/find", {"text": text, "language": "?"}),
        upload(server, "a.txt", text, language="?"),
    ):
        assert (status, "no language code" in problem["detail"]) == (422, True)


def test_the_first_pages_routes_still_answer(server):
    for _, shown in (
        send(f"{server}/view", {"text": TEXT}),
        upload(server, "a.txt", TEXT, "/view/file"),
    ):
        assert ">heart rate</mark>" in shown["html"]
        assert "QXZ is not defined" in shown["html"]
        assert shown["notes"] == []


def test_scripts_have_their_type_whatever_the_system_says(server):
    with DIRECT.open(f"{server}/static/page/page.js") as script:
        assert script.headers.get_content_type() == "text/javascript"
    assert send(f"{server}/static/page/..%2Fapp.py")[0] == 404


def test_an_uploaded_pdf(server):
    _, found = upload(server, "a.pdf", pdf([(50, 700, TEXT[2:])]), include_text="true")
    (document,) = found["documents"]
    assert document["text"] == TEXT[2:]
    assert document["definitions"][0]["location"] == {"path": "a.pdf", "page": 1}


def test_an_upload_with_a_bad_record_gives_the_rest(server):
    data = gzip.compress(b'{"id": "a", "body": "x"}\n{oops\n')
    _, found = upload(server, "a.jsonl.gz", data, text_field="body")
    assert [each["id"] for each in found["documents"]] == ["a"]
    assert [error[:28] for error in found["errors"]] == ["a.jsonl.gz:2: not valid JSON"]


def test_an_uploaded_latex_file_opens_no_other(server, server_folder):
    secret = server_folder / "secret.tex"
    secret.write_text("SECRET")
    source = rf"Before \input{{secret}} \input{{{secret}}} after".encode()
    _, found = upload(server, f"{server_folder}/a.tex", source, include_text="true")
    assert found["documents"][0]["text"] == "Before after"
    assert list(server_folder.iterdir()) == [secret]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("find", b"{oops", 422, "not valid JSON"),
        ("find", b'{"text": "\xff"}', 400, "'utf-8' codec can't decode"),
        ("find", b"", 422, "the body: field required"),
        ("find", {"txt": "a"}, 422, "text: field required; txt: extra inputs"),
        ("find", {"text": 3}, 422, "text: input should be a valid string"),
        ("find/file", {"text": "a"}, 415, "multipart form"),
        ("tag", {"sentences": ["a b"]}, 422, "sentences.0: input should be a valid list"),
        ("generate", {"phrase": "?"}, 422, "no letter or digit"),
        ("generate", {"phrase": "a" * 501}, 422, "the limit is 500"),
        ("generate", {"phrase": "a", "n": 0}, 422, "n: input should be greater"),
        ("check", {"text": "a", "select": ["\ud800"]}, 422, "there is no rule"),
    ],
)
def test_bad_input_is_told_the_cause(server, route, body, status, cause):
    got, problem = send(f"{server}/v1/{route}", body)
    assert got == status
    assert cause in problem["detail"]


def test_a_bad_file_is_told_the_cause(server):
    assert upload(server, "a.pdf", b"%PDF-1") == (422, {"detail": "a.pdf: the PDF is truncated"})
    assert "files go to /v1/find/file" in upload(server, "a.txt", b"a", "/v1/find")[1]["detail"]


def test_the_limits(serving):
    limits = "--max-body-bytes", "20000", "--max-characters", "1000", "--max-member-bytes", "900000"
    with serving(*limits, "--fast") as server:
        for body in (b" " * 3_000_000, iter([b" " * 15_000] * 2)):
            status, problem = send(f"{server}/v1/find", body)
            assert (status, "limit of 0.02 MB" in problem["detail"]) == (413, True)
        assert send(f"{server}/v1/find", b'{"text": "a"}'.ljust(20_000))[0] == 200
        assert "limit of 1,000" in send(f"{server}/v1/find", {"text": "a" * 1001})[1]["detail"]
        records = gzip.compress(b'{"text": "a"}\n' * 10_000)
        assert "records together are over" in upload(server, "a.gz", records)[1]["detail"]
        _, problem = upload(server, "big.pdf", b" " * 30_000)
        assert problem["detail"].startswith("big.pdf is over the limit of 0.02 MB")
        bomb = form("files", {"a.zip": zipped({"a.md": " " * 1_000_000})})
        _, problem = send(f"{server}/v1/review", bomb, FORM)
        assert problem["detail"].startswith("a.zip: unpacked, it is over the limit of 0.9 MB")


def test_small_requests_are_answered_during_a_large_upload(server):
    answered = 0
    with ThreadPoolExecutor() as threads:
        large = threads.submit(upload, server, "a.txt", TEXT.encode() * 6_000)
        while not large.done():
            assert send(f"{server}/v1/find", {"text": TEXT})[0] == 200
            answered += 1
    assert len(large.result()[1]["documents"][0]["definitions"]) == 6_000
    assert answered > 10


def test_a_port_that_is_taken(server, command):
    done = command("serve", "--port", server.rpartition(":")[2], status=2)
    assert "address already in use" in done.stderr
