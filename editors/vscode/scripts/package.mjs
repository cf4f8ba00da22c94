// Packs a .vsix for this machine's platform, with the server inside.
// Usage: npm run package [-- OUTPUT_FOLDER]. $KAFKA_CONFIG_LSP names a server that is already built.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const extension = path.resolve(import.meta.dirname, "..");
const root = path.resolve(extension, "../..");
const executable = process.platform === "win32" ? "kafka-config-lsp.exe" : "kafka-config-lsp";
const target = `${process.platform}-${process.arch}`;
const { name, version } = JSON.parse(readFileSync(path.join(extension, "package.json"), "utf8"));
// npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
const fromCaller = (file) => path.resolve(process.env.INIT_CWD ?? ".", file);

function buildServer() {
  execFileSync("cargo", ["build", "--release", "--locked", "--package", name], { cwd: root, stdio: "inherit" });
  return path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release", executable);
}

const server = process.env.KAFKA_CONFIG_LSP ? fromCaller(process.env.KAFKA_CONFIG_LSP) : buildServer();
const serverVersion = execFileSync(server, ["--version"], { encoding: "utf8" }).trim();
if (serverVersion !== `${name} ${version}`) {
  throw new Error(`package.json has version ${version}, but the server is ${serverVersion}`);
}

const output = process.argv[2] ? fromCaller(process.argv[2]) : path.join(root, "dist");
const packagePath = path.join(output, `${name}-${version}-${target}.vsix`);
const stage = mkdtempSync(path.join(tmpdir(), "kafka-config-vsix-"));
try {
  for (const file of ["package.json", "README.md", "schema", "../../LICENSE"]) {
    cpSync(path.join(extension, file), path.join(stage, path.basename(file)), { recursive: true });
  }
  cpSync(realpathSync(server), path.join(stage, "bin", executable));
  await build({
    entryPoints: [path.join(extension, "src/extension.ts")],
    outfile: path.join(stage, "extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  mkdirSync(output, { recursive: true });
  await createVSIX({ cwd: stage, packagePath, target, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(stage, { recursive: true });
}
