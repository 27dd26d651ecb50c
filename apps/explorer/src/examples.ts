import { scalingExamples } from './scaling-examples.js';

/**
 * Each runs against the demo clusters with no variables: as it is, or with an id in place of
 * `PASTE_…`. Its name is the title of its tab.
 */
export const exampleOperations: readonly string[] = [
  `# Picks a node, holds the room, and says why.
# Press the run button, or Ctrl-Enter.
mutation PlaceVm {
  place(
    input: {
      clusterId: "demo"
      workloads: [
        {
          name: "web-1"
          cpuCores: 2
          memoryMiB: 4096
          disks: [{ sizeGiB: 20 }]
          template: "debian-13"
        }
      ]
    }
  ) {
    id
    outcome
    summary
    placements {
      nodeId
      templateNodeId
      disks { sizeGiB storageId }
      score
      terms { name weight value points }
      candidates(first: 3) { nodeId score }
      reservation { id status expiresAt }
    }
    rejections { code count message }
  }
}
`,
  `# Asks what another strategy would answer.
# A preview holds nothing and stores nothing.
query PreviewTopsis {
  preview(
    input: {
      clusterId: "demo"
      strategy: { name: "topsis" }
      workloads: [
        { name: "web-2", cpuCores: 2, memoryMiB: 4096 }
      ]
    }
  ) {
    outcome
    summary
    placements {
      nodeId
      candidates {
        nodeId
        score
        terms { name weight value points }
      }
    }
  }
}
`,
  `# Two database servers that must not share a node.
# Both are placed, or neither. Run it again and the
# group grows, until no node is left for it.
mutation KeepApart {
  place(
    input: {
      clusterId: "demo"
      workloads: [
        {
          name: "db-1"
          cpuCores: 2
          memoryMiB: 4096
          affinity: [{ group: "db", mode: APART }]
        }
        {
          name: "db-2"
          cpuCores: 2
          memoryMiB: 4096
          affinity: [{ group: "db", mode: APART }]
        }
      ]
    }
  ) {
    outcome
    summary
    placements {
      workload
      nodeId
      reservation { id status }
    }
    rejections { code count message }
  }
}
`,
  `# Not fitting is an answer, not an error. It names the
# nearest miss, and why each node was passed over.
mutation TooLarge {
  place(
    input: {
      clusterId: "demo"
      workloads: [
        { name: "huge", cpuCores: 8, memoryMiB: 1048576 }
      ]
    }
  ) {
    outcome
    summary
    nearestMiss { nodeId message }
    rejections { code count message exampleIds }
  }
}
`,
  `# How many more fit, and what runs out first.
query Capacity {
  capacity(
    input: {
      clusterId: "demo"
      workload: {
        name: "medium"
        cpuCores: 4
        memoryMiB: 8192
        disks: [{ sizeGiB: 40 }]
      }
    }
  ) {
    count
    limitedBy
    summary
    nodes { nodeId count limitedBy }
  }
}
`,
  `# Plans the moves that even out the load. The plan is
# stored, and nothing moves until its id goes to execute.
mutation PlanRebalance {
  rebalance(input: { clusterId: "demo", maxMigrations: 5 }) {
    id
    outcome
    summary
    before { blended cpu memory }
    after { blended cpu memory }
    migrations {
      workloadName
      fromNodeId
      toNodeId
      rationale
    }
    nodes {
      nodeId
      cpuBefore
      cpuAfter
      memoryBefore
      memoryAfter
    }
    rejections { code count message }
  }
}
`,
  `# Plans to empty a node, and names what has to stay.
# Nothing is cordoned or moved until it is executed.
mutation PlanEvacuation {
  evacuate(input: { clusterId: "demo", nodeIds: ["pve3"] }) {
    id
    outcome
    summary
    migrations {
      workloadName
      toNodeId
      memoryMiB
      diskGiB
    }
    stranded { workloadId code reason }
  }
}
`,
  `# The moves of every plan, the newest plan's first.
# It is empty until a rebalance or an evacuation is planned.
query Actions {
  actions(clusterId: "demo", first: 20) {
    id
    decisionId
    status
    failure
    ... on Migration { workloadName fromNodeId toNodeId }
    history { status at actor }
  }
}
`,
  ...scalingExamples,
  `# What Berth sees. Reserved memory is promised to
# workloads that are not using it yet.
query Clusters {
  clusters {
    id
    connector
    observedAt
    error
    nodes {
      id
      status
      cpuCores
      usedCpuCores
      memoryMiB
      usedMemoryMiB
      reservedMemoryMiB
    }
  }
}
`,
  `# Every decision is kept, refusals too. Newest first.
query History {
  decisions(filter: { clusterId: "demo" }, first: 10) {
    nodes {
      id
      createdAt
      actor
      strategy
      outcome
      summary
      ... on PlaceDecision {
        placements {
          workload
          nodeId
          reservation { status }
        }
      }
    }
    pageInfo { hasNextPage endCursor }
  }
}
`,
];
