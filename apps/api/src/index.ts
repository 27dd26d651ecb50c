export { verifyHistory, type LogHead, type Verification } from './audit/verify/verify.js';
export { checkDatabase } from './database/data-source.js';
export { startServer, type Server, type ServerOptions } from './server.js';
