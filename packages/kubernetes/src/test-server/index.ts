export type {
  BudgetObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  VolumeObject,
} from '../api/objects.js';
export * from './builders.js';
export * from './server.js';
