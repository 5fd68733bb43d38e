// Starts `bitdp lsp` for the open specs.

import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("bitdp").get<string>("command", "bitdp");
  client = new LanguageClient("bitdp", "bitdp", { command, args: ["lsp"] }, { documentSelector: [{ language: "bitdp" }] });
  try {
    await client.start();
  } catch {
    // An editor often has another PATH than the shell that installed the command.
    void window.showErrorMessage("bitdp did not start. Install the command, or give its path in the setting bitdp.command.");
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
