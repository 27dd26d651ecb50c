import { expect, test, vi } from 'vitest';
import { remedyFor } from '../src/client/target.js';
import { formatBanner } from '../src/serve/banner.js';

test.each([
  ['self-signed certificate', 'NODE_EXTRA_CA_CERTS'],
  ['DEPTH_ZERO_SELF_SIGNED_CERT', 'NODE_EXTRA_CA_CERTS'],
  ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'NODE_EXTRA_CA_CERTS'],
  ['connect ECONNREFUSED', 'berth serve'],
])('a connection that fails with "%s" points to %s', (reason, remedy) => {
  expect(remedyFor(reason)).toContain(remedy);
});

test.each([
  ['berth', 'start', 'npm run -s berth --'],
  ['my-project', 'npx', 'npx berth'],
  ['', '', 'berth'],
])('under the package "%s" and the script "%s", the demo suggests %s', (name, script, command) => {
  vi.stubEnv('npm_package_name', name);
  vi.stubEnv('npm_lifecycle_event', script);
  const url = 'http://127.0.0.1:4000';
  expect(formatBanner({ url, ownUrl: url, clusterIds: [], demo: true })).toContain(
    `\n  ${command} scale-in`,
  );
});
