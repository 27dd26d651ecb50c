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
    urls: z
      .array(origin)
      .min(1)
      .describe(
        'Nodes of one cluster, such as `https://pve1:8006`. Berth keeps to one until it fails or loses quorum, and then tries the next. List several, so that a maintenance can take one down. `http` is accepted only for loopback, and redirects are not followed.',
      ),
    token: secret(token)
      .optional()
      .describe(
        'An API token, as `USER@REALM!ID=SECRET`. Give this, or `username` and `password`.',
      ),
    username: z
      .string()
      .regex(/^[^\s:/]+@[\w.-]+$/, 'must have the form USER@REALM, such as berth@pve')
      .optional()
      .describe('`USER@REALM`, instead of `token`. A user with a second factor needs a token.'),
    password: secret()
      .optional()
      .describe("That user's password. The ticket is renewed every hour, and once after a 401."),
    caFile: z
      .string()
      .min(1)
      .optional()
      .describe(
        "The CA's certificate in PEM, such as a copy of `/etc/pve/pve-root-ca.pem`. With neither this nor `fingerprints`, Node's own authorities apply, which suits ACME certificates. Verification cannot be turned off.",
      ),
    fingerprints: z
      .array(fingerprint)
      .min(1)
      .optional()
      .describe(
        "Each node's SHA-256 certificate fingerprint from `pvenode cert info`, instead of `caFile`. It changes when the certificate is renewed.",
      ),
    // Proxmox delays a 401 by 3 s; any less would report a wrong password as a timeout.
    timeoutSeconds: z
      .number()
      .min(4)
      .max(120)
      .default(10)
      .describe('The time for each request. Proxmox delays a 401 by 3 seconds.'),
    trackDisks: z
      .boolean()
      .default(false)
      .describe(
        "Keeps every guest's disks known. The policy's `overcommit.storage` needs that, and so do resizes on a cluster too large to survey in 5 seconds.",
      ),
    liveAcrossVendors: z
      .boolean()
      .default(false)
      .describe(
        'Lets a running VM of a generic CPU type, such as `x86-64-v2-AES`, move between Intel and AMD. Proxmox does not guarantee that the guest survives this, so test it first.',
      ),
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
        "Local storages that may take each other's disks in a migration, such as `{ fast: [local-lvm, local-zfs] }`. Group only storages that are equally fast.",
      ),
    bandwidthLimitMiBps: z
      .number()
      .min(1)
      .max(1e6)
      .optional()
      .describe(
        'The limit for each migration and disk move. It can lower the limits of the cluster and its storages, and cannot raise them. HA ignores it.',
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
