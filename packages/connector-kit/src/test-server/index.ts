export { withFaults, type Fault } from './faults.js';
export * from './listen.js';
