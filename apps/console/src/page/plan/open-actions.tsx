import { Link } from 'react-router';
import { useOpenActions } from '../api/open-actions';
import { paths } from '../paths';
import { ShortList } from '../ui/short-list';
import { Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { describeAction } from './describe';

export function OpenActions({ clusterId, limit }: { clusterId: string; limit: number }) {
  return (
    <Loaded query={useOpenActions(clusterId)} rows={1}>
      {(actions) => (
        <ShortList
          title="Running actions"
          items={actions}
          limit={limit}
          more={paths.history({ clusterId })}
        >
          {(action) => (
            <>
              <Link to={paths.plan(action.decisionId)}>{describeAction(action)}</Link>
              <Status of={action.status} />
            </>
          )}
        </ShortList>
      )}
    </Loaded>
  );
}
