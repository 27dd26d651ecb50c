import { plural } from '@berth/engine';
import type { Finding } from '@berth/sdk';
import type { Command } from 'commander';
import { EXIT_ERROR } from '../exit-codes.js';
import { configOption, jsonOption, type ConfigFlags, type JsonFlags } from '../flags/shared.js';
import { print, printJson } from '../output.js';
import { gatherFindings, type CheckFinding } from './findings.js';

const MARGIN = '  warning  '.length;

function labelled(label: string, text: string): string {
  return `  ${label}`.padEnd(MARGIN) + text.replaceAll('\n', `\n${' '.repeat(MARGIN)}`);
}

function formatFindings(findings: readonly CheckFinding[]): string {
  const lines = findings.flatMap(({ subject, level, message, fix }, position) => [
    ...(subject === findings[position - 1]?.subject ? [] : [subject]),
    labelled(level, message),
    ...(fix ? [labelled('fix', fix)] : []),
  ]);
  const tally = (wanted: Finding['level']) =>
    plural(findings.filter(({ level }) => level === wanted).length, wanted);
  return [...lines, '', `${tally('error')}, ${tally('warning')}.`].join('\n');
}

async function check(flags: ConfigFlags & JsonFlags): Promise<void> {
  const findings = await gatherFindings(flags.config);
  const ok = findings.every(({ level }) => level !== 'error');
  if (flags.json) printJson({ ok, findings });
  else print(formatFindings(findings));
  if (!ok) process.exitCode = EXIT_ERROR;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("check the configuration, the database, and each cluster's access, with fixes")
    .addOption(configOption())
    .addOption(jsonOption())
    .action(check);
}
