export type { Fault } from '@berth/connector-kit/test-server';
export { platformAcl, type AclEntry } from './acl.js';
export type {
  TestCluster,
  TestDisk,
  TestGuest,
  TestHaGroup,
  TestHaResource,
  TestHaRule,
  TestNode,
  TestReplica,
  TestStorage,
} from './cluster.js';
export { demoCluster } from './demo-cluster.js';
export type { TestMigration } from './moves.js';
export { startTestServer } from './server.js';
export type { LoggedRequest, TestServer, TestServerOptions } from './server.js';
