import { Link } from 'react-router';
import { paths } from '../paths';

export function NodeLink(props: { clusterId: string; nodeId: string; nodeName: string }) {
  const search = new URLSearchParams({ node: props.nodeId });
  return (
    <Link to={`${paths.cluster(props.clusterId)}?${search.toString()}`}>{props.nodeName}</Link>
  );
}
