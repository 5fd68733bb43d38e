// Starts `bitdp lsp` for the open specs.

import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("bitdp").get<string>("command", "bitdp");
  client = new LanguageClient("bitdp", "bitdp", { command, args: ["lsp"] }, { documentSelector: [{ language: "bitdp" }] });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
