import { orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import pLimit from 'p-limit';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { StorageRow } from '../api/resources.js';
import type { HostStatus } from '../mapping/hosts.js';

const DEFAULT_MTU = 1500;
/** Leaves out backup storages, which no guest needs and which can be slow to answer. */
const GUEST_CONTENT = ['images', 'rootdir', 'iso', 'snippets'];
const STORAGE_LIMIT_MS = 3000;

const VENDORS = [
  { name: 'Intel', text: /Intel/i, flag: 'vmx' },
  { name: 'AMD', text: /AMD/i, flag: 'svm' },
];

const versionReply = z.object({ version: text });
const statusReply = z
  .object({
    cpuinfo: z.object({ model: z.string(), vendor: optionalText, flags: optionalText }),
    'current-kernel': z.object({ machine: optionalText }).optional(),
    ksm: z.object({ shared: optionalText }).optional(),
    pveversion: optionalText,
  })
  .nullable()
  .catch(null);
const bridgeList = z.array(z.object({ iface: text, active: flag.optional(), mtu: optionalText }));
const storageList = z.array(z.object({ storage: text, active: flag.optional() }));

export const nodePath = (node: string) => `/nodes/${encodeURIComponent(node)}`;

export const holdsGuests = ({ content = '' }: StorageRow) =>
  content.split(',').some((type) => GUEST_CONTENT.includes(type));

/** Of the node that answers. */
export async function readVersion(client: ApiClient): Promise<string> {
  return (await client.get('/version', versionReply)).version;
}

/** Undefined when the reply makes no sense. */
export async function readHostStatus(
  client: ApiClient,
  node: string,
): Promise<HostStatus | undefined> {
  const reply = await client.get(`${nodePath(node)}/status`, statusReply);
  if (!reply) return undefined;
  const { model, vendor = model, flags = '' } = reply.cpuinfo;
  const cpuFlags = new Set(flags.split(/\s+/));
  // Version 8 names no vendor, but the model or the flag for virtualization tells.
  const known =
    VENDORS.find((each) => each.text.test(vendor)) ??
    VENDORS.find((each) => cpuFlags.has(each.flag));
  return {
    cpuModel: client.quote(model),
    cpuVendor: known?.name ?? client.quote(vendor),
    cpuFlags,
    architecture: reply['current-kernel']?.machine,
    version: /\d+(\.\d+)+/.exec(reply.pveversion ?? '')?.[0],
    mergesPages: Number(reply.ksm?.shared) > 0,
  };
}

/** A bridge that has been defined but not applied is listed too, though not as active. */
export async function readBridges(client: ApiClient, node: string) {
  const filter = { type: 'any_bridge' };
  const listed = await client.get(`${nodePath(node)}/network`, bridgeList, filter);
  const active = listed.filter((bridge) => bridge.active);
  return new Map(active.map(({ iface, mtu }) => [iface, Number(mtu) || DEFAULT_MTU]));
}

/**
 * Asks the node itself, since a storage that has died reads `available` in its row for five minutes.
 * One that the node does not answer for counts as inactive.
 */
export async function readActiveStorages(
  client: ApiClient,
  node: string,
  rows: readonly StorageRow[],
): Promise<Set<string>> {
  const available = rows
    .filter((row) => row.node === node && row.status === 'available')
    .filter(holdsGuests)
    .map((row) => row.storage);
  const inactiveAmong = async (filter: Record<string, string>) => {
    const listed = await client
      .within(STORAGE_LIMIT_MS, (limited) =>
        limited.get(`${nodePath(node)}/storage`, storageList, filter),
      )
      .catch(orOnStatus(501, []));
    return listed.filter(({ active }) => !active).map(({ storage }) => storage);
  };
  // One dead NFS server holds up the whole list, and must not bar the guests that do not use it.
  const oneByOne = () =>
    pLimit(1).map(available, (storage) => inactiveAmong({ storage }).catch(() => [storage]));
  const inactive = await inactiveAmong({ content: GUEST_CONTENT.join(',') }).catch(oneByOne);
  client.signal.throwIfAborted();
  return new Set(available.filter((id) => !inactive.flat().includes(id)));
}
