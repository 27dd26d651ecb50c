import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { inventory } from '../src/index.js';

const withNode = (id) => ({ nodes: [{ id, cpuCores: 1, memoryMiB: 1 }] });

async function connectToFile() {
  const folder = await mkdtemp(join(tmpdir(), 'berth-inventory-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const resolvePath = (path) => join(folder, path);
  const readDocument = vi.fn(async (path) => JSON.parse(await readFile(resolvePath(path), 'utf8')));
  const connection = await inventory.connect({ file: 'lab.json' }, { resolvePath, readDocument });
  return {
    readDocument,
    read: async () => (await connection.read()).inventory,
    write: (content) => writeFile(resolvePath('lab.json'), JSON.stringify(content)),
    remove: () => rm(resolvePath('lab.json')),
  };
}

function setClock(offsetMs) {
  vi.setSystemTime(Date.now() + offsetMs);
  onTestFinished(() => void vi.useRealTimers());
}

describe('the inventory connector', () => {
  it('has nothing to read without a file, so the cluster is pushed', async () => {
    expect(await inventory.connect({}, {})).toEqual({});
  });

  it('parses a file that is at rest once, and again when it changes', async () => {
    const file = await connectToFile();
    await file.write(withNode('a'));
    setClock(60_000);
    expect([await file.read(), await file.read()]).toEqual([withNode('a'), withNode('a')]);
    expect(file.readDocument).toHaveBeenCalledTimes(1);
    await file.write(withNode('another'));
    expect(await file.read()).toEqual(withNode('another'));
  });

  it('does not trust the timestamp of a file that was only just written', async () => {
    const file = await connectToFile();
    setClock(0);
    await file.write(withNode('a'));
    await file.read();
    file.readDocument.mockResolvedValueOnce(withNode('b'));
    expect(await file.read()).toEqual(withNode('b'));
  });

  it('does not take half of a file that is being written for the whole', async () => {
    const file = await connectToFile();
    const whole = { ...withNode('a'), workloads: [{ id: 'w', nodeId: 'a' }] };
    setClock(0);
    await file.write(withNode('a'));
    file.readDocument.mockImplementationOnce(() => file.write(whole).then(() => withNode('a')));
    expect(await file.read()).toEqual(whole);
  });

  it('fails while the file is missing, rather than serve what it last held', async () => {
    const file = await connectToFile();
    await expect(file.read()).rejects.toThrow('lab.json');
    await file.write(withNode('a'));
    setClock(60_000);
    expect(await file.read()).toEqual(withNode('a'));
    await file.remove();
    await expect(file.read()).rejects.toThrow('lab.json');
  });

  it('tries again after a read that failed', async () => {
    const file = await connectToFile();
    await file.write(withNode('a'));
    setClock(60_000);
    file.readDocument.mockRejectedValueOnce(new Error('busy'));
    await expect(file.read()).rejects.toThrow('busy');
    expect(await file.read()).toEqual(withNode('a'));
  });
});
