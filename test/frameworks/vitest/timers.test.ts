import { fireEvent, screen } from '@testing-library/dom';
import { expect, test, vi } from 'vitest';
import { mount } from './mount';

vi.useFakeTimers();
await import('sluice-elements');

/** Types twice, and checks that one report comes exactly 300 ms after the second time. */
async function checkDebounce() {
  const report = vi.fn();
  mount('<debounced-input><input /></debounced-input>').addEventListener('debounced-input', report);
  await vi.advanceTimersByTimeAsync(0);
  for (const value of ['l', 'la']) {
    fireEvent.input(screen.getByRole('textbox'), { target: { value } });
    await vi.advanceTimersByTimeAsync(299);
  }
  expect(report).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(report).toHaveBeenCalledOnce();
}

test('input is debounced under fake timers that came before the import', checkDebounce);

test('input is debounced under fake timers that came after it', () => {
  vi.useFakeTimers();
  return checkDebounce();
});

test('input is reported under fake timers that leave the clock alone', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const report = vi.fn();
  mount('<debounced-input><input /></debounced-input>').addEventListener('debounced-input', report);
  await vi.advanceTimersByTimeAsync(0);
  fireEvent.input(screen.getByRole('textbox'), { target: { value: 'lamp' } });
  await vi.advanceTimersByTimeAsync(300);
  expect(report).toHaveBeenCalledOnce();
});
