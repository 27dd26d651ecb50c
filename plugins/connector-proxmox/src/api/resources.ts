import { z } from '@berth/sdk';
import { flag, optionalText, text } from './fields.js';

/** Proxmox sets no such limit, and one name that Berth refuses would fail the whole read. */
export const MAX_NAME_LENGTH = 256;
export const READ_TYPES = ['node', 'qemu', 'lxc', 'storage'];
export const KNOWN_TYPES = [...READ_TYPES, 'pool', 'sdn', 'network'];
const FIGURE_PROBLEM = 'must be a number, 0 or more';

/** Text that anyone may have typed, made into a line that Berth accepts. */
const optionalLine = text
  .transform((typed) =>
    typed
      .replace(/[\p{Cc}\uFFFD]+/gu, ' ')
      .trim()
      .slice(0, MAX_NAME_LENGTH),
  )
  .transform((line) => line.replace(/\p{Cs}/gu, '') || undefined)
  .optional()
  .catch(undefined);

const strictFigure = z.preprocess((input) => {
  if (typeof input !== 'string') return input ?? null;
  return input.trim() === '' ? null : Number(input);
}, z.number(FIGURE_PROBLEM).min(0, FIGURE_PROBLEM).nullable());

function rowSchemas(figure: z.ZodType<number | null>) {
  const usage = { cpu: figure, maxcpu: figure, mem: figure, maxmem: figure };
  return {
    node: z.object({
      type: z.literal('node'),
      node: text,
      status: optionalText,
      hastate: optionalText,
      'host-arch': optionalLine,
      uptime: figure,
      ...usage,
    }),
    guest: z.object({
      type: z.enum(['qemu', 'lxc']),
      vmid: text.pipe(z.string().regex(/^\d+$/, 'must be a whole number')),
      node: text,
      name: optionalLine,
      status: optionalText,
      template: flag.optional(),
      tags: optionalText,
      pool: optionalLine,
      lock: optionalLine,
      hastate: optionalLine,
      uptime: figure,
      maxdisk: figure,
      memhost: figure,
      ...usage,
    }),
    storage: z.object({
      type: z.literal('storage'),
      storage: text,
      node: text,
      status: optionalText,
      plugintype: optionalText,
      content: optionalText,
      shared: flag.optional(),
      disk: figure,
      maxdisk: figure,
    }),
  };
}

type RowSchemas = ReturnType<typeof rowSchemas>;
export type NodeRow = z.output<RowSchemas['node']>;
export type GuestRow = z.output<RowSchemas['guest']>;
export type StorageRow = z.output<RowSchemas['storage']>;

/** The rows of `GET /cluster/resources` that matter to Berth. */
export interface Resources {
  readonly nodes: readonly NodeRow[];
  readonly guests: readonly GuestRow[];
  readonly storages: readonly StorageRow[];
  /** The types of the rows that were left out. They may come from a newer Proxmox or a damaged file. */
  readonly unknownTypes: readonly string[];
}

function resourcesSchema(figure: z.ZodType<number | null>): z.ZodType<Resources> {
  const { node, guest, storage } = rowSchemas(figure);
  const other = z.object({ type: z.literal('other'), given: z.string() });
  const row = z
    .looseObject({ type: z.string() })
    .transform((raw): unknown =>
      READ_TYPES.includes(raw.type) ? raw : { type: 'other', given: raw.type },
    )
    .pipe(z.discriminatedUnion('type', [node, guest, storage, other]));

  return z.array(row).transform((rows) => ({
    nodes: rows.filter((each) => each.type === 'node'),
    guests: rows.filter((each): each is GuestRow => each.type === 'qemu' || each.type === 'lxc'),
    storages: rows.filter((each) => each.type === 'storage'),
    unknownTypes: rows
      .flatMap((each) => (each.type === 'other' ? each.given : []))
      .filter((type) => !KNOWN_TYPES.includes(type)),
  }));
}

/** A senseless figure is unknown: one must not stop a cluster from being read. */
export const liveFigure = strictFigure.catch(null);
export const liveResources = resourcesSchema(liveFigure);

/** In a file, a senseless figure is a mistake that the user can mend. */
export const savedResources = resourcesSchema(strictFigure);

/** How a node looks to a caller without Sys.Audit on it. */
export function hasHiddenFigures({ status, cpu, maxcpu, mem, maxmem }: NodeRow): boolean {
  return status === 'online' && [cpu, maxcpu, mem, maxmem].every((figure) => figure === null);
}
