import { Refusal } from './reply.js';

/** In the vocabulary of Proxmox's published schemas, so that the two can be compared. */
export interface Parameter {
  readonly type: 'string' | 'integer' | 'boolean';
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
  'pve-configid': /^[a-z][\w-]+$/i,
  'pve-node': /^[a-z\d]([a-z\d-]*[a-z\d])?$/i,
  'pve-priv-list': /^[a-z.,; ]+$/i,
  'pve-realm': /^[a-z][\w.-]+$/i,
  'pve-vmid': /^[1-9]\d*$/,
};

const optionalText = { type: 'string', optional: true } as const;
const optionalFlag = { type: 'boolean', optional: true } as const;
const node = { type: 'string', format: 'pve-node' } as const;

const guestConfig = {
  node,
  vmid: { type: 'integer', format: 'pve-vmid', minimum: 100, maximum: 999_999_999 },
  current: optionalFlag,
  snapshot: { ...optionalText, format: 'pve-configid', maxLength: 40 },
} as const;

/** Every endpoint that is served, with its parameters. */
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
} satisfies Record<string, Record<string, Parameter>>;

export type Endpoint = keyof typeof PARAMETERS;
export type Values = Readonly<Record<string, string>>;

function problemWith(value: string, parameter: Parameter): string | undefined {
  const { type, format, pattern, minimum = -Infinity, maximum = Infinity } = parameter;
  if (type === 'boolean' && !/^[01]$/.test(value)) return 'expected 0 or 1';
  if (type === 'integer' && !/^[+-]?\d+$/.test(value)) return 'expected an integer';
  if (Number(value) < minimum || Number(value) > maximum) return 'out of range';
  if (value.length > (parameter.maxLength ?? Infinity)) return 'too long';
  if (parameter.enum?.includes(value) === false) return `expected ${parameter.enum.join(', ')}`;
  if (format && !FORMATS[format].test(value)) return `not in the format ${format}`;
  if (pattern && !pattern.test(value)) return 'does not match the pattern';
  return undefined;
}

export function verifyParameters(endpoint: Endpoint, values: Values): void {
  const parameters = new Map<string, Parameter>(Object.entries(PARAMETERS[endpoint]));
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
  if (errors.size > 0) {
    throw new Refusal(400, 'Parameter verification failed.', Object.fromEntries(errors));
  }
}
