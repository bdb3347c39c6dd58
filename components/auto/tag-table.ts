/** Where a tag's class is to be found. */
export interface TagCode {
  /** The name under which its module exports the class. */
  className: string;
  /** Its module, then every chunk that this imports at any depth, as indexes into `files`. */
  chunks: number[];
  /** True for a tag that changes how other tags' requests are sent, such as `<traffic-policy>`. */
  isRule?: boolean;
}

interface TagTable {
  /** The URLs of the chunks, relative to auto.js. */
  files: string[];
  tags: Record<string, TagCode>;
}

/** Filled in by scripts/build/auto.js, from the elements' manifest and the chunks that it built. */
declare const TAG_TABLE: TagTable;

export const { files, tags } = TAG_TABLE;
