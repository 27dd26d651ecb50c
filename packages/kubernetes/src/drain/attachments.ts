// Some clouds delete a machine's attached disks with it, so a node is not empty until its volumes are detached.
import type { ApiClient } from '../api/client.js';
import { ATTACHMENTS, listIfAllowed } from '../api/lists.js';
import type { AttachmentObject, NodeObject, VolumeObject } from '../api/objects.js';

/** What the node's own status lists, without the volumes that stay to the end. */
function reportedOn({ status }: NodeObject, staying: readonly VolumeObject[]): string[] {
  const ignored = staying.map(
    ({ spec: { csi } }) => csi && `kubernetes.io/csi/${csi.driver}^${csi.volumeHandle}`,
  );
  return (status?.volumesAttached ?? []).flatMap(({ name }) =>
    ignored.includes(name) ? [] : name,
  );
}

/**
 * The names of the volumes that have yet to be detached. The node's status drops a volume when its
 * detaching begins, so only the VolumeAttachments tell when that has ended.
 */
export async function attachedTo(
  api: ApiClient,
  node: NodeObject,
  staying: readonly VolumeObject[],
  signal: AbortSignal,
): Promise<string[] | { refused: string }> {
  const reported = reportedOn(node, staying);
  const attachments = await listIfAllowed<AttachmentObject>(api, ATTACHMENTS, signal);
  if ('unreadable' in attachments) {
    const refused = `the node has volumes that must be seen to detach, and ${attachments.unreadable}`;
    return reported.length > 0 ? { refused } : [];
  }
  const attached = attachments
    .filter(({ spec }) => spec.nodeName === node.metadata.name)
    .map(({ metadata, spec }) => spec.source.persistentVolumeName ?? metadata.name)
    .filter((name) => !staying.some(({ metadata }) => metadata.name === name));
  return attached.length > 0 ? attached : reported;
}
