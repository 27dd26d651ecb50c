import { compareIds, matchesAffinity, type Labels, type Requirement } from '@berth/sdk';
import type { V1LabelSelector, V1PodAffinityTerm } from '@kubernetes/client-node';
import { namespaceOf, type Metadata, type PodObject } from '../api/objects.js';

const NAMESPACE_NAME = 'kubernetes.io/metadata.name';
const ANY_NAMESPACE = '*';

/** The pods that an anti-affinity term or a disruption budget is about. */
export interface PodSelector {
  /** Equal for equal selectors, such as `app=web in shop`. */
  readonly name: string;
  readonly requirements: readonly Requirement[];
  readonly namespaces: readonly string[];
  /** Picks further namespaces. */
  readonly namespaceRequirements?: readonly Requirement[];
  /** False when it picks namespaces by labels, which Berth does not read: it then matches all. */
  readonly exact: boolean;
}

const sortedSet = (texts: readonly string[]) => [...new Set(texts)].sort(compareIds);

function requirementsOf({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector) {
  return [
    ...Object.entries(matchLabels).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [value],
    })),
    ...matchExpressions.map(({ key, operator, values = [] }) => ({
      key,
      operator,
      values: sortedSet(values),
    })),
  ] as Requirement[];
}

function describe(requirements: readonly Requirement[]): string {
  const parts = requirements.map(({ key, operator, values }) => {
    if (values.length === 0) return operator === 'Exists' ? key : `!${key}`;
    return `${key}${operator === 'In' ? '=' : '!='}${values.join('|')}`;
  });
  return sortedSet(parts).join(',') || '*';
}

const meetsAll = (matchExpressions: readonly Requirement[], labels: Labels) =>
  matchExpressions.length === 0 || matchesAffinity([{ matchExpressions }], labels);

/** Undefined for a term without a label selector, which matches no pod. */
export function selectorOf(
  term: Omit<V1PodAffinityTerm, 'topologyKey'>,
  owner: { metadata: Metadata },
): PodSelector | undefined {
  if (!term.labelSelector) return undefined;
  const requirements = requirementsOf(term.labelSelector);
  const namespaceRequirements = term.namespaceSelector && requirementsOf(term.namespaceSelector);
  const namespaces = sortedSet(term.namespaces ?? []);
  if (namespaces.length === 0 && !namespaceRequirements) namespaces.push(namespaceOf(owner));
  const picked = namespaceRequirements ? [`namespaces ${describe(namespaceRequirements)}`] : [];
  return {
    name: `${describe(requirements)} in ${[...namespaces, ...picked].join(', ')}`,
    requirements,
    namespaces,
    namespaceRequirements,
    exact: (namespaceRequirements ?? []).every(({ key }) => key === NAMESPACE_NAME),
  };
}

function selects(selector: PodSelector, pod: PodObject): boolean {
  const { requirements, namespaces, namespaceRequirements, exact } = selector;
  const namespace = namespaceOf(pod);
  const inScope =
    !exact ||
    namespaces.includes(namespace) ||
    (namespaceRequirements && meetsAll(namespaceRequirements, { [NAMESPACE_NAME]: namespace }));
  return Boolean(inScope) && meetsAll(requirements, pod.metadata.labels ?? {});
}

/** Finds a selector's pods by its rarest label, so that many selectors do not each scan every pod. */
export function podFinder(pods: readonly PodObject[], selectors: readonly PodSelector[]) {
  const usedKeys = new Set(selectors.flatMap((one) => one.requirements.map(({ key }) => key)));
  const index = new Map<string, PodObject[]>();
  for (const pod of selectors.length > 0 ? pods : []) {
    const marks = Object.entries(pod.metadata.labels ?? {})
      .filter(([key]) => usedKeys.has(key))
      .flatMap(([key, value]) => [key, `${key}=${value}`]);
    for (const scope of [namespaceOf(pod), ANY_NAMESPACE]) {
      for (const mark of ['', ...marks]) {
        const listed = index.get(`${scope} ${mark}`);
        if (listed) listed.push(pod);
        else index.set(`${scope} ${mark}`, [pod]);
      }
    }
  }

  return (selector: PodSelector): PodObject[] => {
    const scopes = selector.namespaceRequirements ? [ANY_NAMESPACE] : selector.namespaces;
    const listsWith = (marks: readonly string[]) =>
      scopes.flatMap((scope) => marks.map((mark) => index.get(`${scope} ${mark}`) ?? []));
    const size = (lists: PodObject[][]) => lists.reduce((total, { length }) => total + length, 0);
    const fewest = selector.requirements
      .filter(({ operator }) => operator === 'In' || operator === 'Exists')
      .map(({ key, operator, values }) =>
        listsWith(operator === 'In' ? values.map((value) => `${key}=${value}`) : [key]),
      )
      .reduce((best, lists) => (size(lists) < size(best) ? lists : best), listsWith(['']));
    return fewest.flat().filter((pod) => selects(selector, pod));
  };
}
