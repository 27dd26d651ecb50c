import { InvalidArgumentError, Option, type Command } from 'commander';

export interface ConfigFlags {
  readonly config?: string;
}

export interface JsonFlags {
  readonly json?: boolean;
}

/** An empty value is usually a shell variable that was never set. */
export function parseText(written: string): string {
  if (written.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return written;
}

export function configOption(): Option {
  return new Option(
    '--config <file>',
    'the configuration (default: $BERTH_CONFIG, or else berth.yaml)',
  ).argParser(parseText);
}

export function clusterFilterOption(): Option {
  return new Option(
    '--cluster <id>',
    'only this cluster (default: all that the token may see)',
  ).argParser(parseText);
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON, and nothing else, on stdout');
}

/** Takes one of `keywords` in any letter case, and gives it as GraphQL's enums spell it. */
export function keywordParser(...keywords: string[]): (written: string) => string {
  return (written) => {
    if (keywords.includes(written.toLowerCase())) return written.toUpperCase().replaceAll('-', '_');
    throw new InvalidArgumentError(`Use one of ${keywords.join(', ')}.`);
  };
}

/** Refuses each of `flags` beside any of `others`. They are named as in the parsed flags. */
export function keepApart({ options }: Command, flags: string[], others: string[]): void {
  for (const option of options)
    if (flags.includes(option.attributeName())) option.conflicts(others);
}
