import { commands, type ExtensionContext, languages, type LogOutputChannel, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { findBinary, readVersion } from "./binary";

const TITLE = "Kafka Config";

// Saved files are chosen by name: the `properties` language also covers .npmrc and .gitconfig,
// and the Spring and Quarkus extensions give these files languages of their own.
const DOCUMENTS = [
  { scheme: "file", pattern: "**/*.{properties,config,yml,yaml}" },
  { scheme: "untitled", pattern: "**/*.{properties,config,yml,yaml}" },
  { scheme: "untitled", language: "properties" },
  { scheme: "untitled", language: "yaml" },
];

let client: LanguageClient | undefined;
/** The latest start, which the next one waits for. Unset until a document needs the server. */
let starting: Promise<void> | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel(TITLE, { log: true });
  const restart = () => (starting = (starting ?? Promise.resolve()).then(() => start(context.extensionPath, log)));
  const startIfNeeded = () => {
    if (!starting && workspace.textDocuments.some((document) => languages.match(DOCUMENTS, document))) {
      void restart();
    }
  };

  context.subscriptions.push(
    log,
    commands.registerCommand("kafkaConfig.restart", restart),
    commands.registerCommand("kafkaConfig.showLog", () => {
      log.show();
    }),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidGrantWorkspaceTrust(() => starting && restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (starting && change.affectsConfiguration("kafkaConfig.server")) {
        await restart();
      } else if (change.affectsConfiguration("kafkaConfig")) {
        await starting;
        await client?.sendNotification(DidChangeConfigurationNotification.type, {
          settings: { kafkaConfig: serverSettings() },
        });
      }
    }),
  );
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

function serverSettings(): object {
  return { ...workspace.getConfiguration().get<object>("kafkaConfig"), server: undefined };
}

async function start(extensionPath: string, log: LogOutputChannel): Promise<void> {
  await deactivate().catch((error: unknown) => {
    log.warn(`The old server did not stop cleanly: ${String(error)}`);
  });
  try {
    const command = findBinary(extensionPath);
    // Windows looks for a bare name in the working directory first, so that must not be the workspace.
    const cwd = extensionPath;
    log.info(`Starting ${await readVersion(command, cwd)} from ${command}`);
    const started = new LanguageClient(
      "kafkaConfig",
      TITLE,
      { command, args: ["server"], options: { cwd } },
      { documentSelector: DOCUMENTS, initializationOptions: serverSettings, outputChannel: log },
    );
    await started.start();
    client = started;
  } catch (error) {
    void reportFailure(error instanceof Error ? error.message : String(error), log);
  }
}

async function reportFailure(reason: string, log: LogOutputChannel): Promise<void> {
  const message = `${TITLE} cannot start its server: ${reason}. Check the setting kafkaConfig.server.path.`;
  log.error(message);
  if (await window.showErrorMessage(message, "Open Setting")) {
    await commands.executeCommand("workbench.action.openSettings", "kafkaConfig.server.path");
  }
}
