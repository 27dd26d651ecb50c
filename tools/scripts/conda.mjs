import { isInstalled, run, say } from './run.mjs';

/** Says whether it worked. Without micromamba it does not. */
export function installFromCondaForge(prefix, packages) {
  // micromamba's own installer defines a shell function, and leaves the program's path here.
  const micromamba = ['micromamba', process.env.MAMBA_EXE].find(isInstalled);
  if (!micromamba) return false;
  say(`Installing ${packages.join(', ')} from conda-forge in ${prefix}`);
  // Under root, another user runs these files: they must be readable, and not links into /root.
  process.umask(0o022);
  const target = ['--prefix', prefix, '--always-copy'];
  const source = ['--override-channels', '-c', 'conda-forge', ...packages];
  return run(micromamba, ['create', '--yes', ...target, ...source], { quiet: true });
}
