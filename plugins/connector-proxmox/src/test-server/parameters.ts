import { Refusal } from './reply.js';

/** In the vocabulary of Proxmox's published schemas, so that the two can be compared. */
export interface Parameter {
  readonly type: 'string' | 'integer' | 'number' | 'boolean';
  readonly optional?: boolean;
  readonly enum?: readonly string[];
  readonly format?: keyof typeof FORMATS;
  readonly pattern?: RegExp;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxLength?: number;
  /** Another parameter that must come with it. */
  readonly requires?: string;
}

const FORMATS = {
  CIDR: /^[\da-f.:]+\/\d+$/i,
  'dns-name': /^[a-z\d]([a-z\d.-]*[a-z\d])?$/i,
  'pve-poolid': /^[\w./-]+$/,
  'pve-storage-content': /^[a-z]+$/,
  'pve-storage-content-list': /^[a-z,]+$/,
  'pve-storage-id': /^[a-z][\w.-]*[a-z\d]$/i,
  'pve-configid': /^[a-z][\w-]+$/i,
  'pve-node': /^[a-z\d]([a-z\d-]*[a-z\d])?$/i,
  'pve-priv-list': /^[a-z.,; ]+$/i,
  'pve-realm': /^[a-z][\w.-]+$/i,
  'pve-task-status-type-list': /^((ok|error|warning|unknown)[,; ]*)+$/i,
  'pve-vmid': /^[1-9]\d*$/,
  'storage-pair-list': /^[\w.:,; -]+$/,
};

const optionalText = { type: 'string', optional: true } as const;
const optionalFlag = { type: 'boolean', optional: true } as const;
const node = { type: 'string', format: 'pve-node' } as const;
const vmid = { type: 'integer', format: 'pve-vmid', minimum: 100, maximum: 999_999_999 } as const;
const optionalInteger = { type: 'integer', optional: true } as const;
const optionalCount = { ...optionalInteger, minimum: 0 } as const;
const storagePairs = { ...optionalText, format: 'storage-pair-list' } as const;
const preconditions = { node, vmid, target: { ...node, optional: true } } as const;
const migration = { node, vmid, target: node, online: optionalFlag } as const;
const task = { node, upid: { type: 'string' } } as const;

const history = {
  node,
  timeframe: { type: 'string', enum: ['hour', 'day', 'week', 'month', 'year', 'decade'] },
  cf: { ...optionalText, enum: ['AVERAGE', 'MAX'] },
} as const;

const guestConfig = {
  node,
  vmid,
  current: optionalFlag,
  snapshot: { ...optionalText, format: 'pve-configid', maxLength: 40 },
} as const;

const dnsName = { ...optionalText, format: 'dns-name' } as const;
const pool = { ...optionalText, format: 'pve-poolid' } as const;

