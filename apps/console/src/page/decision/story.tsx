import { EventList } from '../history/event-list';
import { Panel } from '../ui/page';

export function Story({ decisionId }: { decisionId: string }) {
  return (
    <Panel title="Story" hint="The decision and all that followed from it">
      <EventList filter={{ decisionId }} oldestFirst />
    </Panel>
  );
}
