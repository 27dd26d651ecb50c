// The environment variables that Berth reads.
import { DEFAULT_HOST, DEFAULT_PORT } from '../environment.js';

export interface Variable {
  readonly name: string;
  readonly meaning: string;
  /** Its value when it is unset. */
  readonly usual?: string;
}

export const SERVER_VARIABLES: readonly Variable[] = [
  {
    name: 'HOST',
    usual: DEFAULT_HOST,
    meaning:
      'The address to listen on. Before it leaves loopback, give Berth a certificate or a proxy that ends TLS.',
  },
  {
    name: 'PORT',
    usual: String(DEFAULT_PORT),
    meaning: 'The port to listen on. 0 takes a free one.',
  },
  {
    name: 'DATABASE_URL',
    meaning:
      'A `postgres://` URL. Unset, Berth runs a private Postgres in the data folder, which has no standby.',
  },
  {
    name: 'BERTH_ADMIN_TOKEN',
    meaning:
      'The admin token. Unset, one is generated and kept in the data folder. Give every replica the same.',
  },
  {
    name: 'BERTH_CONFIG',
    usual: 'berth.yaml',
    meaning: 'The configuration. It is YAML, or JSON if its name ends in `.json`.',
  },
  {
    name: 'BERTH_DATA_DIR',
    usual: '.berth',
    meaning:
      'The data folder. It has the private Postgres, the generated token, and the heads by which Berth notices that a log went back in time.',
  },
  {
    name: 'BERTH_LOG_LEVEL',
    usual: 'info',
    meaning: 'One of `trace`, `debug`, `info`, `warn`, `error`, `fatal` and `silent`.',
  },
  {
    name: 'BERTH_TLS_CERT_FILE',
    meaning:
      'A certificate in PEM, followed by any intermediate ones. With it and its key, the port serves only HTTPS. A replaced pair is taken on within two seconds.',
  },
  {
    name: 'BERTH_TLS_KEY_FILE',
    meaning: 'The key of that certificate, in PEM and with no passphrase.',
  },
  {
    name: 'BERTH_PATH_PREFIX',
    meaning:
      'The path under which a proxy serves Berth, such as `/berth`. The proxy may pass it on or strip it.',
  },
  {
    name: 'BERTH_POSTGRES_BIN',
    meaning: 'The folder with `initdb` and `pg_ctl`, when Berth does not find it.',
  },
];

export const CLIENT_VARIABLES: readonly Variable[] = [
  {
    name: 'BERTH_URL',
    meaning:
      "The server, with any path prefix. Unset, it follows from `HOST`, `PORT`, and the server's variables for TLS and the prefix.",
  },
  {
    name: 'BERTH_TOKEN',
    meaning:
      'The token to send. Prefer it to `--token`, which other users can read in the process list. Unset, it is `BERTH_ADMIN_TOKEN`, or else the generated token in `BERTH_DATA_DIR`, which is sent only to a loopback URL.',
  },
  {
    name: 'BERTH_ALLOW_HTTP',
    usual: 'false',
    meaning:
      'With `true`, the token may go unencrypted to another machine. Otherwise such an `http://` URL is refused.',
  },
  {
    name: 'NODE_EXTRA_CA_CERTS',
    meaning: "The certificate of a private authority that has signed the server's.",
  },
];
