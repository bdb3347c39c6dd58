import { act, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { stubProducts } from '../vitest/stub-products';
import { App } from './App';

test('shows the first page, and then the next', async () => {
  stubProducts();
  render(<App />);
  await screen.findByText('Lamp 1');
  expect(screen.getAllByRole('article')).toHaveLength(20);

  await act(async () => document.querySelector('infinite-list')!.loadMore());
  await screen.findByText('Lamp 21');
  expect(screen.getAllByRole('article')).toHaveLength(40);
});

test('searches once typing has paused', async () => {
  const fetch = stubProducts();
  render(<App />);
  await screen.findByText('Lamp 1');

  await userEvent.type(screen.getByRole('searchbox'), 'lamp');
  await waitFor(() => expect(fetch.mock.lastCall![0].url).toContain('q=lamp'));
  await screen.findByText('Lamp 41');
  expect(screen.getAllByRole('article')).toHaveLength(5);
});
