import { plural } from '@berth/engine';
import type { Finding } from '@berth/sdk';
import type { Command } from 'commander';
import { labelled, underSubjects } from '../checklist.js';
import { EXIT_ERROR } from '../exit-codes.js';
import { configOption, jsonOption, type ConfigFlags, type JsonFlags } from '../flags/shared.js';
import { print, printJson } from '../output.js';
import { gatherFindings, type CheckFinding } from './findings.js';

function formatFinding({ level, message, fix }: Finding): string {
  return labelled(level, message) + (fix ? `\n${labelled('fix', fix)}` : '');
}

function formatFindings(findings: readonly CheckFinding[]): string {
  const tally = (wanted: Finding['level']) =>
    plural(findings.filter(({ level }) => level === wanted).length, wanted);
  return `${underSubjects(findings, formatFinding)}\n\n${tally('error')}, ${tally('warning')}.`;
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
