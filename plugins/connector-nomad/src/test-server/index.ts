export type { Fault, LoggedRequest } from '@berth/connector-kit/test-server';
export type { TestAcl, TestPolicy } from './acl.js';
export type { TestAllocation, TestCluster, TestHook, TestJob, TestNode } from './cluster.js';
export { demoCluster } from './demo-cluster.js';
export { demoPools, startDemoClient } from './demo-pools.js';
export { startTestServer } from './server.js';
export type { TestServer, TestServerOptions } from './server.js';
export type { Simulation } from './simulation.js';
