// How a walker moves: over the ground and the water, round what is solid, through caves and the air.
import type { Point } from "../engine/engine";
import { clamp } from "../map/frame";
import type { Pose } from "../state";
import type { Span } from "./rock";
import type { Space, Streamer } from "./streamer";
import type { Intent } from "./walk-controls";

export const HIGHEST_FLIGHT = 10_000;
export const DEEPEST_CAVE = 10_000;
const EYE_HEIGHT = 1.7;
const SWIMMING_EYE_HEIGHT = 0.6;
const RADIUS = 0.25;
/** Under the eye. What is lower than the knee is stepped on. */
const KNEE_DEPTH = 0.9;
/** How far the eye keeps from the walls and the roof, so that the near plane cuts neither. */
const CLEARANCE = 0.45;
const LONGEST_STEP_DOWN = 0.6;
// In units and seconds.
const WALKING_SPEED = 5;
const FLYING_SPEED = 25;
const RUNNING_FACTOR = 4;
const JUMP_SPEED = 5;
const CLIMBING_SPEED = 3;
const GRAVITY = 14;
const TURNING_SPEED = 1.6;
/** A flyer is twice as fast this high up. */
const QUICKENING_ALTITUDE = 100;
/** Shorter than a wall is thick. */
const LONGEST_STRIDE = 0.4;
const DEGREE = Math.PI / 180;

/** The turns that it tries, to get along a wall of rock. */
const SIDESTEPS = [0, 35, -35, 70, -70].map((degrees) => degrees * DEGREE);
const ROUND_THE_BODY = Array.from({ length: 8 }, (_, nth) => nth * 45 * DEGREE);

/** How a walker would stand at a place. */
interface Stance {
  space: Space;
  /** Of its eye. It stoops under a low roof, and dives where the water meets that. */
  height: number;
  /** The roof lets the eye go no higher. */
  highest: number;
  /** On how many sides it touches rock. */
  walls: number;
}

function isOpenAt({ floor, roof }: Span, height: number): boolean {
  return height >= floor && height <= roof;
}

