export type { Fault } from '@berth/connector-kit/test-server';
export { maintenanceAcl, platformAcl, type AclEntry } from './acl.js';
export type * from './cluster.js';
export { demoCluster, withFullStorage } from './demo-cluster.js';
export type { TestDiskMove, TestMigration, TestReboot, TestServerOptions } from './backend.js';
export { startTestServer } from './server.js';
export type { LoggedRequest, TestServer } from './server.js';
