plugins: [./index.js]
defaultPolicy:
  rebalance: { strategy: consolidate }
