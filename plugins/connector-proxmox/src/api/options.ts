import { originOption } from '@berth/connector-kit';
import { secret, z } from '@berth/sdk';

const origin = originOption({
  example: 'https://pve1:8006',
  credentials: 'token, or username and password',
  ending: {
    pattern: /^(\/api2\/json)?\/*$/,
    problem: 'must end after the port, or with /api2/json',
  },
});

const token = z
  .string()
  .trim()
  .regex(/^(?=[!-~]+$)[^:/]+@[\w.-]+![\w.-]+=.+$/, 'must have the form USER@REALM!ID=SECRET');

/** Normalised to the form that Proxmox and Node print: upper case, with colons. */
const fingerprint = z
  .string()
  .trim()
  .regex(/^[\da-f]{2}(:?[\da-f]{2}){31}$/i, 'must be a SHA-256 fingerprint: 32 pairs of hex digits')
  .transform((text) => text.toUpperCase().match(/\w\w/g)!.join(':'));

export const optionsSchema = z
  .strictObject({
    urls: z.array(origin).min(1).describe('Nodes of one cluster, tried in turn.'),
    token: secret(token).optional().describe('An API token: USER@REALM!ID=SECRET.'),
    username: z
      .string()
      .regex(/^[^\s:/]+@[\w.-]+$/, 'must have the form USER@REALM, such as berth@pve')
      .optional(),
    password: secret().optional(),
    caFile: z.string().min(1).optional().describe("A copy of the cluster's CA certificate."),
    fingerprints: z.array(fingerprint).min(1).optional().describe('SHA-256 pins, one per node.'),
    // Proxmox delays a 401 by 3 s; any less would report a wrong password as a timeout.
    timeoutSeconds: z.number().min(4).max(120).default(10).describe('For each request.'),
    trackDisks: z
      .boolean()
      .default(false)
      .describe("Keep every guest's disks known, as a ceiling on thin storage needs."),
    liveAcrossVendors: z
      .boolean()
      .default(false)
      .describe('Move running VMs of a generic CPU type between Intel and AMD. Test it first.'),
    storageGroups: z
      .record(
        z.string().regex(/^[\w.-]{1,64}$/),
        z.array(z.string().regex(/^[a-z][\w.-]*$/i, 'must be the id of a storage')).min(2),
      )
      .refine((groups) => {
        const ids = Object.values(groups).flat();
        return new Set(ids).size === ids.length;
      }, 'names a storage twice; put each in one group')
      .optional()
      .describe(
        "Local storages that may take each other's disks in a migration, by a name for each group.",
      ),
    bandwidthLimitMiBps: z
      .number()
      .min(1)
      .max(1e6)
      .optional()
      .describe(
        "For each migration and disk move, in MiB/s. It can only lower the cluster's own limits.",
      ),
  })
  .superRefine(({ token, username, password, caFile, fingerprints }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (token) {
      if (username || password) refuse('token', 'does not go with username and password; keep one');
    } else if (!username && !password) {
      refuse('token', 'is missing; give USER@REALM!ID=SECRET, or username and password');
    } else if (!username) refuse('username', 'is missing; a password needs one');
    else if (!password) refuse('password', 'is missing; a username needs one');
    if (caFile && fingerprints) refuse('fingerprints', 'does not go with caFile; keep one');
  });

export type ProxmoxOptions = z.output<typeof optionsSchema>;
