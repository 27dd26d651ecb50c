export { fetchSignedIn, REFUSED_TOKEN } from './fetch.js';
export { offersProvider, signInAtProvider, signOut } from './provider.js';
export { pathTo, tabStorage } from './root.js';
export {
  currentNotice,
  currentSession,
  currentToken,
  endSession,
  setToken,
  watchToken,
} from './session.js';
export { startSession } from './start.js';
