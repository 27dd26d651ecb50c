import { createRequire } from 'node:module';
import type { Command } from 'commander';
import { addActionCommands } from './actions/command.js';
import { addReportCommand } from './actions/report-command.js';
import { addAuditCommand } from './audit/command.js';
import { addAutomationCommands } from './automation/command.js';
import { addBacktestCommand } from './backtest/command.js';
import { addCheckCommand } from './check/command.js';
import { addClusterCommands } from './cluster/command.js';
import { addManageCommand } from './cluster/manage.js';
import { addCooldownsCommand } from './cooldowns/command.js';
import { addExplainCommands } from './explain/command.js';
import { addHelp } from './help/help.js';
import { addHistoryCommand } from './history/command.js';
import { addPlansCommand } from './history/plans-command.js';
import { addMaintainCommand } from './maintain/command.js';
import { addServiceCommand } from './maintain/service-command.js';
import { printable } from './output.js';
import { addPlaceCommand } from './place/command.js';
import { addPluginCommand } from './plugin/command.js';
import { Program } from './program.js';
import { addBalanceStorageCommand } from './questions/balance-storage.js';
import { addConsolidateCommand } from './questions/consolidate.js';
import { addMigrationCommands } from './questions/migrate.js';
import { addScaleInCommand } from './questions/scale-in.js';
import { addScaleOutCommand } from './questions/scale-out.js';
import { addReplicasCommand } from './replicas/command.js';
import { addRulesCommand } from './rules/command.js';
import { addServeCommand } from './serve/command.js';
import { addSimulateCommand } from './simulate/command.js';
import { addForecastCommand } from './status/forecast.js';
import { addScenarioCommand } from './status/scenario.js';
import { addStatusCommand } from './status/status.js';
import { addTokenCommand } from './token/command.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

/** The `berth` command with all its subcommands. */
export function createProgram(): Command {
  const program: Command = new Program('berth')
    .description('A placement service for people who run clouds.')
    .version(version)
    .configureOutput({ outputError: (message, write) => write(printable(message)) });
  addServeCommand(program);
  addCheckCommand(program);
  addReplicasCommand(program);
  addManageCommand(program);
  addStatusCommand(program);
  addScenarioCommand(program);
  addForecastCommand(program);
  addClusterCommands(program);
  addRulesCommand(program);
  addPlaceCommand(program);
  addMigrationCommands(program);
  addMaintainCommand(program);
  addServiceCommand(program);
  addBalanceStorageCommand(program);
  addScaleInCommand(program);
  addScaleOutCommand(program);
  addConsolidateCommand(program);
  addPlansCommand(program);
  addActionCommands(program);
  addReportCommand(program);
  addCooldownsCommand(program);
  addAutomationCommands(program);
  addHistoryCommand(program);
  addExplainCommands(program);
  addBacktestCommand(program);
  addAuditCommand(program);
  addTokenCommand(program);
  addPluginCommand(program);
  addSimulateCommand(program);
  addHelp(program);
  return program;
}
