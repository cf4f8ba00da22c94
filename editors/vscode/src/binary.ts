import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";

const NAME = "kafka-config-lsp";

/** The program to run: the configured one, else the bundled one, else the one on PATH. */
export function findBinary(extensionPath: string): string {
  const configured = workspace.getConfiguration("kafkaConfig").get<string | null>("server.path")?.trim();
  if (!configured) {
    const bundled = path.join(extensionPath, "bin", process.platform === "win32" ? `${NAME}.exe` : NAME);
    return existsSync(bundled) ? bundled : NAME;
  }
  if (/^~[/\\]/.test(configured)) {
    return path.join(homedir(), configured.slice(2));
  }
  if (path.isAbsolute(configured) || path.basename(configured) === configured) {
    return configured;
  }
  // Even when the user wrote the relative path, it is the workspace that supplies the file.
  const folder = workspace.workspaceFolders?.[0];
  if (!folder || !workspace.isTrusted) {
    throw new Error(`the relative path ${configured} needs a trusted workspace folder`);
  }
  return path.resolve(folder.uri.fsPath, configured);
}

/** Runs the program once, because the language client's own errors do not say why a start failed. */
export async function readVersion(binary: string, cwd: string): Promise<string> {
  const { stdout } = await promisify(execFile)(binary, ["--version"], { cwd, timeout: 30_000 }).catch(
    (error: unknown) => {
      const { code, message } = error as NodeJS.ErrnoException;
      const reasons: Record<string, string> = { ENOENT: "was not found", EACCES: "is not executable" };
      throw new Error(`${binary} ${reasons[code ?? ""] ?? `failed (${message.trim()})`}`);
    },
  );
  if (!stdout.startsWith(NAME)) {
    throw new Error(`${binary} is not ${NAME}`);
  }
  return stdout.trim();
}
