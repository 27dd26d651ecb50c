plugins: [./favourite.mjs]
clusters:
  - id: advised
    connector: inventory
    policy:
      rebalance:
        schedule: { mode: recommend, intervalSeconds: 1, holdRounds: 1 }
  - id: rationed
    connector: inventory
    policy:
      place: { strategy: topsis }
      tenants:
        acme: { quota: { cpuCores: 2 } }
