import { Link } from 'react-router';
import { paths } from '../paths';

export function NodeLink(props: { clusterId: string; nodeId: string; nodeName: string }) {
  return <Link to={paths.node(props.clusterId, props.nodeId)}>{props.nodeName}</Link>;
}
