export type {
  BudgetObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  VolumeObject,
} from '../objects.js';
export * from './builders.js';
export * from './server.js';
