// Which way a type travels. A function's parameters go against the function itself.

/** The SDK makes it and users read it, such as a snapshot. */
export const READ = 1;

/** Users make it and the SDK reads it, such as a strategy or an inventory. */
export const GIVEN = -READ;
