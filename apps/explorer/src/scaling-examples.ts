export const scalingExamples: readonly string[] = [
  `# Plans which nodes can go, and where their work has room.
# Nothing is drained until its id goes to Execute.
mutation PlanScaleIn {
  scaleIn(
    input: {
      clusterId: "demo-nomad"
      count: 3
      strategy: { name: "least_busy" }
    }
  ) {
    id
    outcome
    summary
    removals {
      id
      nodeId
      nodeName
      rationale
      homes { workloadId nodeId }
    }
    rejections { code count message }
    unchecked { constraint count }
  }
}
`,
  `# Plans the nodes that the waiting pods need, and says
# why each other flavor lost. Nothing is ordered until
# its id goes to Execute. The first choice then sells out.
mutation PlanScaleOut {
  scaleOut(input: { clusterId: "demo-cce" }) {
    id
    outcome
    summary
    orders {
      poolId
      flavorId
      zone
      count
      packing
      rationale
    }
    flavors { flavorId zone code reason }
    unhoused { workload reason }
  }
}
`,
  `# Carries a plan out. Paste in its id.
# Run it again to see progress: that starts nothing new.
mutation Execute {
  execute(decisionId: "PASTE_A_DECISION_ID") {
    summary
    ... on MigrationDecision {
      migrations { workloadName status failure }
    }
    ... on ScaleInDecision {
      removals { id nodeName status waitingFor }
    }
    ... on ScaleOutDecision {
      orders { flavorId status failure followUp fallbackId }
    }
  }
}
`,
  `# A removal that is AWAITING_CLIENT is safe to terminate.
# Paste in its id, to say that the machine is gone.
mutation ReportAction {
  reportAction(id: "PASTE_AN_ACTION_ID", result: SUCCEEDED) {
    status
    history { status at actor reason }
  }
}
`,
  `# What can be ordered, and what waits for a node.
# A size counts the nodes on order too.
query Pools {
  cluster(id: "demo-cce") {
    pools {
      id
      priority
      size
      maxNodes
      flavors {
        id
        zone
        priority
        cpuCores
        memoryMiB
        size
        unavailable
      }
    }
    pending { name cpuCores memoryMiB }
  }
}
`,
  `# What Berth avoids for now, such as a flavor that sold
# out or a pool that has just shrunk. clearCooldowns
# ends one early.
query Cooldowns {
  clusters {
    id
    cooldowns {
      nodeId
      workloadId
      poolId
      flavorId
      zone
      reason
      until
    }
  }
}
`,
];
