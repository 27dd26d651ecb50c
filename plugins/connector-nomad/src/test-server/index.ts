export type { TestAcl, TestPolicy } from './acl.js';
export type { TestAllocation, TestCluster, TestHook, TestJob, TestNode } from './cluster.js';
export { demoCluster } from './demo-cluster.js';
export type { Fault } from './faults.js';
export { startTestServer } from './server.js';
export type { LoggedRequest, TestServer, TestServerOptions } from './server.js';
export type { Simulation } from './simulation.js';
