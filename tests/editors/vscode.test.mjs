import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { Editor, eventually } from "./code-server.mjs";

/** An editor for one group of tests, and an `it` that leaves a screenshot when a test fails. */
function useEditor(options, prepare) {
  const editor = new Editor();
  before(async () => {
    prepare?.(editor);
    await editor.start(options);
  });
  after(() => editor.stop());
  const test = (name, body) =>
    it(name, () =>
      body().catch(async (error) => {
        await editor.screenshot(`failed-${name.replaceAll(/\W+/g, "-")}`);
        throw error;
      }),
    );
  const shows = (severity) => editor.squiggle(severity).waitFor({ state: "attached" });
  const clears = (severity) => editor.squiggle(severity).waitFor({ state: "detached" });
  return { editor, test, shows, clears };
}

describe("VS Code", () => {
  const { editor, test, shows, clears } = useEditor({ trusted: true });

  test("the budget's hover links to the guide", async () => {
    await editor.open("billing/application.yml");
    await shows("warning");
    const hover = await editor.hover("warning", "When a smaller batch is not enough");
    await editor.enlargeHover();
    await editor.screenshot("readme");
    await hover.getByText("When a smaller batch is not enough").click();
    await editor.heading("When a smaller batch is not enough").waitFor();
    await editor.screenshot("guide");
    await editor.command("View: Close Editor");
  });

  for (const file of ["billing/application.yml", "clients/consumer.properties", "clients/client.config"]) {
    test(`warning, hover, quick fix and all-clear in ${file}`, async () => {
      const name = path.basename(file);
      await editor.open(file);
      await shows("warning");
      await eventually(async () => assert.match(await editor.text(), /500.*%/, "an inlay hint"));

      const hover = await editor.hover("warning", "poll-budget-tight");
      await hover.locator(".rendered-markdown", { hasText: "200 s" }).waitFor();
      await editor.screenshot(`${name}-hover`);

      await editor.page.mouse.down();
      await editor.page.mouse.up();
      await editor.page.keyboard.press("Control+.");
      await editor.page.locator(".action-widget .monaco-list-row.focused", { hasText: "375" }).waitFor();
      await editor.screenshot(`${name}-fixes`);
      await editor.page.keyboard.press("Enter");

      await clears("warning");
      assert.match(await editor.text(), /records(: |=)375/);
    });
  }

  test("editor settings take effect at once", async () => {
    await editor.open("clients/undeclared.properties");
    editor.configure({ "kafkaConfig.p99": "2s" });
    await shows("error");
    editor.configure({ "kafkaConfig.p99": "250ms", "kafkaConfig.safetyFactor": 3 });
    await shows("warning");
    editor.configure({});
    await clears("warning");
  });

  test("a settings file written by another program takes effect at once", async () => {
    editor.write(".kafka-config-lsp.yml", "p99: 2s\n");
    await shows("error");
    rmSync(path.join(editor.workspace, ".kafka-config-lsp.yml"));
    await clears("error");
  });

  test("a file keeps a language that is not ours, and is still checked", async () => {
    editor.configure({ "files.associations": { "undeclared.properties": "plaintext" }, "kafkaConfig.p99": "2s" });
    await editor.page.locator(".statusbar").getByText("Plain Text", { exact: true }).waitFor();
    await shows("error");
    editor.configure({});
    await clears("error");
  });

  test("an untitled buffer is checked", async () => {
    await editor.command("File: New Untitled Text File");
    await editor.page.locator('.monaco-editor[data-uri^="untitled:"]').waitFor();
    await editor.command("Change Language Mode");
    await editor.pick("Properties", "Properties");
    await editor.page.keyboard.insertText("# kafka-config: p99=2s\nmax.poll.records=500");
    await shows("error");
  });

  test("a server that cannot start is named, and the restart command recovers", async () => {
    editor.configure({ "kafkaConfig.server.path": "tools/server" });
    await editor.page.locator(".notification-toast", { hasText: "shop/tools/server was not found" }).waitFor();
    await clears("error");
    await editor.screenshot("cannot-start");

    editor.write("tools/server", `#!/bin/sh\nexec "${process.env.KAFKA_CONFIG_LSP}" "$@"\n`, 0o755);
    await editor.command("Kafka Config: Restart Server");
    await shows("error");
  });

  test("a finding links to its rule's page", async () => {
    const hover = await editor.hover("error", "poll-budget-exceeded");
    await hover.locator("a.code-link").click();
    await editor.heading("poll-budget-exceeded").waitFor();
    await editor.screenshot("rule-page");
  });

  test("the log names the binary", async () => {
    await editor.command("Kafka Config: Show Log");
    await editor.page
      .locator(".output-view .view-line", { hasText: /Starting\skafka-config-lsp\s\d/ })
      .first()
      .waitFor();
  });
});

describe("VS Code in Restricted Mode", () => {
  const { editor, test, shows } = useEditor({ trusted: false }, (editor) => {
    editor.write("server", `#!/bin/sh\n: > "${editor.workspace}/ran"\n`, 0o755);
    editor.configure({ "kafkaConfig.server.path": path.join(editor.workspace, "server") });
  });

  test("files are checked, but the workspace cannot choose the binary", async () => {
    await editor.page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
    await editor.open("billing/application.yml");
    await shows("warning");
    assert.ok(!existsSync(path.join(editor.workspace, "ran")));
  });
});
