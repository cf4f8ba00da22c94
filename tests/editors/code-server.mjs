// Real VS Code (code-server) in headless Chromium, with the packed extension and a copy of ./workspace.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { CODE_SERVER, CHROMIUM, VSIX, SCREENSHOTS } = process.env;
const PATIENCE_MS = 90_000;

const PLAIN_WINDOW = {
  "chat.disableAIFeatures": true,
  "editor.fontFamily": "DejaVu Sans Mono",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Retries `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }
}

export class Editor {
  home = mkdtempSync(path.join(tmpdir(), "kafka-config-vscode-"));
  workspace = path.join(this.home, "shop");
  #server;
  #browser;

  constructor() {
    cpSync(path.join(import.meta.dirname, "workspace"), this.workspace, { recursive: true });
    this.write("../data/User/settings.json", JSON.stringify(PLAIN_WINDOW));
  }

  /** Opens the workspace, in Restricted Mode unless `trusted`. */
  async start({ trusted }) {
    const node = path.join(CODE_SERVER, "bin/node");
    const args = [
      path.join(CODE_SERVER, "share/code-server/out/node/entry.js"),
      `--config=${this.home}/config.yaml`,
      `--user-data-dir=${this.home}/data`,
      `--extensions-dir=${this.home}/extensions`,
    ];
    // Neither Rust nor the server is on this PATH: only the .vsix can supply the binary.
    const env = { HOME: this.home, PATH: path.join(this.home, "bin"), EXTENSIONS_GALLERY: "{}" };
    execFileSync(node, [...args, "--install-extension", VSIX], { env });

    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
    args.push("--disable-telemetry", "--disable-update-check", "--disable-proxy");
    if (trusted) args.push("--disable-workspace-trust");
    this.#server = spawn(node, args, { env, detached: true });
    const origin = await listeningOrigin(this.#server);

    this.#browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    });
    this.page = await this.#browser.newPage({ viewport: { width: 1000, height: 720 }, deviceScaleFactor: 1.5 });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await this.page.goto(`${origin}/?folder=${this.workspace}`);
    await this.page.getByRole("treeitem", { name: "billing" }).waitFor();
    await this.command("View: Toggle Primary Side Bar Visibility");
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      process.kill(-this.#server.pid, "SIGKILL");
      await once(this.#server, "exit");
    }
    rmSync(this.home, { recursive: true, maxRetries: 10 });
  }

  write(file, text, mode) {
    const target = path.join(this.workspace, file);
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, text, { mode });
  }

  configure(settings) {
    this.write(".vscode/settings.json", JSON.stringify(settings));
  }

  /** Types into the quick input that is open, and takes the entry with this label. */
  async pick(typed, label) {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().click();
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async open(file) {
    await this.page.keyboard.press("F1");
    await this.pick(path.join(this.workspace, file), path.basename(file));
    await this.page.locator(`.monaco-editor[data-uri$="${file}"] .view-line`).first().waitFor();
  }

  /** The active editor's lines, inlay hints included. */
  async text() {
    const lines = await this.page.locator(".editor-instance .view-lines").first().innerText();
    return lines.replaceAll("\u00a0", " ");
  }

  squiggle(severity) {
    return this.page.locator(`.editor-instance .squiggly-${severity}`).first();
  }

  /** Rests the mouse on a squiggle until the hover holds `text`. */
  async hover(severity, text) {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    await eventually(async () => {
      const { x, y, width, height } = await this.squiggle(severity).boundingBox();
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
      await hover.waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Drags the hover's lower edge down, as it opens too short for its text. */
  async enlargeHover() {
    const { x, y, width, height } = await this.page.locator(".monaco-resizable-hover:visible").boundingBox();
    await this.page.mouse.move(x + width / 2, y + height - 20);
    await this.page.mouse.move(x + width / 2, y + height - 1);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2, this.page.viewportSize().height - 30, { steps: 5 });
    await this.page.mouse.up();
    await this.page.mouse.move(x + width / 2, y + height / 2);
  }

  /** A heading of the Markdown preview in the active tab. */
  heading(name) {
    return this.page
      .frameLocator("iframe.webview:visible")
      .frameLocator("#active-frame")
      .getByRole("heading", { name });
  }

  async screenshot(name) {
    await this.page?.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`), animations: "disabled" });
  }
}

function listeningOrigin(server) {
  return new Promise((resolve, reject) => {
    let errors = "";
    server.stderr.on("data", (text) => (errors += text));
    server.once("exit", (status) => reject(new Error(`code-server exited with status ${status}:\n${errors}`)));
    createInterface({ input: server.stdout }).on("line", (line) => {
      const origin = line.match(/listening on (http:\/\/127\.0\.0\.1:\d+)/)?.[1];
      if (origin) resolve(origin);
    });
  });
}