/** The endpoints that are served with all of their parameters. */
export const PARAMETERS = {
  'POST /access/ticket': {
    username: { type: 'string', maxLength: 64 },
    password: { type: 'string' },
    realm: { ...optionalText, format: 'pve-realm', maxLength: 32 },
    otp: optionalText,
    'tfa-challenge': optionalText,
    'new-format': optionalFlag,
    path: { ...optionalText, maxLength: 64, requires: 'privs' },
    privs: { ...optionalText, format: 'pve-priv-list', maxLength: 64, requires: 'path' },
  },
  'GET /access/permissions': {
    path: optionalText,
    userid: { ...optionalText, pattern: /^[^\s:/]+@[A-Za-z][\w.-]+(![A-Za-z][\w.-]+)?$/ },
  },
  'GET /version': {},
  'GET /cluster/status': {},
  'GET /cluster/resources': { type: { ...optionalText, enum: ['node', 'sdn', 'storage', 'vm'] } },
  'GET /nodes/{node}/status': { node },
  'GET /nodes/{node}/qemu/{vmid}/config': guestConfig,
  'GET /nodes/{node}/lxc/{vmid}/config': guestConfig,
  'GET /nodes/{node}/qemu/{vmid}/status/current': { node, vmid },
  'GET /nodes/{node}/lxc/{vmid}/status/current': { node, vmid },
  'GET /nodes/{node}/rrddata': history,
  'GET /nodes/{node}/qemu/{vmid}/rrddata': { ...history, vmid },
  'GET /nodes/{node}/lxc/{vmid}/rrddata': { ...history, vmid },
  'GET /nodes/{node}/storage': {
    node,
    content: { ...optionalText, format: 'pve-storage-content-list' },
    enabled: optionalFlag,
    format: optionalFlag,
    storage: { ...optionalText, format: 'pve-storage-id' },
    target: { ...node, optional: true },
  },
  'GET /nodes/{node}/storage/{storage}/content': {
    node,
    storage: { type: 'string', format: 'pve-storage-id' },
    content: { ...optionalText, format: 'pve-storage-content' },
    vmid: { ...vmid, optional: true },
  },
  'GET /cluster/replication': {},
  'GET /cluster/config/nodes': {},
  'GET /cluster/config/qdevice': {},
  'GET /cluster/ceph/status': {},
  'POST /nodes/{node}/status': { node, command: { type: 'string', enum: ['reboot', 'shutdown'] } },
  'GET /cluster/ha/status/manager_status': {},
  'GET /cluster/options': {},
  'GET /cluster/ha/status/current': {},
  'GET /cluster/ha/resources': { type: { ...optionalText, enum: ['ct', 'vm'] } },
  'GET /cluster/ha/rules': {
    resource: optionalText,
    type: { ...optionalText, enum: ['node-affinity', 'resource-affinity'] },
  },
  'GET /cluster/ha/groups': {},
  'GET /nodes/{node}/qemu/{vmid}/migrate': preconditions,
  'GET /nodes/{node}/lxc/{vmid}/migrate': preconditions,
  'POST /nodes/{node}/qemu/{vmid}/migrate': {
    ...migration,
    bwlimit: optionalCount,
    force: optionalFlag,
    migration_network: { ...optionalText, format: 'CIDR' },
    migration_type: { ...optionalText, enum: ['secure', 'insecure'] },
    targetstorage: storagePairs,
    'with-conntrack-state': optionalFlag,
    'with-local-disks': optionalFlag,
  },
  'POST /nodes/{node}/lxc/{vmid}/migrate': {
    ...migration,
    bwlimit: { ...optionalCount, type: 'number' },
    restart: optionalFlag,
    'target-storage': storagePairs,
    timeout: optionalInteger,
  },
  'GET /cluster/nextid': { vmid: { ...vmid, optional: true } },
  'POST /nodes/{node}/qemu/{vmid}/clone': {
    node,
    vmid,
    newid: vmid,
    name: dnsName,
    pool,
    full: optionalFlag,
    target: { ...node, optional: true },
    storage: { ...optionalText, format: 'pve-storage-id' },
    format: { ...optionalText, enum: ['raw', 'qcow2', 'vmdk'] },
    snapname: guestConfig.snapshot,
    description: optionalText,
    bwlimit: optionalCount,
  },
  'GET /cluster/tasks': {},
  'GET /nodes/{node}/tasks': {
    node,
    errors: optionalFlag,
    limit: optionalCount,
    since: optionalInteger,
    source: { ...optionalText, enum: ['archive', 'active', 'all'] },
    start: optionalCount,
    statusfilter: { ...optionalText, format: 'pve-task-status-type-list' },
    typefilter: optionalText,
    until: optionalInteger,
    userfilter: optionalText,
    vmid: { ...vmid, optional: true },
  },
  'GET /nodes/{node}/tasks/{upid}/status': task,
  'GET /nodes/{node}/tasks/{upid}/log': {
    ...task,
    download: optionalFlag,
    limit: optionalCount,
    start: optionalCount,
  },
} satisfies Record<string, Record<string, Parameter>>;

const newDisk = { ...optionalText, pattern: /^[\w.-]+:\d+(\.\d+)?$/ } as const;
const vmSettings = {
  node,
  vmid,
  name: dnsName,
  cores: { ...optionalInteger, minimum: 1 },
  memory: { ...optionalInteger, minimum: 16 },
  hotplug: optionalText,
  ...Object.fromEntries(Array.from({ length: 31 }, (_, slot) => [`scsi${slot}`, newDisk])),
} as const;

const diskMove = {
  node,
  vmid,
  storage: { ...optionalText, format: 'pve-storage-id' },
  delete: optionalFlag,
  digest: { ...optionalText, maxLength: 40 },
} as const;
const slots = (counts: Record<string, number>) =>
  Object.entries(counts).flatMap(([bus, length]) =>
    Array.from({ length }, (_, slot) => `${bus}${slot}`),
  );

