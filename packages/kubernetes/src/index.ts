export { rightTo, type ApiClient, type Resource } from './api/client.js';
export { checkLists, connectKubernetes, type Kubernetes } from './kubernetes.js';
export { importKubectl } from './import/document.js';
export type { FlavorLayout } from './mapping/future-node.js';
export type { Membership } from './mapping/nodes.js';
export { conditionOf, qualifiedName, type Condition, type Metadata } from './api/objects.js';
export { kubernetesOptions, type KubernetesOptions } from './api/options.js';
export { parseQuantity } from './mapping/quantity.js';
export type { KubernetesNode, KubernetesState, PoolLayout } from './state.js';
