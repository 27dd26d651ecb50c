export const EXIT_ERROR = 1;
export const EXIT_NO_FIT = 2;
