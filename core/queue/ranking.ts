import { LinkedList, type Linked } from '../linked-list.js';

export interface Ranked<T> extends Linked<T> {
  priority: number;
  /** Breaks ties between equal priorities: lower goes first. */
  readonly order: number;
  /** The ranking's own note of where the member is. Starts as `ABSENT`. */
  place: number;
}

export const ABSENT = -1;
const IN_RUN = -2;

function precedes<T>(one: Ranked<T>, other: Ranked<T>): boolean {
  return one.priority === other.priority ? one.order < other.order : one.priority > other.priority;
}

/**
 * A priority queue with removal. Most members arrive in the order in which they leave: those form
 * a linked run, at O(1) each. The rest go into a binary heap, at O(log n).
 */
export class Ranking<T extends Ranked<T>> {
  readonly #run = new LinkedList<T>();
  readonly #heap: T[] = [];
  size = 0;

  get first(): T | undefined {
    const { first } = this.#run;
    const top = this.#heap.length ? this.#heap[0] : undefined;
    return top && (!first || precedes(top, first)) ? top : first;
  }

  add(member: T): void {
    this.size++;
    const { last } = this.#run;
    if (last && precedes(member, last)) {
      this.#sift(member, this.#heap.length);
    } else {
      member.place = IN_RUN;
      this.#run.push(member);
    }
  }

  /** False if the member was not there. */
  remove(member: T): boolean {
    const { place } = member;
    if (place === ABSENT) return false;
    if (place === IN_RUN) {
      this.#run.remove(member);
    } else {
      const last = this.#heap.pop()!;
      if (last !== member) this.#sift(last, place);
      // Popping leaves the array's storage at its largest; setting the length gives it back.
      if (!this.#heap.length) this.#heap.length = 0;
    }
    member.place = ABSENT;
    this.size--;
    return true;
  }

  /** Fills the hole at `place`: moves it up or down the heap to where `member` belongs. */
  #sift(member: T, place: number): void {
    const heap = this.#heap;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (!precedes(member, heap[parent]!)) break;
      this.#put(heap[parent]!, place);
      place = parent;
    }
    for (let child = 2 * place + 1; child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1]!, heap[child]!)) child++;
      if (!precedes(heap[child]!, member)) break;
      this.#put(heap[child]!, place);
      place = child;
    }
    this.#put(member, place);
  }

  #put(member: T, place: number): void {
    this.#heap[place] = member;
    member.place = place;
  }
}
