import { useState } from 'react';
import type { PlanChoices } from '../../api/plan-choices';
import { StrategyPicker } from '../../strategy/strategy-picker';
import { ChangeForm } from '../../ui/dialog';
import { Hint } from '../../ui/page';
import { Notice } from '../../ui/status';
import { useSearch } from '../../ui/use-search';
import { paramsOf, strategyIn, strategyValues } from './address';
import { askForPlan, useOpenPlan } from './ask';
import { FieldInput } from './field-input';
import { fieldsInUse, inputOf, textOf, type Field, type Values } from './fields';
import type { Request } from './requests';

interface Props {
  clusterId: string;
  cluster: PlanChoices;
  request: Request;
}

/** Empties the fields that depend on a parameter, and those that depend on them. */
function emptiedWithin(fields: readonly Field[], param: string): Values {
  return Object.fromEntries(
    fields
      .filter(({ within }) => within === param)
      .flatMap((field) => [
        [field.param, undefined] as const,
        ...Object.entries(emptiedWithin(fields, field.param)),
      ]),
  );
}

export function PlanForm({ clusterId, cluster, request }: Props) {
  const [search, updateAddress] = useSearch();
  // The address follows a moment after each key, which is too late for a field to be drawn from it.
  const [values, setValues] = useState<Values>(() =>
    Object.fromEntries(paramsOf(request).map((param) => [param, search.get(param) ?? undefined])),
  );
  function update(changes: Values) {
    setValues((before) => ({ ...before, ...changes }));
    updateAddress(changes);
  }

  const fields = fieldsInUse(request.fields, values);
  const isMissing = (field: Field) =>
    field.whenEmpty === undefined && field.control !== 'flag' && textOf(field, values) === '';
  const strategyKind = request.strategiesOf?.(values);
  const strategy = strategyKind && strategyIn(values);
  const obstacle = request.obstacle?.(cluster);
  return (
    <ChangeForm
      submit="Make the plan"
      change={() => askForPlan(request, { clusterId, strategy, ...inputOf(fields, values) })}
      onDone={useOpenPlan()}
      disabled={fields.some(isMissing)}
    >
      <div>{request.purpose}</div>
      {obstacle && <Notice tone="warn">{obstacle}</Notice>}
      {fields.map((field) => (
        <FieldInput
          key={field.param}
          {...{ clusterId, cluster, field, values }}
          onChange={(text) =>
            update({ ...emptiedWithin(fields, field.param), [field.param]: text })
          }
        />
      ))}
      {strategyKind && (
        <StrategyPicker
          kind={strategyKind}
          value={strategy}
          onChange={(chosen) => update(strategyValues(chosen))}
        />
      )}
      <Hint>This only makes a plan. Nothing changes until you have read it and executed it.</Hint>
    </ChangeForm>
  );
}
