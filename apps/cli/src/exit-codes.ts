export const EXIT_ERROR = 1;
export const EXIT_NO_FIT = 2;
/** As a shell reports a command that SIGINT ended. */
export const EXIT_INTERRUPTED = 130;
