import { PLAN_EXIT_CODES, type Topic } from './topic.js';

export const EXECUTING: Topic = {
  heading: 'Carrying plans out',
  commands: {
    plans: {
      examples: ['berth plans --cluster demo --open'],
      notes: ['It shows who made each plan, and how many of its steps are in which status.'],
    },
    execute: {
      examples: ['berth execute DECISION_ID', 'berth execute DECISION_ID --no-wait'],
      notes: [
        "It verifies the plan again, queues it, and cordons an evacuation's nodes. It prints a line for each change of status, and what an action waits for. It returns once every action has ended or the rest is for the client, and then prints what to do and what to report.",
        'Ctrl-C stops the watching, and not the plan. Run it again to go on watching, which starts nothing new. Through a server restart or a retryable error it keeps trying, for 30 seconds to start the plan and for 10 minutes while watching.',
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    cancel: {
      examples: ['berth cancel DECISION_ID'],
      notes: [
        "Migrations and disk moves that are running go on to their end. So do orders that have been sent, with no fallback. An evacuation's cordons stay until `berth uncordon`. A maintenance empties no further node, and one that has been handed over stays cordoned.",
        'A scale-in puts back each node that is neither reported nor being deleted, so report a terminated machine first.',
      ],
    },
    report: {
      examples: [
        'berth report ACTION_ID succeeded',
        'berth report ACTION_ID failed --reason "the machine would not shut down"',
        'berth report ACTION_ID out-of-capacity --delivered 2',
      ],
      notes: [
        "It prints what is left of the plan, and exits with 0 whenever the report is accepted. A failed removal's node is put back. An order's missing nodes fall back to another flavor, unless the result is `failed`. The JSON is the action.",
      ],
    },
    service: {
      examples: ['berth service ACTION_ID --run ./patch-node.sh'],
      notes: [
        "It suits a webhook's receiver. It refuses a node on which another client has begun, so that none is serviced twice. Your command gets the same variables as under `berth maintain`.",
      ],
      exitCodes: {
        0: 'The command succeeded, and that was reported.',
        1: 'The command failed, or there was an error.',
      },
    },
    'cooldowns list': {
      examples: ['berth cooldowns'],
    },
    'cooldowns clear': {
      examples: ['berth cooldowns clear --cluster demo-cce --flavor c7.2xlarge.2'],
      notes: [
        "With only `--cluster`, it ends all of that cluster's. The JSON is a list of those that were cleared.",
      ],
    },
    pause: {
      examples: ['berth pause --cluster demo --reason "storage upgrade"'],
      notes: [
        'A pause survives restarts. Until `berth resume`, a schedule in `auto` mode only recommends. Moves, drains and orders that a backend has taken go on to their end. Apart from a maintenance, it does not stop what you execute yourself.',
      ],
    },
    resume: {
      examples: ['berth resume --cluster demo'],
      notes: [
        'Where clusters are paused for different reasons, it lists them and changes nothing, until you name one or add `--all`.',
      ],
    },
  },
};
