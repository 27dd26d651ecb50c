import { paths } from '../paths';
import { joinList } from '../plan/request/fields';

export const scenarioPath = (clusterId: string, lostNodeId: string) =>
  paths.cluster(clusterId, { tab: 'scenario', lose: joinList([lostNodeId]) });
