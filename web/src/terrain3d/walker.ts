// How a walker moves: over the ground and the water, round what is solid, and through the air.
import type { Point } from "../engine/engine";
import { clamp } from "../map/frame";
import type { Pose } from "../state";
import type { Streamer } from "./streamer";
import type { Intent } from "./walk-controls";

export const HIGHEST_FLIGHT = 10_000;
const EYE_HEIGHT = 1.7;
const SWIMMING_EYE_HEIGHT = 0.6;
const RADIUS = 0.25;
// In units and seconds.
const WALKING_SPEED = 5;
const FLYING_SPEED = 25;
const RUNNING_FACTOR = 4;
const JUMP_SPEED = 5;
const GRAVITY = 14;
const TURNING_SPEED = 1.6;
/** A flyer is twice as fast this high up. */
const QUICKENING_ALTITUDE = 100;
/** Shorter than a wall is thick. */
const LONGEST_STRIDE = 0.5;
const DEGREE = Math.PI / 180;

export class Walker {
  x: number;
  y: number;
  /** In radians. */
  heading: number;
  pitch: number;
  /** Over where it would stand. So it stays above ground that is refined, or edited. */
  altitude: number;
  isFlying: boolean;
  #climb = 0;

  constructor({ x, y }: Point, { heading, pitch, altitude }: Pose) {
    [this.x, this.y, this.altitude, this.isFlying] = [x, y, altitude, altitude > 0];
    [this.heading, this.pitch] = [heading * DEGREE, pitch * DEGREE];
  }

  get pose(): Pose {
    const rounded = (value: number): number => Math.round(value * 10) / 10;
    return {
      heading: rounded((((this.heading / DEGREE) % 360) + 360) % 360),
      pitch: rounded(this.pitch / DEGREE),
      altitude: this.isFlying ? rounded(Math.max(this.altitude, 0.1)) : 0,
    };
  }

  look(heading: number, pitch: number): void {
    this.heading += heading;
    this.pitch = clamp(this.pitch + pitch, -90 * DEGREE, 90 * DEGREE);
  }

  /** The height of its eye if it stood here. Undefined until that ground is there. */
  standingHeight(land: Streamer): number | undefined {
    const ground = land.groundAt(this.x, this.y);
    if (!ground) return undefined;
    return Math.max(
      ground.height + Math.max(EYE_HEIGHT, ground.depth + SWIMMING_EYE_HEIGHT),
      ...land.shown.map((chunk) => chunk.deckAt(this.x, this.y) + EYE_HEIGHT),
    );
  }

  move({ ahead, right, up, turn, isRunning }: Intent, land: Streamer, seconds: number): void {
    this.heading += turn * TURNING_SPEED * seconds;
    const speed = this.isFlying
      ? FLYING_SPEED * (1 + this.altitude / QUICKENING_ALTITUDE)
      : WALKING_SPEED;
    const way =
      (speed * seconds * (isRunning ? RUNNING_FACTOR : 1)) / (Math.hypot(ahead, right) || 1);
    const forward = way * ahead * (this.isFlying ? Math.cos(this.pitch) : 1);
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    const [east, north] = [forward * sin + way * right * cos, forward * cos - way * right * sin];
    if (this.isFlying) {
      const before = this.standingHeight(land) ?? NaN;
      this.x += east;
      this.y += north;
      const fall = before - (this.standingHeight(land) ?? NaN) || 0;
      this.altitude += fall + way * (up + ahead * Math.sin(this.pitch));
      this.#climb = 0;
    } else {
      this.#stride(east, north, land);
      const isGrounded = this.altitude === 0;
      this.#climb = isGrounded ? JUMP_SPEED * up : this.#climb - GRAVITY * seconds;
      this.altitude += this.#climb * seconds;
    }
    this.altitude = clamp(this.altitude, 0, HIGHEST_FLIGHT);
  }

  /** Slides along what is solid. One who was dropped inside it can walk out. */
  #stride(east: number, north: number, land: Streamer): void {
    const strides = Math.ceil(Math.hypot(east, north) / LONGEST_STRIDE);
    const blocks = (x: number, y: number): boolean =>
      land.shown.some((chunk) => chunk.blocks(x, y, RADIUS));
    for (let stride = 0; stride < strides; stride++) {
      const isStuck = blocks(this.x, this.y);
      if (isStuck || !blocks(this.x + east / strides, this.y)) this.x += east / strides;
      if (isStuck || !blocks(this.x, this.y + north / strides)) this.y += north / strides;
    }
  }
}
