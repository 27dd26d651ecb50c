export type {
  BudgetObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  VolumeObject,
} from '../api/objects.js';
export * from './builders.js';
export { patchObject } from './changes.js';
export * from './failure.js';
export * from './server.js';
