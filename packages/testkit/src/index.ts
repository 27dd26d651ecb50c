export * from './builders.js';
export type { Case } from './case.js';
export * from './migrate.js';
export * from './place.js';
export * from './scale.js';
