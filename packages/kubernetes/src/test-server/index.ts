export type { BudgetObject, DaemonSetObject, NodeObject, PodObject } from '../objects.js';
export * from './builders.js';
export * from './server.js';
