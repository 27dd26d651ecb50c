// The operators `version` and `semver`, which take a list such as ">= 1.2, < 2".
import semver, { type SemVer } from 'semver';

const VERSION = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?([-+].+)?$/;
const CONDITION = /^\s*(~>|[<>!]=|[<>=]?)\s*(\S+)\s*$/;

type Test = (version: SemVer) => boolean;

/** Parts that are left out are 0. A version with more than three is not understood. */
function parse(text: string): SemVer | null {
  const [, major, minor = 0, patch = 0, rest = ''] = VERSION.exec(text) ?? [];
  return semver.parse(`${major}.${minor}.${patch}${rest}`, { loose: true });
}

const partsOf = ({ major, minor, patch }: SemVer) => [major, minor, patch];
const isPrerelease = (version: SemVer) => version.prerelease.length > 0;
const agreeIn = (count: number, a: SemVer, b: SemVer) =>
  partsOf(a).slice(0, count).join() === partsOf(b).slice(0, count).join();

function conditionFor(text: string, isSemver: boolean): Test | undefined {
  const [, operator, written = ''] = CONDITION.exec(text) ?? [];
  const bound = parse(written);
  if (!bound) return undefined;
  if (operator === '' || operator === '=' || operator === '!=')
    return (version) => semver.eq(version, bound) === (operator !== '!=');
  // Under `version`, a prerelease is ordered only against the prereleases of the same release.
  const isOrdered: Test = (version) =>
    isSemver || !isPrerelease(version) || (isPrerelease(bound) && agreeIn(3, version, bound));
  if (operator !== '~>')
    return (version) => isOrdered(version) && semver.cmp(version, operator as '<', bound);
  if (isSemver || isPrerelease(bound)) return undefined;
  const fixedParts = written.split(/[-+]/)[0]!.split('.').length - 1;
  return (version) =>
    isOrdered(version) && semver.gte(version, bound) && agreeIn(fixedParts, version, bound);
}

/** Undefined when the list is not understood. A version that is not understood matches nothing. */
export function versionMatcher(list: string, isSemver: boolean) {
  const tests = list.split(',').map((condition) => conditionFor(condition, isSemver));
  if (!tests.every((test) => test !== undefined)) return undefined;
  return (text: string) => {
    const version = parse(text);
    return version !== null && tests.every((test) => test(version));
  };
}
