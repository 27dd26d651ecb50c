export { checkDatabase } from './database/data-source.js';
export { startServer, type Server, type ServerOptions } from './server.js';
