// npm runs scripts in the repository's root, but paths on the command line belong to the caller.
if (process.env.npm_package_name === 'berth') process.chdir(process.env.INIT_CWD ?? '.');
await import('../../apps/cli/bin/berth.js');
