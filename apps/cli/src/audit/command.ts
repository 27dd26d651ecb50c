import { Option, type Command } from 'commander';
import { listCollector } from '../flags/collectors.js';
import { withTarget } from '../flags/server.js';
import { jsonOption, keepApart, parseText } from '../flags/shared.js';
import { withFilter } from '../history/filter.js';
import { exportHistory, EXPORTS, FORMATS } from './export.js';
import { parseHead } from './heads.js';
import { verify } from './verify.js';

export function addAuditCommand(program: Command): void {
  const audit = program
    .command('audit')
    .description('export the history, or check that nobody has changed it');

  withFilter(withTarget(audit.command('export')))
    .description('stream events, decisions or placements, oldest first')
    .addOption(new Option('--of <list>', 'what to export (default: events)').choices(EXPORTS))
    .addOption(
      new Option(
        '--format <format>',
        'the format (default: jsonl, or csv for a .csv file)',
      ).choices(FORMATS),
    )
    .addOption(new Option('--json', 'the same as --format jsonl').implies({ format: 'jsonl' }))
    .option('--output <file>', 'a file, written only once it is whole (default: stdout)', parseText)
    .action(exportHistory);
  const verifying = withTarget(audit.command('verify'))
    .description('check the logs, and all that is stored with them')
    .option(
      '--cluster <id>',
      "check only this cluster's log, and only its kept heads (default: every log)",
      parseText,
    )
    .option(
      '--database-url <url>',
      'read Postgres itself, and trust no server; give the password in PGPASSWORD',
    )
    .option(
      '--heads <file>',
      'check against the heads that --save-heads wrote; repeatable',
      listCollector(parseText),
    )
    .option(
      '--head <cluster:sequence:hash>',
      'check against one head, as the report prints it; the log of tokens has an empty cluster; repeatable',
      listCollector(parseHead),
    )
    .option(
      '--save-heads <file>',
      'check against the heads in this file, and replace them if all is intact',
      parseText,
    )
    .addOption(jsonOption())
    .action(verify);
  keepApart(verifying, ['databaseUrl'], ['url', 'token']);
}
