// What a family gives to the Play view.

/** Gives a move, or nothing if only the selection has changed. */
export type Act<Scene> = (scene: Scene) => string | undefined;

export interface Table<Scene> {
  /** How to play, in a line. */
  guide: string;
  /** `act` runs an act once those before it are done, so that no quick tap meets an old scene. */
  draw(scene: Scene, act: (act: Act<Scene>) => void, isWon: boolean): Node;
  /** The act for a key, if it means anything. */
  key?(key: string): Act<Scene> | undefined;
  /** Forgets the selection. */
  release?(): void;
}
