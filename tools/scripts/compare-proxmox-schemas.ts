// Compares the test server's parameter table with Proxmox's published API schemas.
// Build first. FILE is JSON: { "GET /version": { "parameters": ... }, ... }.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { PARAMETERS } from '../../plugins/connector-proxmox/dist/test-server/parameters.js';

type Parameters = Readonly<Record<string, object>>;

interface Published {
  readonly additionalProperties?: number;
  readonly properties?: Parameters;
}

const NOT_CONSTRAINTS = ['default', 'description', 'typetext', 'format_description'];

// Perl and JavaScript spell a pattern differently, so patterns are compared by what they accept.
const PATTERN_SAMPLES = [
  '',
  'root',
  'root@pam',
  'a.b@c@my-realm_2',
  'root@p',
  'root@1pam',
  'a b@pam',
  'a:b@pam',
  'a/b@pam',
  'root@pam!ci',
  'root@pam!c',
  'root@pam!1ci',
  'root@pam!',
  'root@pam!ci=secret',
];

function comparable(keyword: string, value: unknown) {
  if (keyword === 'optional') return Boolean(value);
  if (value === undefined) return undefined;
  if (keyword === 'enum') return (value as string[]).toSorted();
  if (keyword === 'minimum' || keyword === 'maximum') return Number(value);
  if (keyword !== 'pattern') return value;
  const pattern =
    value instanceof RegExp
      ? value
      : new RegExp(`^(?:${(value as string).replaceAll('(?^:', '(?:')})$`);
  return PATTERN_SAMPLES.filter((sample) => pattern.test(sample));
}

const keysOf = (a: object, b: object) => Object.keys({ ...a, ...b });

function* differences(
  ours: Parameters,
  published: Published | undefined,
): Generator<string, void, void> {
  if (!published) return yield 'is not published';
  if (published.additionalProperties !== 0) yield 'accepts unknown parameters';
  const theirs = published.properties ?? {};
  for (const name of keysOf(ours, theirs)) {
    if (!ours[name] || !theirs[name]) {
      yield `${name} is only in ${ours[name] ? 'our table' : 'the published schema'}`;
      continue;
    }
    for (const keyword of keysOf(ours[name], theirs[name])) {
      if (NOT_CONSTRAINTS.includes(keyword)) continue;
      const [mine, other] = [ours, theirs].map((side) =>
        comparable(keyword, Reflect.get(side[name]!, keyword)),
      );
      if (isDeepStrictEqual(mine, other)) continue;
      yield `${name}.${keyword} is ${JSON.stringify(mine)}, published ${JSON.stringify(other)}`;
    }
  }
}

const file = process.argv[2];
if (!file) {
  console.error('Usage: npx tsx tools/scripts/compare-proxmox-schemas.ts FILE');
  process.exit(2);
}
const schemas: Record<string, { parameters?: Published }> = JSON.parse(readFileSync(file, 'utf8'));
const found = Object.entries(PARAMETERS).flatMap(([endpoint, ours]) =>
  [...differences(ours, schemas[endpoint]?.parameters)].map((text) => `${endpoint}: ${text}`),
);
console.log(found.join('\n') || `${Object.keys(PARAMETERS).length} endpoints match.`);
process.exitCode = found.length > 0 ? 1 : 0;
