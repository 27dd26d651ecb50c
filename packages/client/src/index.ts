export * from './client.js';
export { BerthClientError, type ErrorCode } from './error.js';
export type * from './generated/schema.js';
export { isLoopback, type CallOptions, type ClientOptions, type Patience } from './options.js';
export type { Known, Selected } from './selection.js';
export type { SubscribeOptions } from './socket.js';
