export { readCertificate, type Route, type TlsSettings } from './connection.js';
export { eachWithin, untilAborted, withDeadline } from './deadline.js';
export * from './errors.js';
export { groupBy } from './group-by.js';
export { HttpClient, type HttpOptions, type HttpRequest } from './http.js';
export { allPages, type Page } from './pages.js';
export { parseJson, type HttpReply } from './reply.js';
export { originOption, urlProblem, type UrlRules } from './urls.js';
