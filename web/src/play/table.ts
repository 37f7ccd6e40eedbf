// What a family gives to the Play view.

/** A move, the moves that replace the last one, or nothing if only the selection has changed. */
export type Change = string | { instead: string[] } | undefined;

/** What a tap or a key does to a scene. If that is not allowed, it throws the reason. */
export type Act<Scene> = (scene: Scene) => Change;

export interface Table<Scene> {
  /** What to do next, in a line. */
  guide(scene: Scene): string;
  /**
   * It may update its last drawing, and give that again. `act` runs an act once those before it are
   * done, so that no quick tap meets an old scene.
   */
  draw(scene: Scene, act: (act: Act<Scene>) => void, isWon: boolean): Node;
  /** The acts for a key. It has none if it means nothing here. */
  key?(key: string): Act<Scene>[];
  /** Forgets the selection. */
  release?(): void;
}
