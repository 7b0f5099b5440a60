"""The real server, in a process of its own, through pytest-lsp's client."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager

import pytest
from support import run_cli
from support.texts import CMATH, INVALID, VALID, maker, making, write

pytest_lsp = pytest.importorskip("pytest_lsp")
types = pytest.importorskip("lsprotocol.types")


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.version = client, folder, 0

    def uri(self, name):
        return (self.folder / name).as_uri()

    def open(self, name, text):
        item = types.TextDocumentItem(self.uri(name), "mlir", 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, name):
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def at(self, name, line, character):
        document = types.TextDocumentIdentifier(self.uri(name))
        return {"text_document": document, "position": types.Position(line, character)}

    async def hover(self, *place):
        return await self.client.text_document_hover_async(types.HoverParams(**self.at(*place)))

    async def definition(self, *place):
        params = types.DefinitionParams(**self.at(*place))
        return await self.client.text_document_definition_async(params)

    async def complete(self, *place):
        params = types.CompletionParams(**self.at(*place))
        found = await self.client.text_document_completion_async(params)
        return {item.label: item for item in found.items}

    async def diagnostics(self, name):
        await self.hover(name, 0, 0)  # Its reply follows all that was published before.
        return list(self.client.diagnostics[self.uri(name)])


@asynccontextmanager
async def editing(folder, *flags):
    client = pytest_lsp.make_test_lsp_client()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await client.start_io(sys.executable, "-m", "irdlvm", "lsp", *map(str, flags))
    try:
        async with asyncio.timeout(120):
            capabilities = pytest_lsp.client_capabilities("visual-studio-code")
            params = types.InitializeParams(capabilities=capabilities, root_uri=folder.as_uri())
            await client.initialize_session(params)
            yield Editor(client, folder)
            assert not client.messages
    finally:
        await client.shutdown_session()
        await client.stop()


def span(found):
    return found.start.line, found.start.character, found.end.character


def test_a_program(tmp_path):
    async def session():
        async with editing(tmp_path, "--irdl-file", CMATH) as editor:
            editor.open("a.mlir", INVALID)
            [found] = await editor.diagnostics("a.mlir")
            assert (span(found.range), found.severity) == ((1, 7, 19), 1)
            assert "expected 'f32' but got 'f64'" in found.message
            assert found.related_information[0].location.uri == CMATH.as_uri()

            editor.type("a.mlir", VALID)
            assert await editor.diagnostics("a.mlir") == []
            hover = await editor.hover("a.mlir", 1, 12)
            assert "cmath.norm(value: !cmath.complex<%t>) -> (norm: %t)" in hover.contents.value
            assert "func.return(" in (await editor.hover("a.mlir", 4, 4)).contents.value
            assert await editor.hover("a.mlir", 1, 3) is None
            assert await editor.hover("a.mlir", 99, 99) is None

            lines = CMATH.read_text().splitlines()
            operation = await editor.definition("a.mlir", 1, 12)
            assert operation.uri == CMATH.as_uri()
            assert "irdl.operation @norm" in lines[operation.range.start.line]
            type_ = await editor.definition("a.mlir", 0, 26)
            assert "irdl.type @complex" in lines[type_.range.start.line]

            editor.type("a.mlir", '%0 = "cmath.\n%1 = ari\n%2 = x : !cmath.\n// cmath.\n')
            items = await editor.complete("a.mlir", 0, 12)
            assert set(items) == {f"cmath.{name}" for name in ("make", "re", "im", "norm", "mul")}
            assert span(items["cmath.re"].text_edit.range) == (0, 6, 12)
            assert "arith.addi" in await editor.complete("a.mlir", 1, 8)
            assert list(await editor.complete("a.mlir", 2, 16)) == ["!cmath.complex"]
            assert await editor.complete("a.mlir", 3, 9) == {}

            # Columns count UTF-16 units, and only CR and LF end a line.
            line = 'func.func private @"😀\u2028é"() "cmath.make"() : () -> ()'
            editor.type("a.mlir", f"\r\n{line}\r\n")
            start = line.index('"cmath') + 1
            assert span((await editor.diagnostics("a.mlir"))[0].range) == (1, start, start + 12)
            assert span((await editor.hover("a.mlir", 1, start + 2)).range)[1] == start + 1

            editor.close("a.mlir")
            assert await editor.diagnostics("a.mlir") == []

    asyncio.run(session())


def test_a_dialect_and_a_program_that_uses_it(tmp_path):
    name = "include/own.irdl.mlir"
    write(tmp_path, {name: maker("own"), "other/broken.irdl.mlir": "irdl.dialect @broken {"})

    async def session():
        async with editing(tmp_path) as editor:
            editor.open("test/a.mlir", making("own"))
            editor.open(name, maker("own"))
            assert await editor.diagnostics("test/a.mlir") == await editor.diagnostics(name) == []

            editor.type(name, maker("own", "f32"))  # Not saved.
            [found] = await editor.diagnostics("test/a.mlir")
            assert "expected 'f32' but got 'i32'" in found.message

            editor.type(name, maker("own", "5 : i32"))
            [found] = await editor.diagnostics(name)
            assert ("unsatisfiable" in found.message, found.range.start.line) == (True, 1)

            editor.type(name, maker("own").replace("out: %t", "out: %u"))
            assert (await editor.diagnostics(name))[0].range.start.line == 3
            assert await editor.diagnostics("test/a.mlir") != []

            editor.close(name)
            assert await editor.diagnostics("test/a.mlir") == []
            assert (await editor.definition("test/a.mlir", 0, 8)).uri == editor.uri(name)

    asyncio.run(session())


def exchange(*messages):
    """The replies by id, the published diagnostics, and the exit status."""
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    done = run_cli("lsp", stdin="".join(f"Content-Length: {len(x)}\r\n\r\n{x}" for x in bodies))
    found = [json.loads(x.partition("\n\n")[2]) for x in done.stdout.split("Content-Length")[1:]]
    published = [x["params"] for x in found if "method" in x]
    return {x["id"]: x for x in found if "id" in x}, published, done.returncode


DOCUMENT = {"uri": "file:///nowhere/a.mlir"}
START = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
OPEN = {
    "method": "textDocument/didOpen",
    "params": {
        "textDocument": {**DOCUMENT, "languageId": "mlir", "version": 0, "text": "module {}"}
    },
}


def hovering(number):
    place = {"textDocument": DOCUMENT, "position": {"line": 0, "character": 1}}
    return {"id": number, "method": "textDocument/hover", "params": place}


def test_the_order_of_the_protocol():
    stop = {"id": 3, "method": "shutdown"}
    messages = hovering(1), START, OPEN, hovering(2), stop, hovering(4), {"method": "exit"}
    replies, _, status = exchange(*messages)
    assert [replies[n]["error"]["code"] for n in (1, 4)] == [-32002, -32600]
    assert replies[2]["result"]["contents"]["kind"] == "plaintext"
    assert "`" not in replies[2]["result"]["contents"]["value"]
    assert (status, exchange(START, {"method": "exit"})[2]) == (0, 1)


def test_stale_edits_are_not_checked():
    edits = [
        {
            "method": "textDocument/didChange",
            "params": {
                "textDocument": {**DOCUMENT, "version": n},
                "contentChanges": [{"text": f"module @m{n} {{}}"}],
            },
        }
        for n in range(1, 51)
    ]
    _, published, _ = exchange(START, OPEN, *edits, hovering(1))
    assert published[-1]["version"] == 50 and len(published) < 25


def test_a_dialect_that_is_added_later_is_found(tmp_path):
    async def session():
        async with editing(tmp_path) as editor:
            editor.open("a.mlir", '"late.op"() : () -> ()')
            assert len(await editor.diagnostics("a.mlir")) == 1
            (tmp_path / "new").mkdir()
            (tmp_path / "new/late.irdl.mlir").write_text(
                "irdl.dialect @late { irdl.operation @op }"
            )
            event = types.FileEvent(editor.uri("new/late.irdl.mlir"), types.FileChangeType.Created)
            change = types.DidChangeWatchedFilesParams([event])
            editor.client.workspace_did_change_watched_files(change)
            assert await editor.diagnostics("a.mlir") == []

    asyncio.run(session())


def test_an_unchanged_operation_is_linted_again_when_a_type_changes(tmp_path):
    text = """irdl.dialect @d {
      irdl.type @t { %p = irdl.is i1  irdl.parameters(p: %p) }
      irdl.operation @op { %p = irdl.is  i1  %t = irdl.parametric @d::@t<%p>  irdl.results(r: %t) }
    }"""

    async def session():
        async with editing(tmp_path) as editor:
            editor.open("d.irdl.mlir", text)
            assert await editor.diagnostics("d.irdl.mlir") == []
            editor.type("d.irdl.mlir", text.replace("is i1", "is i2"))
            assert "unsatisfiable" in (await editor.diagnostics("d.irdl.mlir"))[0].message

    asyncio.run(session())
