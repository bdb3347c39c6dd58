import { expect } from '@open-wc/testing';
import { Motion } from '../../../components/lazy/motion.ts';

/** Samples the positions a 16 ms frame apart, and gives one property after each. */
function follow(property, positions, { motion = new Motion(), visible = () => false } = {}) {
  return positions.map((y, frame) => {
    motion.sample({ x: 0, y }, visible(y), frame * 16);
    return motion[property];
  });
}

describe('Motion', () => {
  it('needs two samples to be calm', () => {
    expect(follow('calm', [0, 10, 20])).to.eql([false, true, true]);
  });

  it('is not calm during a fling, nor in a pause of one frame', () => {
    const calm = follow('calm', [0, 300, 300, 600, 600, 600]);
    expect(calm).to.eql([false, false, false, false, false, true]);
  });

  it('takes a jump after a long rest for a fling', () => {
    const motion = new Motion();
    motion.sample({ x: 0, y: 0 }, false, 0);
    motion.sample({ x: 300, y: 0 }, false, 60_000);
    expect(motion.calm).to.equal(false);
  });

  it('waits out an arrival from afar', () => {
    expect(follow('calm', [0, 0, 0], { motion: new Motion(0) })).to.eql([false, false, true]);
  });

  it('rests only when it has stopped', () => {
    expect(follow('resting', [0, 5, 5])).to.eql([false, false, true]);
  });

  it('recedes from leaving the screen until the reader turns back', () => {
    const receding = follow('receding', [10, -10, -20, -20, -15], { visible: (y) => y > 0 });
    expect(receding).to.eql([false, true, true, true, false]);
  });
});
