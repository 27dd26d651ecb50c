export { kubeDaemonSet, kubePod } from '@berth/kubernetes/test-server';
export type * from './cluster.js';
export { demoCluster } from './demo-cluster.js';
export type { CallName, Fault } from './faults.js';
export type { ScaleCall } from './scale-call.js';
export { startTestServer } from './server.js';
export type { TestServer, TestServerOptions } from './server.js';
