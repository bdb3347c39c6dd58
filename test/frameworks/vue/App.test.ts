import { fireEvent, render, screen } from '@testing-library/vue';
import 'sluice-elements';
import { expect, test, vi } from 'vitest';
import { stubProducts } from '../vitest/stub-products';
import App from './App.vue';

test('searches 300 ms after the last key', async () => {
  vi.useFakeTimers();
  const fetch = stubProducts();
  render(App);
  await vi.advanceTimersByTimeAsync(0);
  expect(screen.getAllByRole('article')).toHaveLength(20);

  await fireEvent.update(screen.getByRole('searchbox'), 'lamp');
  await vi.advanceTimersByTimeAsync(299);
  expect(fetch).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(fetch).toHaveBeenCalledTimes(2);
  expect(screen.getAllByRole('article')).toHaveLength(5);
});
