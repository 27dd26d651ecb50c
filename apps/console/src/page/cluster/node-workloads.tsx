import { Link } from 'react-router';
import { useWorkloads } from '../api/workloads';
import { mib, naturalOrder, shorten } from '../format';
import { paths } from '../paths';
import { ShortList } from '../ui/short-list';
import { Loaded } from '../ui/states';
import { WorkloadTags } from '../workload/tags';

const MOST_READ = 1000;

/** The largest come first. */
export function NodeWorkloads({ clusterId, nodeId }: { clusterId: string; nodeId: string }) {
  return (
    <Loaded query={useWorkloads(clusterId, { nodeId }, { first: MOST_READ })} rows={3}>
      {({ nodes }) => (
        <ShortList
          title="Workloads"
          items={[...nodes].sort(
            (a, b) => (b.memoryMiB ?? 0) - (a.memoryMiB ?? 0) || naturalOrder(a.name, b.name),
          )}
          limit={12}
          more={paths.cluster(clusterId, { tab: 'workloads', node: nodeId })}
        >
          {(workload) => (
            <>
              <span>
                <Link to={paths.workload(clusterId, workload.id)} title={workload.name}>
                  {shorten(workload.name, 48)}
                </Link>{' '}
                <WorkloadTags workload={workload} />
              </span>
              <span className="nowrap">
                {workload.memoryMiB !== null && mib(workload.memoryMiB)}
              </span>
            </>
          )}
        </ShortList>
      )}
    </Loaded>
  );
}
