import { Stack } from '@mantine/core';
import { describeLoad, Meter, type Load } from './meter';
import { Hint } from './page';

/** A meter with its figures under it. */
export function Gauge(props: { label: string; load: Load; unit: (value: number) => string }) {
  return (
    <Stack gap={2}>
      <Meter label={props.label} load={props.load} />
      <Hint>{describeLoad(props.load, props.unit)}</Hint>
    </Stack>
  );
}
