export * from './builders.js';
export * from './place.js';
