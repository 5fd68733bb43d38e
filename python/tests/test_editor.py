"""`bitdp lsp`, through the client of pytest-lsp."""

import sysconfig
from collections.abc import AsyncIterator
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

pytestmark = pytest.mark.asyncio

DOCUMENT = types.TextDocumentIdentifier("file:///rows.bdp")
SPEC = """problem rows;
input n: 1..=9;
input item: { size: 0..9 };
state row: bits(n);
steps n;
/* 👑 */ transition for next in bits(n) where popcount(next) * popcount(row) < item.size -> row = next;
aggregate count;
""".replace("\n", "\r\n")


@pytest_lsp.fixture(config=ClientServerConfig([str(Path(sysconfig.get_path("scripts"), "bitdp")), "lsp"]))
async def client(lsp_client: LanguageClient) -> AsyncIterator[None]:
    await lsp_client.initialize_session(types.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code")))
    lsp_client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(DOCUMENT.uri, "bitdp", 1, SPEC))
    )
    await lsp_client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    yield
    await lsp_client.shutdown_session()


def at(words: str, text: str = SPEC) -> types.Position:
    *above, before = text[: text.index(words)].split("\r\n")
    return types.Position(len(above), len(before.encode("utf-16-le")) // 2)


async def change(client: LanguageClient, text: str) -> list[types.Diagnostic]:
    document = types.VersionedTextDocumentIdentifier(uri=DOCUMENT.uri, version=2)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(document, [types.TextDocumentContentChangeWholeDocument(text)])
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return list(client.diagnostics[DOCUMENT.uri])


async def test_two_mistakes_give_two_messages(client: LanguageClient) -> None:
    text = SPEC.replace("steps n", "steps n +").replace("row = next", "row = (next")
    assert [own.range.start for own in await change(client, text)] == [at(";\r\n/*", text), at("(next;", text)]


async def test_the_plan_and_what_is_in_its_way(client: LanguageClient) -> None:
    [obstacle] = client.diagnostics[DOCUMENT.uri]
    assert "not sweep" in obstacle.message and obstacle.range.start.line == 5
    whole = types.Range(types.Position(0, 0), types.Position(99, 0))
    [hint] = await client.text_document_inlay_hint_async(types.InlayHintParams(DOCUMENT, whole)) or []
    assert (hint.label, hint.position) == ("plan: transfer", types.Position(6, 16))
    assert await change(client, SPEC.replace("popcount(next) * popcount(row) < item.size", "row & next == 0")) == []


@pytest.mark.parametrize(
    ("words", "shown", "defined"),
    [
        ("next) *", "next: a mask of width `n`", "next in"),
        ("row = next", "row: a mask of width `n`", "row: bits"),
        ("size ->", "size: an integer", "size: 0"),
        ("popcount", "The number of positions", None),
        ("aggregate", "plan: transfer", None),
    ],
)
async def test_hover_and_definition(client: LanguageClient, words: str, shown: str, defined: str | None) -> None:
    hover = await client.text_document_hover_async(types.HoverParams(DOCUMENT, at(words)))
    assert hover and isinstance(hover.contents, types.MarkupContent) and shown in hover.contents.value
    place = await client.text_document_definition_async(types.DefinitionParams(DOCUMENT, at(words)))
    assert (place.range.start if isinstance(place, types.Location) else place) == (defined and at(defined))


async def test_completion_in_a_statement_that_does_not_parse(client: LanguageClient) -> None:
    text = SPEC.replace("item.size -> row = next", "item. -> row = ")
    await change(client, text)

    async def offered(words: str) -> set[str]:
        items = await client.text_document_completion_async(types.CompletionParams(DOCUMENT, at(words, text)))
        return {item.label for item in (items.items if isinstance(items, types.CompletionList) else items or [])}

    assert await offered(" -> row") == {"size"}
    assert await offered(";\r\naggregate") >= {"n", "row", "next", "popcount", "accept"}
