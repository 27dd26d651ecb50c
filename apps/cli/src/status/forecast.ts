import type { Forecast } from '@berth/client';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { withServer } from '../flags/server.js';
import { parseText } from '../flags/shared.js';
import { oneLine, print, printJson } from '../output.js';

const FORECAST = `query ($clusterId: ID!) {
  forecast(clusterId: $clusterId) {
    resource storageId outlook summary unit taken capacity growthPerDay historyDays runsOutAt earliest latest
  }
}`;

async function forecast(flags: ServerFlags & { readonly cluster: string }): Promise<void> {
  const client = await Client.fromFlags(flags);
  const forecasts = await client.request<Forecast[]>(FORECAST, { clusterId: flags.cluster });
  if (flags.json) return printJson(forecasts);
  print(forecasts.map(({ summary }) => oneLine(summary)).join('\n'));
}

export function addForecastCommand(program: Command): void {
  withServer(program.command('forecast'))
    .description('say when memory, CPU, failover room and storage run out')
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .action(forecast);
}
