import { useEffect, useLayoutEffect } from 'react';

/** `useLayoutEffect`, without React 18's warning on the server, where neither effect runs. */
export const useCommitEffect = typeof document === 'undefined' ? useEffect : useLayoutEffect;
