// What a VM's CPU type asks of a host. Flags are spelt as in /proc/cpuinfo.
import { propertiesOf, type GuestConfig } from './volumes.js';

const plus = (base: readonly string[], more: string) => [...base, ...more.split(' ')];

const V2 = plus([], 'pni ssse3 sse4_1 sse4_2 popcnt');
const V3 = plus(V2, 'aes avx avx2 bmi1 bmi2 f16c fma abm movbe xsave');
const AVX512 = 'avx512f avx512bw avx512cd avx512dq avx512vl';

/** These have no vendor of their own. The levels are Proxmox's definitions. */
const GENERIC_TYPES = new Map([
  ...['kvm32', 'kvm64', 'qemu32', 'qemu64'].map((type): [string, string[]] => [type, []]),
  ['x86-64-v2', V2],
  ['x86-64-v2-AES', plus(V2, 'aes')],
  ['x86-64-v3', V3],
  ['x86-64-v4', plus(V3, AVX512)],
]);

const WESTMERE = plus(V2, 'aes pclmulqdq');
const SANDY_BRIDGE = plus(WESTMERE, 'avx xsave xsaveopt rdtscp');
const IVY_BRIDGE = plus(SANDY_BRIDGE, 'f16c rdrand fsgsbase smep erms');
const HASWELL = plus(IVY_BRIDGE, 'avx2 bmi1 bmi2 fma abm movbe pcid invpcid hle rtm');
const BROADWELL = plus(HASWELL, 'rdseed adx smap 3dnowprefetch');
const SKYLAKE = plus(BROADWELL, 'xsavec xgetbv1 xsaves');
const SKYLAKE_SERVER = plus(SKYLAKE, `${AVX512} clwb clflushopt pku pdpe1gb`);
const CASCADE_LAKE = plus(SKYLAKE_SERVER, 'avx512_vnni');
const ICE_LAKE = plus(
  CASCADE_LAKE,
  'avx512vbmi avx512_vbmi2 avx512_bitalg avx512_vpopcntdq avx512ifma gfni vaes vpclmulqdq umip la57 wbnoinvd sha_ni rdpid fsrm',
);
const SAPPHIRE_RAPIDS = plus(
  ICE_LAKE,
  'amx_bf16 amx_tile amx_int8 avx512_bf16 avx512_fp16 avx_vnni serialize tsxldtrk movdiri movdir64b',
);
const NAPLES = plus(
  V3,
  'pclmulqdq sse4a rdrand rdseed adx smap smep fsgsbase clflushopt sha_ni xsavec xsaves pdpe1gb',
);
const ROME = plus(NAPLES, 'clwb umip rdpid wbnoinvd clzero');
const MILAN = plus(ROME, 'pcid invpcid pku erms fsrm vaes vpclmulqdq');
const GENOA = plus(
  MILAN,
  `${AVX512} avx512ifma avx512vbmi avx512_vbmi2 avx512_vnni avx512_bitalg avx512_vpopcntdq avx512_bf16 gfni la57`,
);

/** The instruction sets of QEMU's models, over all their versions. */
const MODELS = new Map([
  ['Nehalem', V2],
  ['Westmere', WESTMERE],
  ['SandyBridge', SANDY_BRIDGE],
  ['IvyBridge', IVY_BRIDGE],
  ['Haswell', HASWELL],
  ['Broadwell', BROADWELL],
  ['Skylake-Client', SKYLAKE],
  ['Skylake-Server', SKYLAKE_SERVER],
  ['Cascadelake-Server', CASCADE_LAKE],
  ['Cooperlake', plus(CASCADE_LAKE, 'avx512_bf16')],
  ['Icelake-Server', ICE_LAKE],
  ['SapphireRapids', SAPPHIRE_RAPIDS],
  ['EPYC', NAPLES],
  ['EPYC-Rome', ROME],
  ['EPYC-Milan', MILAN],
  ['EPYC-Genoa', GENOA],
]);

/** The host's flags behind those that a configuration may add. The rest need none. */
const ADDED_FLAGS = new Map([
  ['aes', ['aes']],
  ['pcid', ['pcid']],
  ['pdpe1gb', ['pdpe1gb']],
  ['md-clear', ['md_clear']],
  ['spec-ctrl', ['ibrs']],
  ['ibpb', ['ibpb']],
  ['ssbd', ['ssbd']],
  ['amd-ssbd', ['ssbd']],
  ['hv-evmcs', ['vmx']],
  ['nested-virt', ['vmx', 'svm']],
]);

/** A host's other flags, such as those for power management, never reach a guest. */
const GUEST_FLAGS = new Set([...MODELS.values(), ...ADDED_FLAGS.values()].flat());
const isGuestFlag = (flag: string) => GUEST_FLAGS.has(flag) || /^(avx|amx)/.test(flag);

export interface VirtualCpu {
  /** `host` takes whatever its host has. `model` is a vendor's, or one that an operator defined. */
  readonly kind: 'generic' | 'model' | 'host';
  /** Left out, it may use any flag of its host. */
  readonly flags?: readonly string[];
}

function modelFlags(type: string): string[] | undefined {
  const flags = MODELS.get(type.replace(/-(v\d+|IBRS|IBPB|noTSX)\b/g, ''));
  const used = flags?.filter((flag) => !type.includes('noTSX') || !['hle', 'rtm'].includes(flag));
  return used && /-(IBRS|IBPB)/.test(type) ? plus(used, 'ibrs ibpb') : used;
}

export function virtualCpuOf({ cpu = '' }: GuestConfig): VirtualCpu {
  const properties = propertiesOf(cpu);
  const type = properties.get('') || properties.get('cputype') || 'kvm64';
  if (type === 'host' || type === 'max') return { kind: 'host' };
  const changes = properties.get('flags')?.split(';') ?? [];
  const added = changes
    .filter((change) => change.startsWith('+'))
    .flatMap((change) => ADDED_FLAGS.get(change.slice(1)) ?? []);
  const generic = GENERIC_TYPES.get(type);
  const flags = generic ?? modelFlags(type);
  return { kind: generic ? 'generic' : 'model', flags: flags && [...flags, ...added] };
}

/** What a guest has from its source and would lose on the target. */
export function lostFlags(
  { flags }: VirtualCpu,
  source: ReadonlySet<string>,
  target: ReadonlySet<string>,
): string[] {
  const used = flags?.filter((flag) => source.has(flag)) ?? [...source].filter(isGuestFlag);
  return [...new Set(used)].filter((flag) => !target.has(flag)).sort();
}
