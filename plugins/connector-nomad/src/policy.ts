import type { NomadOptions } from './api/options.js';
import { POOL_KEYS } from './api/pool-options.js';

/** The Nomad Autoscaler's selection settings, as Berth's scale-in policy. */
export function impliedPolicy(options: NomadOptions) {
  const { node_selector_strategy: strategy, node_filter_ignore_ineligible: includeCordoned } =
    options;
  const selector = POOL_KEYS.flatMap((key) => (options[key] ? [[key, options[key]] as const] : []));
  return {
    fit: { by: 'requests' },
    scaleIn: {
      ...(strategy !== undefined && { strategy }),
      ...(selector.length > 0 && { nodeSelector: Object.fromEntries(selector) }),
      ...(includeCordoned !== undefined && { includeCordoned }),
      waitFor: [
        ...(options.node_filter_ignore_init ? [] : ['joining']),
        ...(options.node_filter_ignore_drain ? [] : ['draining']),
      ],
    },
  };
}
