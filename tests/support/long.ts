/** CI has no time for the longest tests, so they run before a release. See docs/contributing/releasing.md. */
export const runsLongTests = Boolean(process.env.BERTH_LONG_TESTS);
