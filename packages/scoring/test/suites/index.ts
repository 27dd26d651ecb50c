import { describeFaults } from './faults.js';
import { describeKnownAnswers } from './known-answers.js';
import { describePlans } from './plans.js';
import { describeProperties } from './properties.js';

/** What holds for every strategy that plans through this package. Each plugin's tests run it. */
export function describeBalancing(strategy, plainSearch) {
  describeKnownAnswers(strategy);
  describeFaults(strategy);
  describePlans(strategy);
  describeProperties(strategy, plainSearch);
}
