import manifest from '../package.json' with { type: 'json' };

/** The version that a plugin's `sdk` range is checked against. */
export const SDK_VERSION: string = manifest.version;
