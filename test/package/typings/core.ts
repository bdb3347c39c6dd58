import { debounce, RequestQueue, traffic } from 'sluice-elements/core';

export const standIn: typeof fetch = traffic.fetch;
export const answer: number = await new RequestQueue(2).add(async () => 42, { priority: 1 });

const search = debounce((text: string) => text.length, 300);
// @ts-expect-error: it keeps the function's parameters.
search(1);
// @ts-expect-error: a rate is text.
traffic.configure({ rate: 10 });
