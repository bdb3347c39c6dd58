import { wait } from '../../core/async/wait.js';
import type { Motion } from './motion.js';
import { CLOSE, VISIBLE, type Zone } from './zones.js';

/** How long visible downloads keep the link to themselves, in ms, since one of them may hang. */
const HEAD_START = 2000;

export type LoadState = 'empty' | 'waiting' | 'loading' | 'loaded' | 'error';

/** An element's download, as far as the order of loading is concerned. */
interface Download {
  readonly box: Element;
  readonly state: LoadState;
  readonly zone?: Zone;
  readonly motion: Motion;
  readonly retrying: boolean;
  start(): void;
  cancel(): void;
}

/** What is waiting or loading and not far away. The work of a frame depends on these alone. */
export const nearby = new Set<Download>();

/** Exists while something visible is downloading, and is aborted once the others may join in. */
let headStart: AbortController | undefined;
let holdBack = false;
let frame = 0;
/** Whether the last sample saw motion, in which case each frame has a sample of its own. */
let isMoving = false;
let planQueued = false;
let sampleDue = false;
/** A page's first screen is not flung, and need not be watched for a frame to prove it. */
let isFirstScreen = true;

/** Whether what is on screen has yet to load, and the rest should leave the link to it. */
export function isVisibleFirst(): boolean {
  return holdBack;
}

/** Whether anything on or near the screen is downloading, retries aside. */
export function isLoadingNearby(): boolean {
  return [...nearby].some(isOnFirstAttempt);
}

/** Samples what is nearby on every frame, until it all rests. */
export function followMotion(): void {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    sample();
    plan();
  });
}

/** Reconsiders the page's downloads, once for all the calls made together. */
export function planSoon(afterMotion = false): void {
  sampleDue ||= afterMotion && !isMoving;
  if (planQueued) return;
  planQueued = true;
  queueMicrotask(() => {
    if (sampleDue) sample();
    planQueued = sampleDue = false;
    plan();
  });
}

function plan(): void {
  const all = [...nearby];
  const visible = all.filter(({ zone }) => zone === VISIBLE);
  for (const each of visible) if (each.motion.calm || isFirstScreen) each.start();
  isFirstScreen = false;

  holdBack = hasHeadStart(visible) || visible.some(({ state }) => state === 'waiting');
  for (const each of all) {
    const { zone, motion } = each;
    if (zone === VISIBLE) continue;
    if (motion.receding) {
      if (holdBack) each.cancel();
    } else if (!holdBack && motion.calm && (zone === CLOSE || motion.heading)) {
      each.start();
    }
  }
}

function sample(): void {
  const time = performance.now();
  isMoving = false;
  for (const { box, motion, zone } of nearby) {
    motion.sample(box.getBoundingClientRect(), zone === VISIBLE, time);
    isMoving ||= !motion.resting;
  }
  if (isMoving) followMotion();
}

function isOnFirstAttempt({ state, retrying }: Download): boolean {
  return state === 'loading' && !retrying;
}

function hasHeadStart(visible: Download[]): boolean {
  if (!visible.some(isOnFirstAttempt)) {
    headStart?.abort();
    headStart = undefined;
  } else if (!headStart) {
    const started = (headStart = new AbortController());
    const end = (): void => {
      started.abort();
      planSoon();
    };
    wait(HEAD_START, { signal: started.signal }).then(end, end);
  }
  return headStart?.signal.aborted === false;
}
