import type { Forecast as FullForecast, Selected } from '@berth/client';
import { ALL, useRead } from '../api/queries';
import { cores, gib, plural } from '../format';
import { DataTable } from '../ui/data-table';
import { Meter } from '../ui/meter';
import { Hint, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Tag } from '../ui/status';

type Forecast = Selected<FullForecast, typeof ALL>;

const NAMES = { MEMORY: 'Memory', CPU: 'CPU', FAILOVER: 'Failover room', STORAGE: 'Storage' };
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const day = (at: string) => days.format(new Date(at));
const amount = ({ unit }: Forecast, value: number) => (unit === 'cores' ? cores : gib)(value);

function Outlook(forecast: Forecast) {
  const { outlook, historyDays, growthPerDay, runsOutAt, earliest, latest } = forecast;
  if (outlook === 'RAN_OUT') return <Tag tone="bad">None left</Tag>;
  if (outlook === 'TOO_LITTLE_HISTORY')
    return <Hint>Too early to say, with {plural(historyDays, 'day')} of figures.</Hint>;
  const growth = growthPerDay && `It grows by ${amount(forecast, growthPerDay * 7)} a week.`;
  return outlook === 'LASTS' ? (
    <>
      <Tag tone="good">{growth ? 'Lasts over two years' : 'Not growing'}</Tag>
      <Hint>{growth}</Hint>
    </>
  ) : (
    <>
      <Tag tone="warn">Runs out around {day(runsOutAt!)}</Tag>
      <Hint>
        {growth} The earliest is {day(earliest!)}
        {latest && `, and the latest ${day(latest)}`}.
      </Hint>
    </>
  );
}

function Taken(forecast: Forecast) {
  const { taken, capacity } = forecast;
  const label = `${amount(forecast, taken)} of ${amount(forecast, capacity)}`;
  return capacity > 0 ? (
    <Meter label={label} load={{ used: taken, total: capacity, reserved: 0 }} />
  ) : (
    label
  );
}

export function ForecastPanel({ clusterId }: { clusterId: string }) {
  const query = useRead({ forecast: { __args: { clusterId }, ...ALL } }, { everyMs: 60_000 });
  return (
    <Panel
      title="Forecast"
      hint="When each resource reaches its first limit, if it goes on growing as it has. That takes 14 days of figures."
    >
      <Loaded query={query} empty={<Empty title="There is nothing to forecast" />}>
        {(forecasts) => (
          <DataTable
            label="Forecast"
            rows={forecasts}
            pageSize={10}
            pageParam="forecastPage"
            columns={[
              {
                title: 'Resource',
                width: '25%',
                cell: ({ resource, storageId }) => `${NAMES[resource]} ${storageId ?? ''}`,
              },
              { title: 'Taken', width: '30%', cell: Taken },
              { title: 'Outlook', cell: Outlook },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
