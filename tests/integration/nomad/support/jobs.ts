const SECOND = 1e9;

export const onlyOn = (...names) => ({
  LTarget: '${node.unique.name}',
  Operand: 'set_contains_any',
  RTarget: names.join(),
});

/** A job of one task that runs until it is stopped, and then lingers for `stopSeconds`. */
export function job(id, settings = {}) {
  const { type = 'service', namespace = 'default', count = 1, nodePool = 'default' } = settings;
  const { cpu = 100, memory = 64, constraints = [], stopSeconds = 0, group = {} } = settings;
  const script = `trap 'kill $!; sleep ${stopSeconds}; exit 0' INT TERM; sleep 600 & wait`;
  return {
    ID: id,
    Type: type,
    Namespace: namespace,
    NodePool: nodePool,
    Datacenters: settings.datacenters ?? ['*'],
    Constraints: constraints,
    TaskGroups: [
      {
        Name: 'main',
        Count: count,
        ...(type === 'service' && {
          Update: { MaxParallel: 0 },
          Migrate: { MaxParallel: 1, HealthCheck: 'task_states', MinHealthyTime: SECOND / 10 },
        }),
        Tasks: [
          {
            Name: 'main',
            Driver: 'raw_exec',
            Config: { command: '/bin/sh', args: ['-c', script] },
            Resources: { CPU: cpu, MemoryMB: memory },
            KillTimeout: 30 * SECOND,
            LogConfig: { Disabled: true },
          },
        ],
        ...group,
      },
    ],
  };
}

/** A job that only this node can run. */
export const on = (name, id, settings = {}) =>
  job(id, { constraints: [onlyOn(name)], ...settings });
