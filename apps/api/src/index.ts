export { verifyHistory, type LogHead, type Verification } from './features/audit/verify/verify.js';
export { checkDatabase } from './store/postgres/data-source.js';
export { startServer, type Server, type ServerOptions } from './server.js';
