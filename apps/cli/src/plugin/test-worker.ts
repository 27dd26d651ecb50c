// Runs on a thread of its own, which the command can end.
import { parentPort, workerData } from 'node:worker_threads';
import { loadPlugin, readDocument } from '@berth/host';
import { checkPlugin, type CheckResult, type PluginSettings, type Step } from '@berth/testkit';

export interface TestJob {
  readonly specifier: string;
  readonly settings: Pick<PluginSettings, 'options' | 'only' | 'seed' | 'runs'>;
}

export type TestMessage =
  | { readonly loaded: { readonly name: string; readonly version: string } }
  | { readonly step: Step }
  | { readonly results: CheckResult[] };

const { specifier, settings } = workerData as TestJob;
const send = (message: TestMessage) => parentPort!.postMessage(message);

// Left with nothing to wait for, the thread would end as if the plugin had called process.exit.
parentPort!.ref();

const plugin = await loadPlugin(specifier, process.cwd());
send({ loaded: { name: plugin.name, version: plugin.version } });
const results = await checkPlugin(plugin, {
  ...settings,
  context: { readDocument },
  onStep: (step) => send({ step }),
});
send({ results });
