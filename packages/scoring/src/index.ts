export * from './balance.js';
export type { Candidates, Rating } from './best-move.js';
export * from './options.js';
export * from './plan.js';
