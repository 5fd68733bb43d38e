//! `bitdp lsp`: a language server on standard input and output.

use crate::document::Document;
use crate::failure::{Doing, Result, Status};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::collections::HashMap;

#[derive(clap::Args)]
pub struct Arguments {
    /// Some editors pass this. There is no other way to connect
    #[arg(long, hide = true)]
    stdio: bool,
}

/// The open documents, by their addresses.
#[derive(Default)]
struct Server(HashMap<String, Document>);

fn address(parameters: &Value) -> &str {
    parameters["textDocument"]["uri"].as_str().unwrap_or_default()
}

impl Server {
    fn respond(&self, Request { id, method, params }: Request) -> Response {
        let answer: fn(&Document, &Value) -> Option<Value> = match &method[..] {
            "textDocument/hover" => Document::hover,
            "textDocument/definition" => Document::definition,
            "textDocument/completion" => Document::completions,
            "textDocument/inlayHint" => Document::hints,
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no `{method}`")),
        };
        Response::new_ok(id, self.0.get(address(&params)).and_then(|document| answer(document, &params)))
    }

    /// Gives the diagnostics of a document that has changed.
    fn note(&mut self, Notification { method, params }: Notification) -> Option<Notification> {
        let text = match &method[..] {
            "textDocument/didOpen" => Some(params["textDocument"]["text"].as_str()?),
            "textDocument/didChange" => Some(params["contentChanges"].as_array()?.last()?["text"].as_str()?),
            "textDocument/didClose" => None,
            _ => return None,
        };
        let (uri, document) = (address(&params), text.map(Document::new));
        let found = json!({ "uri": uri, "diagnostics": document.as_ref().map_or(Vec::new(), Document::diagnostics) });
        self.0.remove(uri);
        self.0.extend(document.map(|document| (uri.into(), document)));
        Some(Notification::new("textDocument/publishDiagnostics".into(), found))
    }
}

impl Arguments {
    pub fn run(&self) -> Result {
        let ((connection, threads), mut server) = (Connection::stdio(), Server::default());
        let broken = |error| Status::Io.because(format!("the editor does not follow the protocol: {error}"));
        // Each change comes as the whole text.
        let capabilities = json!({
            "textDocumentSync": 1,
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "inlayHintProvider": true,
        });
        connection.initialize(capabilities).map_err(broken)?;
        for message in &connection.receiver {
            let reply = match message {
                Message::Request(request) if connection.handle_shutdown(&request).map_err(broken)? => break,
                Message::Request(request) => Some(server.respond(request).into()),
                Message::Notification(notification) => server.note(notification).map(Message::from),
                Message::Response(_) => None,
            };
            if reply.is_some_and(|reply| connection.sender.send(reply).is_err()) {
                break;
            }
        }
        drop(connection);
        threads.join().doing("talk to the editor")
    }
}
