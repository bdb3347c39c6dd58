import { useState } from 'react';
import { DebouncedInput, ThrottledButton } from 'sluice-elements/react';

export function Controls() {
  const [wrapped, setWrapped] = useState('');
  const [bare, setBare] = useState('');
  const [reports, setReports] = useState<string[]>([]);
  const [clicks, setClicks] = useState(0);
  const report = (value: string) => setReports((earlier) => [...earlier, value]);
  return (
    <>
      <DebouncedInput wait="1h" onDebouncedInput={(event) => report(event.detail.value)}>
        <input id="wrapped" value={wrapped} onChange={(event) => setWrapped(event.target.value)} />
      </DebouncedInput>
      <DebouncedInput
        id="bare"
        label="Bare"
        wait="1h"
        value={bare}
        onInput={(event) => setBare(event.currentTarget.value)}
        onDebouncedInput={(event) => report(event.detail.value)}
      />
      <ThrottledButton interval="1h">
        <button id="order" onClick={() => setClicks((count) => count + 1)}>
          Order
        </button>
      </ThrottledButton>
      <button id="fill" onClick={() => [setWrapped('set'), setBare('set')]}>
        Fill
      </button>
      <pre>{JSON.stringify({ wrapped, bare, reports, clicks })}</pre>
    </>
  );
}