function stanceAt(land: Streamer, { x, y }: Point, knee: number): Stance | undefined {
  const space = land.spaceAt(x, y, knee);
  if (!space) return undefined;
  const decks = space.isCave ? [] : land.shown.map((chunk) => chunk.deckAt(x, y));
  const upright = Math.max(
    Math.max(space.floor, ...decks) + EYE_HEIGHT,
    space.water + SWIMMING_EYE_HEIGHT,
  );
  // Sides are felt as if it did not stoop for them, or it would stoop and rise by turns.
  const level = Math.max(knee, Math.min(upright, space.roof - CLEARANCE / 2) - KNEE_DEPTH);
  const sides = space.ground.waterTable === undefined ? [] : ROUND_THE_BODY;
  const open = sides
    .flatMap(
      (angle) =>
        land.spaceAt(x + CLEARANCE * Math.cos(angle), y + CLEARANCE * Math.sin(angle), level) ?? [],
    )
    .filter((each) => isOpenAt(each, level));
  const highest = Math.min(space.roof, ...open.map(({ roof }) => roof)) - CLEARANCE / 2;
  return { space, height: Math.min(upright, highest), highest, walls: sides.length - open.length };
}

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
  /** Of its knees under the surface, which tells one passage from another. 0 under the sky. */
  #depth: number;

  constructor({ x, y }: Point, { heading, pitch, altitude }: Pose) {
    [this.x, this.y, this.altitude, this.isFlying] = [x, y, Math.max(altitude, 0), altitude > 0];
    this.#depth = Math.max(-altitude, 0);
    [this.heading, this.pitch] = [heading * DEGREE, pitch * DEGREE];
  }

  get pose(): Pose {
    const rounded = (value: number): number => Math.round(value * 10) / 10;
    const above = this.isFlying ? Math.max(this.altitude, 0.1) : 0;
    return {
      heading: rounded((((this.heading / DEGREE) % 360) + 360) % 360),
      pitch: rounded(this.pitch / DEGREE),
      altitude: rounded(this.isUnderground ? -this.#depth : above),
    };
  }

  look(heading: number, pitch: number): void {
    this.heading += heading;
    this.pitch = clamp(this.pitch + pitch, -90 * DEGREE, 90 * DEGREE);
  }

  get isUnderground(): boolean {
    return this.#depth > 0;
  }

  /** Undefined until the ground or the cave that it is in is there. */
  stance(land: Streamer): Stance | undefined {
    const ground = land.groundAt(this.x, this.y);
    if (!ground || (this.isUnderground && !ground.isFinest)) return undefined;
    return stanceAt(land, this, this.isUnderground ? ground.height - this.#depth : Infinity);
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
    // A high flyer meets nothing, and would take thousands of strides.
    const longest = Math.max(LONGEST_STRIDE, this.isUnderground ? 0 : this.altitude / 10);
    const strides = Math.ceil(Math.hypot(east, north) / longest);
    let isAtRock = false;
    for (let stride = 0; stride < strides; stride++) {
      isAtRock = !this.#stride(east / strides, north / strides, land);
    }
    if (this.isFlying) {
      this.altitude += way * (up + ahead * Math.sin(this.pitch));
      this.#climb = 0;
    } else {
      const isGrounded = this.altitude === 0;
      this.#climb = isGrounded ? JUMP_SPEED * up : this.#climb - GRAVITY * seconds;
      if (isAtRock && up > 0) this.#climb = CLIMBING_SPEED;
      this.altitude += this.#climb * seconds;
    }
    const stance = this.stance(land);
    const highest = Math.min(stance ? stance.highest - stance.height : Infinity, HIGHEST_FLIGHT);
    if (this.altitude > highest) this.#climb = Math.min(this.#climb, 0);
    this.altitude = clamp(this.altitude, 0, highest);
    if (stance) this.#noteDepth(stance);
  }

  #noteDepth({ space, height }: Stance): void {
    const knee = clamp(height + this.altitude - KNEE_DEPTH, space.floor, space.roof);
    this.#depth = space.roof < Infinity ? Math.max(space.ground.height - knee, 0.1) : 0;
  }

  /** Slides along what is solid. @returns Whether no rock was in the way. */
  #stride(east: number, north: number, land: Streamer): boolean {
    const from = this.stance(land);
    if (!from && this.isUnderground) return true;
    const blocks = (x: number, y: number): boolean =>
      land.shown.some((chunk) => chunk.blocks(x, y, RADIUS));
    // One who was dropped inside a prop can walk out.
    if (!this.isFlying && !this.isUnderground && !blocks(this.x, this.y)) {
      if (blocks(this.x + east, this.y)) east = 0;
      if (blocks(this.x + east, this.y + north)) north = 0;
    }
    const turn = SIDESTEPS.find((angle) => {
      const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
      const x = this.x + cos * (east * cos - north * sin);
      const y = this.y + cos * (east * sin + north * cos);
      return this.#stepTo({ x, y }, from, land);
    });
    return turn === 0;
  }

  /** @returns Whether it could. */
  #stepTo(place: Point, from: Stance | undefined, land: Streamer): boolean {
    const knee = from ? from.height + this.altitude - KNEE_DEPTH : Infinity;
    const to = stanceAt(land, place, knee);
    if (from && to) {
      const isCave = from.space.isCave || to.space.isCave;
      if (isCave) {
        const isOpen = isOpenAt(to.space, knee) && to.height - to.space.floor > KNEE_DEPTH;
        if (!isOpen || !to.space.ground.isFinest) return false;
        if (to.walls > stanceAt(land, this, knee)!.walls) return false;
      }
      // On foot it keeps to the ground down any slope, but falls from a ledge of a cave.
      const drop = from.height - to.height;
      if (this.isFlying || (isCave && (this.altitude > 0 || drop > LONGEST_STEP_DOWN))) {
        this.altitude = Math.max(this.altitude + drop, 0);
      }
      this.#noteDepth(to);
    }
    [this.x, this.y] = [place.x, place.y];
    return true;
  }
}