/** Every endpoint that is served. Those added here take only some of Proxmox's parameters. */
export const ENDPOINTS = {
  ...PARAMETERS,
  'GET /storage': {},
  'GET /nodes/{node}/network': { node, type: { ...optionalText, enum: ['any_bridge'] } },
  'GET /nodes/{node}/replication': { node },
  'GET /nodes/{node}/capabilities/qemu/migration': { node },
  'GET /cluster/mapping/pci': {},
  'GET /cluster/mapping/usb': {},
  'GET /cluster/mapping/dir': {},
  'POST /nodes/{node}/qemu': { ...vmSettings, pool },
  'POST /nodes/{node}/qemu/{vmid}/move_disk': {
    ...diskMove,
    disk: {
      type: 'string',
      enum: slots({ ide: 4, scsi: 31, virtio: 16, sata: 6, efidisk: 1, tpmstate: 1, unused: 256 }),
    },
    format: { ...optionalText, enum: ['raw', 'qcow2', 'vmdk'] },
    bwlimit: optionalCount,
  },
  'POST /nodes/{node}/lxc/{vmid}/move_volume': {
    ...diskMove,
    volume: { type: 'string', enum: ['rootfs', ...slots({ mp: 256, unused: 256 })] },
    bwlimit: { ...optionalCount, type: 'number' },
  },
  'PUT /nodes/{node}/qemu/{vmid}/config': vmSettings,
  'PUT /nodes/{node}/qemu/{vmid}/resize': {
    node,
    vmid,
    disk: { type: 'string', pattern: /^scsi\d+$/ },
    size: { type: 'string', pattern: /^\+?\d+(\.\d+)?[KMGT]?$/ },
  },
  'POST /nodes/{node}/qemu/{vmid}/status/start': { node, vmid },
  'POST /nodes/{node}/qemu/{vmid}/status/stop': { node, vmid },
  'POST /nodes/{node}/qemu/{vmid}/status/shutdown': { node, vmid, timeout: optionalCount },
  'POST /nodes/{node}/lxc/{vmid}/status/start': { node, vmid },
  'POST /nodes/{node}/lxc/{vmid}/status/shutdown': { node, vmid, timeout: optionalCount },
  'POST /nodes/{node}/qemu/{vmid}/status/reboot': { node, vmid },
  'DELETE /nodes/{node}/qemu/{vmid}': { node, vmid, purge: optionalFlag },
} satisfies Record<string, Record<string, Parameter>>;

export type Endpoint = keyof typeof ENDPOINTS;
export type Values = Readonly<Record<string, string>>;

function problemWith(value: string, parameter: Parameter): string | undefined {
  const { type, format, pattern, minimum = -Infinity, maximum = Infinity } = parameter;
  if (type === 'boolean' && !/^[01]$/.test(value)) return 'expected 0 or 1';
  if (type === 'integer' && !/^[+-]?\d+$/.test(value)) return 'expected an integer';
  if (type === 'number' && !/^[+-]?\d+(\.\d+)?$/.test(value)) return 'expected a number';
  if (Number(value) < minimum || Number(value) > maximum) return 'out of range';
  if (value.length > (parameter.maxLength ?? Infinity)) return 'too long';
  if (parameter.enum?.includes(value) === false) return `expected ${parameter.enum.join(', ')}`;
  if (format && !FORMATS[format].test(value)) return `not in the format ${format}`;
  if (pattern && !pattern.test(value)) return 'does not match the pattern';
  return undefined;
}

export function verifyParameters(endpoint: Endpoint, values: Values): void {
  const parameters = new Map<string, Parameter>(Object.entries(ENDPOINTS[endpoint]));
  const errors = new Map<string, string>();
  for (const [name, { optional }] of parameters) {
    if (!optional && !(name in values)) errors.set(name, 'missing');
  }
  for (const [name, value] of Object.entries(values)) {
    const parameter = parameters.get(name);
    const problem = parameter ? problemWith(value, parameter) : 'not a parameter of this call';
    if (problem) errors.set(name, problem);
    const partner = parameter?.requires;
    if (partner && !(partner in values)) errors.set(partner, `missing; ${name} needs it`);
  }
  if (errors.size > 0) throw badParameters(Object.fromEntries(errors));
}

export function badParameters(errors: Values): Refusal {
  return new Refusal(400, 'Parameter verification failed.', errors);
}
