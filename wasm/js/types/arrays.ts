/** A label, group or id. Numbers become text; `null` and `""` mean that there is none. */
export type Name = string | number | null | undefined;

interface Names {
  labels?: ArrayLike<Name> | undefined;
  /** Who was recorded. Cross-validation keeps a group whole. */
  groups?: ArrayLike<Name> | undefined;
  ids?: ArrayLike<Name> | undefined;
  /** With names, channels match a model's by name; without, by position. */
  channels?: readonly string[] | undefined;
}

/** Data for `fromArrays`, in any of three shapes. */
export type Arrays = Names &
  (
    | {
        /** Indexed by sequence, frame and channel. */
        sequences: readonly (readonly ArrayLike<number>[])[];
        /** One time a frame. */
        times?: readonly ArrayLike<number>[] | undefined;
      }
    | {
        /** All frames end to end, row by row. */
        sequences: Float64Array | Float32Array;
        /** The number of frames in each sequence. */
        lengths: ArrayLike<number>;
      }
    | {
        /** One row a case, such as a posture or an image. */
        vectors: readonly ArrayLike<number>[];
      }
  );

/** A copy of a dataset, which `fromArrays` accepts. */
export interface PlainArrays {
  sequences: number[][][];
  channels: string[];
  ids: string[];
  labels?: (string | null)[];
  groups?: (string | null)[];
  times?: number[][];
  /** Each frame's stage, from 1, if `transform` was asked for them. */
  stages?: number[][];
}
