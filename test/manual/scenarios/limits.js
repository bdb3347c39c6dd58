import assert from 'node:assert/strict';
import { it } from 'node:test';
import { stripTypes } from '../runners.js';

export default function ({ take }) {
  const model = stripTypes(take('ts'));

  it('has a sample model that learns the gap between requests', async () => {
    const { MinimumGap } = await import(`data:text/javascript,${encodeURIComponent(model)}`);
    const run = Array.from({ length: 20 }, (_, index) => ({ sentAt: index * 50 }));
    const evidence = { accepted: run, episode: { run } };
    const gap = new MinimumGap();
    assert.equal(gap.delay(960, evidence, 1), -Infinity);
    assert.equal(gap.learn(evidence, false), 90);
    assert.equal(gap.delay(960, evidence, 1), 40);
  });
}
