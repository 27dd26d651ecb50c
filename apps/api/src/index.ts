export { verifyHistory, type LogHead, type Verification } from './features/audit/verify/verify.js';
export { checkDatabase } from './store/data-source.js';
export { startServer, type Server, type ServerOptions } from './server.js';
