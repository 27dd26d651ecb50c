export type { DaemonSetObject, NodeObject, PodObject } from '../objects.js';
export * from './builders.js';
export * from './server.js';
