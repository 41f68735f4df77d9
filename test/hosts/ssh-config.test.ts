import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { knownHosts } from '../../main/hosts/ssh-config';
import { useStage } from '../support/use-stage';

it('lists the hosts that the config and its includes name outright', async () => {
  const { dir, folder } = useStage();
  expect(await knownHosts(dir)).toEqual([]);
  const config =
    '\uFEFFHost a "b" *.lan !c # d\r\n  HostName e\r\n#Host f\r\nInclude more/*.conf config\r\nhost=g';
  writeFileSync(join(folder('.ssh'), 'config'), config);
  writeFileSync(join(folder('.ssh/more'), 'x.conf'), 'Host h a');
  writeFileSync(join(folder('.ssh/more'), 'x.bak'), 'Host i');
  expect(await knownHosts(dir)).toEqual(['a', 'b', 'h', 'g']);
});
