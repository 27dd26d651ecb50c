const VOLUME_KEY = /^(rootfs|(ide|sata|scsi|virtio|efidisk|tpmstate|mp|unused)\d+)$/;
const GIB_PER_UNIT: Readonly<Record<string, number>> = { K: 2 ** -20, M: 2 ** -10, G: 1, T: 1024 };

export type GuestConfig = Readonly<Record<string, unknown>>;

/** A disk, mount point or inserted image. */
export type Volume = Readonly<ReturnType<typeof volumesOf>[number]>;

/** Splits a line such as `ceph:vm-100-disk-0,size=8G`. The part with no name gets the name ''. */
export function propertiesOf(line: unknown): Map<string, string> {
  return new Map(
    String(line)
      .split(',')
      .map((part) => /^(?:([\w-]+)=)?(.*)$/s.exec(part)!)
      .map(([, name = '', value = '']) => [name, value]),
  );
}

function sizeGiBOf(size = ''): number {
  const [, figure = 0, unit = ''] = /^(\d{1,15}(?:\.\d+)?)([KMGT]?)$/.exec(size) ?? [];
  return Number(figure) * (GIB_PER_UNIT[unit] ?? 2 ** -30);
}

export function isCloudInit(volid: string): boolean {
  return /[:/](vm-\d+-)?cloudinit(\.\w+)?$/.test(volid);
}

const isTrue = (value: string) => /^(1|on|yes|true)$/i.test(value);
const isFirmware = (key: string) => /^(efidisk|tpmstate)/.test(key);
const byNumber = new Intl.Collator('en', { numeric: true }).compare;

function rankOf(key: string): number {
  if (key === 'rootfs') return 0;
  if (key.startsWith('unused')) return 3;
  return isFirmware(key) ? 2 : 1;
}

/** In the order in which a request lists disks: a root volume first, and firmware after the real ones. */
export function volumesOf(config: GuestConfig) {
  const keys = Object.keys(config).filter((key) => VOLUME_KEY.test(key));
  return keys
    .sort((a, b) => rankOf(a) - rankOf(b) || byNumber(a, b))
    .flatMap((key) => {
      const properties = propertiesOf(config[key]);
      const volid = properties.get('') ?? properties.get('file') ?? properties.get('volume') ?? '';
      if (volid === 'none') return [];
      return {
        key,
        volid,
        /** None for a path or device of the host. */
        storage: /^([\w.-]+):/.exec(volid)?.[1],
        /** 0 where the configuration gives none. */
        sizeGiB: sizeGiBOf(properties.get('size')),
        isImage: properties.get('media') === 'cdrom' && !isCloudInit(volid),
        isCloudInit: isCloudInit(volid),
        isUnused: key.startsWith('unused'),
        /** EFI variables or a TPM's state: a few MiB, which nobody orders as a disk. */
        isFirmware: isFirmware(key),
        /** The operator vouches that its path exists on every node. It means nothing for a storage's volume. */
        isMarkedShared: isTrue(properties.get('shared') ?? '0'),
        /** It has not opted out of its guest's replication jobs. */
        replicates: isTrue(properties.get('replicate') ?? '1'),
      };
    });
}
