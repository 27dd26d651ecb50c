import { useState } from 'react';
import { berth } from '../api/session';
import type { Rule } from '../api/workloads';
import { plural } from '../format';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { Hint, Panel } from '../ui/page';
import { Notice } from '../ui/status';
import { RULE_CHANGE, RuleForm, type RuleProps } from './rule-form';

const SOURCES = {
  OPERATOR: 'Set by an operator',
  BACKEND: 'From the backend, where it is changed',
  PLACEMENT: 'Given when it was placed',
};

function RemoveRule({ clusterId, workload, rule, onChanged }: RuleProps & { rule: Rule }) {
  const { kind, group } = rule;
  // The server clears a group's rules of one kind together, whatever their scope.
  const removed = workload.rules.filter(
    (one) => one.source === 'OPERATOR' && one.kind === kind && one.group === group,
  );
  async function change() {
    const __args = { clusterId, workloadIds: [workload.id], kinds: [kind], group };
    onChanged(
      (await berth().mutate({ clearWorkloadRules: { __args, ...RULE_CHANGE } })).clearWorkloadRules,
    );
  }
  return (
    <OperatorDialog label="Remove" title={`Remove a rule of ${workload.name}`} size="compact-xs">
      <ChangeForm submit="Remove the rule" change={change}>
        It will no longer be {removed.map(({ description }) => description).join(', or ')}. Other
        workloads keep their rules.
      </ChangeForm>
    </OperatorDialog>
  );
}

export function RulesPanel({ clusterId, workload }: Omit<RuleProps, 'onChanged'>) {
  const [last, onChanged] = useState<Parameters<RuleProps['onChanged']>[0]>();
  const props = { clusterId, workload, onChanged };
  const cancelled = last?.cancelledActionIds.length ?? 0;
  const remarks = [
    ...(last?.warnings ?? []),
    ...(cancelled > 0
      ? [`The change cancelled ${plural(cancelled, 'step')} of a running plan.`]
      : []),
  ];
  return (
    <Panel
      title="Rules"
      actions={
        <OperatorDialog label="Add a rule" title={`Add a rule to ${workload.name}`}>
          <RuleForm {...props} />
        </OperatorDialog>
      }
    >
      {remarks.map((remark) => (
        <Notice key={remark} tone="warn" role="status">
          {remark}
        </Notice>
      ))}
      {workload.rules.length === 0 ? (
        <Hint>It has no rules.</Hint>
      ) : (
        <ul className="rows pairs">
          {workload.rules.map((rule) => (
            <li key={JSON.stringify(rule)}>
              <div>
                {rule.description.charAt(0).toUpperCase() + rule.description.slice(1)}
                <Hint>{SOURCES[rule.source]}</Hint>
              </div>
              {rule.source === 'OPERATOR' && <RemoveRule {...props} rule={rule} />}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
