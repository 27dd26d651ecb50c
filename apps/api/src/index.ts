export { checkProvider } from './platform/access/check-provider.js';
export { checkCertificate, type TlsFiles } from './platform/http/certificate.js';
export { verifyHistory, type LogHead, type Verification } from './store/audit/verify.js';
export { checkDatabase } from './store/postgres/data-source.js';
export { startServer, type Server, type ServerOptions } from './server.js';
